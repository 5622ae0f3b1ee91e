// A document with each citation coloured in place, and its source beside it.

import { download, post, saveAs, upload } from "./api.js";
import { add, badge, button, count, dayInput, empty, field, fill, form, h, heading, icon, isNarrow, notice, sheet, sourceLine, status } from "./dom.js";

const VERDICT_TONES = { fail: "fault", review: "review", pass: "verified" };
const STAGES = [
  ["있는 출처인가", "기준일에 시행 중인 조문인지, 선고일과 법원이 맞는지, 변경되거나 위헌으로 결정되지 않았는지 봅니다."],
  ["원문이 그렇게 말하는가", "문장의 기간, 금액, 주체, 인용문을 원문과 대조하고 다른 낱말을 표시합니다."],
  ["모르는 것은 모른다고", "가진 자료로 알 수 없는 인용은 맞다고도 틀리다고도 하지 않고 ‘확인 불가’로 둡니다."],
];
const STEPS = { ArrowDown: 1, ArrowUp: -1 };

export function checkView() {
  const [state, result] = [status(), h("div.result")];
  const asOf = dayInput();
  const pasted = h("textarea", { rows: 7, required: true, placeholder: "준비서면, 의견서, AI가 쓴 초안의 글을 붙여 넣으세요." });
  const picker = h("input.unseen", { type: "file", onchange: () => take(picker.files) });
  const zone = h(
    "label.drop",
    picker,
    icon("upload"),
    h("strong", "검증할 문서를 끌어다 놓거나 눌러서 고르세요"),
    h("span", "HWP · HWPX · DOCX · PDF · TXT, 100MB까지"),
  );
  const start = h(
    "div.start",
    heading("인용 검증", "문서에 적힌 법령과 판례를 조문, 날짜, 숫자까지 원문과 대조합니다. 올린 문서는 서버에 남지 않습니다."),
    form(
      ".panel",
      () => take([new File([pasted.value], "붙여 넣은 글")]),
      h("div.either", zone, field("또는 글을 붙여 넣기", pasted)),
      h("div.options", field("기준일(비우면 오늘)", asOf), h("button.primary", "붙여 넣은 글 검증")),
    ),
    h("ol.stages", STAGES.map(([title, words]) => h("li", h("b", title), h("p.hint", words)))),
  );

  function take([file, ...others]) {
    if (!file) return;
    const day = asOf.value.trim();
    picker.value = "";
    const work = async (options) => {
      if (others.length) throw new Error("문서는 한 번에 하나씩 넣어 주세요.");
      const marked = await post("files/marked", upload(file, day), options);
      const save = (path, ending) => () =>
        state.run("파일을 만드는 중", (options) => download(marked.name + ending, "POST", `files/${path}`, upload(file, day), options));
      const mend = () =>
        state.run("수정안을 만드는 중", async (options) => void showRepairs(marked, await post("files/fix", upload(file, day), options), save));
      start.hidden = true;
      fill(result, head(marked, save, mend, again), findings(marked));
      result.before(state);
      result.querySelector("h1").focus();
    };
    state.run("문서를 보내는 중", work, { replacing: true });
  }

  function again() {
    fill(result);
    start.hidden = false;
    picker.focus();
  }

  const events = {
    ondragover: (event) => zone.classList.toggle("over", event.dataTransfer.types.includes("Files")),
    ondragleave: () => zone.classList.remove("over"),
    ondrop: (event) => {
      zone.classList.remove("over");
      take(event.dataTransfer.files);
    },
  };
  return { element: h("section.view.check", events, start, state, result) };
}

function head(marked, save, mend, again) {
  return heading(
    marked.name,
    marked.basis,
    button("", save("report", ".검증.html"), icon("download"), "보고서"),
    marked.format === "docx" && button("", save("comments", ".메모.docx"), icon("download"), "메모를 단 사본"),
    marked.verdict === "fail" && button("", mend, "수정안 보기"),
    button(".primary", again, "다른 문서 검증"),
  );
}

function showRepairs({ name, format }, { text, changes, report }, save) {
  const left = report.citations.filter((citation) => citation.status === "fault").length;
  const change = ({ before, after, reason }) => h("li", h("p.law", before && h("del", before), " ", after && h("ins", after)), h("small", reason));
  const saveCopy = format === "docx" ? save("repairs", ".수정.docx") : () => saveAs(`${name}.수정.txt`, new Blob([text]));
  sheet(
    "수정안",
    h("h2", `수정안 ${count(changes.length)}건`),
    h("p.hint", "새로 넣는 말은 모두 읽은 원문에서 옮긴 것입니다. 올린 파일은 바뀌지 않습니다."),
    h("ol.changes", changes.map(change)),
    left > 0 && notice("fault", `오류 ${count(left)}건은 직접 고쳐야 합니다.`),
    h("div.actions", h("button", "닫기"), changes.length > 0 && h("button.primary", { onclick: saveCopy }, format === "docx" ? "변경 추적 사본 저장" : "고친 글 저장")),
  );
}

