// Statutes and decisions for a query. A hit opens in place.

import { post } from "./api.js";
import { dayInput, empty, field, fill, form, h, heading, notice, sourceLine, status } from "./dom.js";

const KINDS = { "": "법령과 판례", statute: "법령", decision: "판례" };
const SHOWN = 20;

export function searchView() {
  const [state, result] = [status(), h("div.hits")];
  const query = h("input", { type: "search", required: true, placeholder: "쟁점, 조문 또는 사건번호" });
  const kind = h("select", Object.entries(KINDS).map(([value, name]) => h("option", { value }, name)));
  const asOf = dayInput();

  async function search(options) {
    const as_of = asOf.value.trim() || null;
    const { hits } = await post("search", { query: query.value, kind: kind.value || null, as_of, k: SHOWN }, options);
    fill(result, hits.length ? hits.map((each) => hit(each, as_of)) : empty("찾은 자료가 없습니다.", "다른 말로 검색해 보세요."));
  }

  const fields = [h("label.field.wide", h("span", "검색어"), query), field("종류", kind), field("기준일(비우면 오늘)", asOf)];
  const element = h(
    "section.view",
    heading("검색", "기준일에 시행 중인 조문과, 그 조문을 다룬 판례를 찾습니다."),
    form(".panel.options", () => state.run("찾는 중", search, { replacing: true }), fields, h("button.primary", "검색")),
    state,
    result,
  );
  return { element };
}

function hit({ ref, title, score, warning }, as_of) {
  const [state, body] = [status(), h("div")];
  const read = async () => {
    const source = await post("show", { ref, as_of });
    const words = [source.ref, source.version].filter(Boolean).join(" · ");
    fill(body, source.notes.map((note) => notice("review", note)), h("p.law", source.text), sourceLine(words, source.url));
  };
  const summary = h("summary", h("div", h("b", ref), " ", title, warning && notice("review", warning)), h("small", `적합도 ${score.toFixed(2)}`));
  const ontoggle = (event) => event.target.open && !body.firstChild && state.run("불러오는 중", read);
  return h("details", { ontoggle }, summary, state, body);
}
