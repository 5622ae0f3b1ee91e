// One proposal: its text and evidence, how it was reached, and what a reviewer can do with it.

import { announce, download, get, may, post } from "./api.js";
import { badge, button, confirmed, empty, field, fill, form, h, icon, notice, sourceLine, status, when } from "./dom.js";
import { KINDS, MOVES, REPAIRS, ROUTES, toneOf } from "./words.js";

/** `changed` is given the proposal that should be shown after an action. */
export function proposal(detail, changed) {
  const facts = [KINDS[detail.kind] ?? detail.kind, detail.owner, detail.matter && `사건 ${detail.matter}`, when(detail.created)];
  const related = (id, words) => id && notice("unchecked", words, " ", h("a", { href: `#/review/${id}` }, "그 결정 보기"));
  return h(
    "article.proposal",
    h(
      "div.panel.opinion",
      h("p.facts", badge(toneOf(detail), detail.label), facts.filter(Boolean).join(" · ")),
      h("h2.question", { tabindex: -1 }, detail.question ?? "글이 삭제된 결정"),
      related(detail.superseded_by, "이 글은 정정본으로 대체되었습니다."),
      related(detail.corrects, "앞선 결정을 고친 글입니다."),
      detail.reviewer && notice("plain", h("b", `검토자 ${detail.reviewer} `), detail.notes.join(" / ")),
      text(detail),
      actions(detail, changed),
    ),
    h("aside", confidence(detail), detail.answer && [ledger(detail.answer), repairs(detail.answer), trail(detail.answer)]),
  );
}

function text({ text, layout, answer, withheld, rationale }) {
  if (withheld) return empty("승인 전에는 볼 수 없습니다.", "사무실의 정책에 따라 다른 검토자가 승인한 뒤에 본문이 보입니다.");
  if (text === null) return empty("글이 삭제되었습니다.", "결정 기록과 그 검증은 그대로 남아 있습니다.");
  if (!layout) return [h(answer ? "p.verbatim" : "pre.verbatim", text), !answer && h("p", rationale)];
  const listed = (title, lines) => lines.length > 0 && h("section.gaps", h("h3", title), h("ul", lines.map((line) => h("li", line))));
  return [
    layout.notices.map((words) => h("p.hint", words)),
    layout.sections.map(section),
    listed("검토자 의견(검증하지 않음)", answer.remarks),
    listed("확인하지 못한 것", layout.gaps),
    h("p.hint", layout.dateline),
  ];
}

function section({ title, sentences, grounds }, index) {
  const shown = new Map(
    grounds.map(({ number, heading, caution, passages, version, url }) => [
      number,
      h(
        "section.ground",
        { tabindex: -1 },
        h("h4", h("span.number", number), " ", heading),
        caution && notice("review", caution),
        passages.map((passage) => h("p.law", passage)),
        sourceLine(version, url),
      ),
    ]),
  );
  const mark = (number) => h("button.number", { "aria-label": `근거 ${number}`, onclick: () => shown.get(number)?.focus() }, number);
  return [
    title && h("h3.issue", `쟁점 ${index + 1}. ${title}`),
    !grounds.length && h("p", "이 쟁점에 답할 근거를 확인하지 못했습니다."),
    sentences.map(({ text, sources, verified }) => h("p.sentence", text, " ", sources.map(mark), !verified && badge("review", "확인 필요"))),
    sentences.length > 0 && h("h3", "근거"),
    [...shown.values()],
  ];
}