function findings(marked) {
  const cards = new Map(marked.cards.map((card) => [card.number, card]));
  const [places, rows] = [new Map(), new Map()];
  let chosen = null;

  function choose(number) {
    if (chosen) rows.get(chosen).lastChild.remove();
    for (const [each, on] of [[chosen, false], [number, true]]) {
      places.get(each)?.classList.toggle("chosen", on);
      rows.get(each)?.firstChild.setAttribute("aria-expanded", on);
    }
    if ((chosen = number)) add(rows.get(number), evidence(cards.get(number)));
  }

  function fromList(number) {
    choose(number);
    if (!number) return;
    rows.get(number).scrollIntoView({ block: "nearest" });
    reveal();
  }

  function reveal() {
    const place = places.get(chosen);
    if (place && !isNarrow()) paper.scrollTo({ top: place.offsetTop - paper.clientHeight / 3 });
  }

  function fromPaper(card) {
    if (isNarrow()) return sheet(card.written, h(`article.card.${card.status}`, h("h3", title(card)), evidence(card)), h("button", "닫기"));
    if (rows.get(card.number).hidden) filter(null);
    choose(card.number);
    rows.get(card.number).firstChild.focus({ preventScroll: true });
    rows.get(card.number).scrollIntoView({ block: "nearest" });
  }

  function step(event) {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const shown = [...rows].filter(([, row]) => !row.hidden);
    const [number, row] = shown[shown.findIndex(([, row]) => row.contains(event.target)) + STEPS[event.key]] ?? [];
    if (!row) return;
    row.firstChild.focus({ preventScroll: true });
    fromList(number);
  }

  function filter(status) {
    for (const tally of tallies) tally.ariaPressed = tally.dataset.status === status;
    for (const [number, row] of rows) row.hidden = Boolean(status) && cards.get(number).status !== status;
  }

  const paper = h("div.paper", { tabindex: 0, role: "region", "aria-label": "문서" });
  for (const piece of marked.pieces) {
    const [words, card] = [piece.differs ? h("mark", piece.text) : piece.text, cards.get(piece.card)];
    if (card && !places.has(card.number)) {
      const place = h(`span.place.${card.status}`, { title: card.messages[0], "data-number": card.number, onclick: () => fromPaper(card) });
      add(paper, places.set(card.number, place).get(card.number));
    }
    add(card ? places.get(card.number) : paper, words);
  }
  for (const card of marked.cards) {
    const onclick = () => fromList(chosen === card.number ? null : card.number);
    rows.set(card.number, h(`article.card.${card.status}`, h("button", { "aria-expanded": "false", onclick }, title(card))));
  }
  const tallies = marked.tallies.map(({ status, name, meaning, count: number }) => {
    const onclick = (event) => filter(event.currentTarget.ariaPressed === "true" ? null : status);
    const attributes = { "data-status": status, "aria-pressed": "false", disabled: !number, onclick };
    return h(`button.tally.${number ? status : "plain"}`, attributes, h("b", count(number)), h("span", name), h("small", meaning));
  });
  if (marked.cards.length) {
    choose(marked.cards[0].number);
    requestAnimationFrame(reveal);
  }

  return [
    h("div.summary", h(`div.verdict.${VERDICT_TONES[marked.verdict]}`, h("strong", marked.verdict_name), h("p", marked.headline)), tallies),
    marked.warnings.map((warning) => notice("review", warning)),
    h(
      "div.columns",
      h("section", h("h2", "문서", h("small", "표시된 인용을 누르면 원문이 나옵니다")), paper),
      h(
        "section.findings",
        h("h2", "검증 결과", h("small", "중대한 것부터", h("span.keys", " · ↑↓ 키로 이동"))),
        h("div.cards", { onkeydown: step }, rows.size ? [...rows.values()] : empty("검증할 인용이 없습니다.")),
      ),
    ),
    h("p.hint", "인용을 가진 자료와 기계적으로 대조한 결과이며 법률 의견이 아닙니다. ‘확인 불가’는 그 출처가 없다는 뜻도, 맞다는 뜻도 아닙니다."),
  ];
}

function title({ status, label, scope, written, number, line }) {
  // Existence alone must not read as support.
  const words = status === "verified" && scope === "existence" ? `${label}(출처만)` : label;
  return [badge(status, words), h("b", written), h("small", `${number}번 · ${line}행`)];
}

function evidence({ understood_as, messages, notes, ours, theirs, source }) {
  const side = (name, selector, stretches) =>
    stretches.length > 0 && [h("dt", name), h(selector, stretches.map(({ text, differs }) => (differs ? h("mark", text) : text)))];
  const isExcerpt = source?.text && !theirs.map(({ text }) => text).join("").includes(source.text.trim());
  return h(
    "div.evidence",
    understood_as && h("p.source", `→ ${understood_as}`),
    messages.map((message) => h("p", message)),
    notes.map((note) => h("p.source", h("b", "참고 "), note)),
    h("dl", side("문서", "dd.ours", ours), side("원문", "dd.theirs", theirs)),
    isExcerpt && h("details", h("summary", "원문 더 보기"), h("p.law", source.text)),
    source && sourceLine([source.citation + (source.title && ` (${source.title})`), source.version].filter(Boolean).join(" · "), source.url),
  );
}
