// A question, and its answer as the desk lets the asker see it.

import { announce, get, post, session, upload } from "./api.js";
import { dayInput, field, fill, form, h, heading, status, tick } from "./dom.js";
import { proposal } from "./proposal.js";

export function askView() {
  const [state, result] = [status(), h("div.result")];
  const question = h("textarea", { rows: 4, required: true, placeholder: "누가, 언제, 무엇을 했는지 적을수록 맞는 조문과 판례를 찾습니다." });
  const [asOf, matter, files] = [dayInput(), h("input"), h("input", { type: "file", multiple: true })];
  const parties = h("input", { placeholder: "쉼표로 구분" });
  const [memo, quoteOnly] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  // Kept until a reply comes, so that sending the same thing again after a lost connection files it once.
  let unanswered = null;

  async function ask(options) {
    const attached = [];
    for (const file of files.files) attached.push(await post("files/text", upload(file), options));
    const path = memo.checked ? "memo" : "ask";
    const body = {
      question: question.value,
      as_of: asOf.value.trim() || null,
      matter: matter.value.trim() || null,
      parties: parties.value.split(",").map((name) => name.trim()).filter(Boolean),
      files: attached,
      quote_only: quoteOnly.checked,
    };
    const asked = path + JSON.stringify(body);
    if (unanswered?.asked !== asked) unanswered = { asked, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
    fill(result);
    const answer = await post(path, body, { ...options, headers: { "Idempotency-Key": unanswered.key } }).catch((error) => {
      if (error.status < 500) unanswered = null;
      throw error;
    });
    show(await get(`proposals/${answer.decision_id}`));
    unanswered = null;
    announce("decided");
  }

  function show(detail) {
    fill(result, proposal(detail, show));
    result.querySelector("h2").focus({ preventScroll: true });
    requestAnimationFrame(() => result.scrollIntoView({ block: "start" }));
  }

  const { model } = session.me;
  const drafter = model ? `초안은 ${model} 모델이 쓰고, 문장마다 원문과 대조합니다.` : "질문에 답하는 원문을 골라 그대로 옮깁니다.";
  const element = h(
    "section.view.ask",
    heading("질의", `찾은 법령과 판례를 읽은 뒤에만 답합니다. ${drafter}`),
    form(
      ".panel",
      () => state.run("질문을 보내는 중", ask),
      field("질문", question),
      h(
        "div.options",
        field("기준일(비우면 오늘)", asOf),
        field("사건 이름(선택)", matter),
        model && field("외부 모델에 숨길 이름", parties),
        field("사실관계 문서(선택)", files),
      ),
      h("div.options", tick(memo, "쟁점별 검토 메모로 작성"), model && tick(quoteOnly, "모델 없이 원문만"), h("button.primary", "질의하기")),
    ),
    state,
    result,
  );
  return { element };
}
