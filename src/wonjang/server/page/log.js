// The decision log, newest first, and the proof that it is whole.

import { download, get, post } from "./api.js";
import { badge, button, count, empty, fill, h, heading, icon, notice, status, table, when } from "./dom.js";
import { EVENTS, KINDS, ROLES, ROUTES } from "./words.js";

const PAGE = 50;
const TONES = { approved: "verified", applied: "verified", declined: "fault", failed: "fault", erased: "review", decided: "unchecked" };

export function logView() {
  const [state, verdict, rows, narrowed] = [status(), h("div", { role: "status" }), h("div.records"), h("div")];
  const more = button("", () => load(`before=${records.at(-1).seq}`, records), "더 보기");
  let records = [];

  function load(query, kept) {
    const work = async (options) => {
      records = [...kept, ...(await get(`log?limit=${PAGE}&${query}`, options)).records.reverse()];
      fill(rows, records.length ? table(["번호", "시각", "구분", "행위자", "결정 번호", "내용"], records.map(row)) : empty("아직 기록이 없습니다."));
      more.hidden = Boolean(narrowed.firstChild) || !(records.at(-1)?.seq > 1);
    };
    state.run("불러오는 중", work, { replacing: true });
  }

  async function verify(options) {
    fill(verdict);
    const found = await post("log/verify", {}, options);
    const whole = [h("b", `기록 ${count(found.records)}건이 온전합니다.`), " 마지막 해시 ", h("code", found.hash.slice(0, 16))];
    fill(
      verdict,
      found.whole ? notice("verified", whole) : notice("fault", h("b", "검증 실패: "), found.problem),
      found.warnings.map((warning) => notice("review", warning)),
    );
  }

  const save = (name, path) => () => state.run("파일을 만드는 중", () => download(name, "GET", path));
  const element = h(
    "section.view",
    heading(
      "결정 기록",
      "기록은 해시로 이어져 있어 고치거나 지우면 드러납니다. 질문과 답변의 글은 들어 있지 않습니다.",
      button("", save("체크포인트.json", "log/checkpoint"), icon("download"), "체크포인트"),
      button("", save("결정 기록.jsonl", "log/export"), icon("download"), "내보내기"),
      button(".primary", () => state.run("기록을 처음부터 검증하는 중", verify, { replacing: true }), "기록 검증"),
    ),
    state,
    verdict,
    narrowed,
    rows,
    more,
  );

  function show(id) {
    more.hidden = true;
    fill(verdict);
    fill(narrowed, id && notice("plain", "결정 하나의 기록만 보고 있습니다. ", h("a", { href: "#/log" }, "모두 보기")));
    load(id ? `decision_id=${id}` : "", []);
  }

  return { element, show };
}

function row({ seq, at, actor, via, decision_id, event }) {
  return [
    count(seq),
    when(at),
    badge(TONES[event.kind] ?? "plain", EVENTS[event.kind] ?? event.kind),
    [actor, via === "agent" && " (에이전트)"],
    decision_id ? h("a", { href: `#/review/${decision_id}` }, h("code", decision_id)) : "–",
    h("details", h("summary", gist(event)), h("pre.verbatim", JSON.stringify(event, null, 2))),
  ];
}

function gist(event) {
  if (event.kind === "decided") return `${KINDS[event.change] ?? event.change} · ${ROUTES[event.route]} · 신뢰도 ${event.confidence.toFixed(2)}`;
  if (event.kind === "token_created") return `${event.name} · ${event.roles.map((role) => ROLES[role] ?? role).join(", ")}`;
  return event.proposal ? `해시 ${event.proposal.slice(0, 12)}` : "자세히";
}