function actions(detail, changed) {
  const [state, place] = [status(), h("div")];
  const path = `proposals/${detail.id}`;
  const reviewing = may(detail.permission) && detail.text !== null;
  const held = reviewing && detail.state === "held";
  const note = h("input");
  const act = (stage, work) => () =>
    state.run(stage, async () => {
      changed(await work());
      announce("decided");
    });
  const rule = (verb) => act("기록하는 중", () => post(`${path}/${verb}`, { hash: detail.hash, note: note.value }));

  function edit() {
    const draft = h("textarea.law", { rows: 16, required: true });
    draft.value = detail.text;
    const submit = act("고친 글을 원문과 대조하는 중", async () => {
      const edited = await post(`${path}/edit`, { hash: detail.hash, text: draft.value });
      if (edited.state !== "rejected") return edited;
      const flaws = edited.answer?.repairs.flatMap((repair) => repair.flaws.map((flaw) => flaw.message)) ?? [];
      throw new Error(["검증을 통과하지 못해 원래 글을 그대로 두었습니다.", ...(flaws.length ? flaws : edited.assessment.reasons)].join("\n"));
    });
    const buttons = h("div.actions", h("button.primary", "다시 검증"), button("", offer, "취소"));
    fill(place, form("", submit, field("본문 고치기", draft), h("p.hint", "고친 글은 새 제안으로 다시 검증하며, 따로 승인해야 합니다."), buttons));
    draft.focus();
  }

  async function erase() {
    if (!(await confirmed("질문, 답변, 검토 의견의 글을 지웁니다. 되돌릴 수 없습니다.", "글 삭제"))) return;
    act("지우는 중", () => post(`${path}/erase`).then(() => get(path)))();
  }

  function offer() {
    const save = () => state.run("파일을 만드는 중", () => download("검토 메모.docx", "GET", `${path}/docx`));
    fill(
      place,
      held && field("검토 의견(선택)", note),
      h(
        "div.actions",
        held && [button(".primary", rule("approve"), "승인"), button("", rule("decline"), "반려")],
        reviewing && detail.state === "approved" && button(".primary", rule("approve"), "다시 적용"),
        reviewing && detail.answer && ["held", "applied"].includes(detail.state) && button("", edit, "고치기"),
        detail.answer?.issues.length > 0 && button("", save, icon("download"), "Word로 저장"),
        may("admin") && !detail.erased && button(".quiet", erase, "글 삭제"),
      ),
    );
  }

  offer();
  const record = may("auditor", "admin") ? h("a", { href: `#/log/${detail.id}` }, detail.id) : detail.id;
  return h("footer", place, state, h("p.source", "결정 번호 ", h("code", record), " · 해시 ", h("code", detail.hash.slice(0, 12))));
}

function confidence({ confidence, route, assessment }) {
  const factor = ({ factor, detail }) => h("li", h("span", detail), h("b", `×${factor.toFixed(2)}`), h("meter", { value: factor, "aria-hidden": "true" }));
  return h(
    "section.panel.confidence",
    h("h3", "신뢰도"),
    h("p.score", h("b", confidence.toFixed(2)), badge(route === "auto" ? "unchecked" : route === "rejected" ? "fault" : "review", ROUTES[route])),
    assessment?.reasons.map((reason) => h("p", reason)),
    h("ul", assessment?.confidence.parts.map(factor)),
    h("p.hint", "위 값들의 곱이며, 답이 맞을 확률은 아닙니다."),
  );
}

function ledger({ ledger, claims }) {
  const cited = new Set(claims.flatMap((claim) => claim.authorities.map((authority) => authority.entry)));
  const standing = (line) => (cited.has(line.id) ? badge("unchecked", "인용") : line.active ? badge("plain", "읽음") : badge("review", "인용 불가"));
  const item = (line) => h("li", standing(line), h("div", line.citation, h("small", line.title), line.note && h("small", line.note)));
  return ledger.length > 0 && h("section.panel", h("h3", `읽은 자료 ${ledger.length}건`), h("ul.ledger", ledger.map(item)));
}

function repairs({ repairs }) {
  const item = ({ kind, before, after, flaws }) =>
    h("li", h("b", REPAIRS[kind] ?? kind), h("del", before), flaws.map((flaw) => h("small", flaw.message)), after && h("ins", after));
  return repairs.length > 0 && h("details.panel", h("summary", `초안에서 바로잡은 것 ${repairs.length}건`), h("ol.trail", repairs.map(item)));
}

function trail({ trace }) {
  const item = ({ move, subject, detail, found, refused }) =>
    h(
      "li",
      h("b", MOVES[move] ?? move, refused && " 거부됨"),
      h("span.clamped", subject),
      detail && h("small", detail),
      found?.length > 0 && h("details", h("summary", `찾은 자료 ${found.length}건`), found.map((title) => h("small", title))),
    );
  return trace.length > 0 && h("details.panel", { open: true }, h("summary", "조사 경과"), h("ol.trail", trace.map(item)));
}
