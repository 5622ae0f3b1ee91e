// The queue: whatever the desk lets this person see, and one proposal in full.

import { get, post } from "./api.js";
import { add, badge, button, empty, field, fill, form, h, heading, status, when } from "./dom.js";
import { proposal } from "./proposal.js";
import { KINDS, ROUTES, toneOf } from "./words.js";

const PAGE = 30;
const STATES = { held: "검토 대기", applied: "승인됨", declined: "반려됨", rejected: "검증 미통과", "": "전체" };

export function reviewView() {
  const [state, rows, opened] = [status(), h("div.queue"), h("div.result")];
  const wanted = h("select", { onchange: () => list() }, Object.entries(STATES).map(([value, name]) => h("option", { value }, name)));
  const matter = h("input", { type: "search" });
  const more = button("", () => list(rows.lastChild.dataset.id), "더 보기");
  const queue = h(
    "div",
    heading("검토함", "답변과 메모는 근거, 조사 경과, 신뢰도와 함께 여기에 모입니다. 승인은 읽은 그 글에만 효력이 있습니다."),
    form(".options", () => list(), field("상태", wanted), field("사건 이름", matter), h("button", "조회")),
    rows,
    more,
  );

  function list(before) {
    const query = { limit: PAGE, ...(wanted.value && { state: wanted.value }), ...(before && { before }) };
    const work = async (options) => {
      const name = matter.value.trim();
      const { proposals } = await (name
        ? post("matter/proposals", { ...query, matter: name }, options)
        : get(`proposals?${new URLSearchParams(query)}`, options));
      (before ? add : fill)(rows, proposals.map(row));
      if (!rows.firstChild) fill(rows, empty(wanted.value === "held" ? "검토를 기다리는 글이 없습니다." : "해당하는 글이 없습니다."));
      more.hidden = proposals.length < PAGE;
    };
    state.run("불러오는 중", work, { replacing: true });
  }

  function open(detail) {
    history.replaceState(null, "", `#/review/${detail.id}`);
    fill(opened, h("a.back", { href: "#/review" }, "← 검토함"), proposal(detail, open));
    opened.querySelector("h2").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  function show(id) {
    queue.hidden = Boolean(id);
    more.hidden = true;
    fill(opened);
    if (id) state.run("불러오는 중", async (options) => open(await get(`proposals/${id}`, options)), { replacing: true });
    else list();
  }

  return { element: h("section.view.review-queue", queue, state, opened), show };
}

function row(item) {
  const facts = [KINDS[item.kind] ?? item.kind, item.owner, item.matter && `사건 ${item.matter}`, when(item.created)];
  return h(
    "a",
    { href: `#/review/${item.id}`, "data-id": item.id },
    h("div", h("b.clamped", item.question ?? "글이 삭제된 결정"), h("small", facts.filter(Boolean).join(" · "))),
    badge(toneOf(item), item.label),
    h("span.measure", h("b", item.confidence.toFixed(2)), h("small", ROUTES[item.route])),
  );
}
