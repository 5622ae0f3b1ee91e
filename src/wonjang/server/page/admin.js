// The approval policy and people's tokens.

import { call, get, post } from "./api.js";
import { badge, button, confirmed, field, fill, form, h, heading, notice, status, table, tick, when } from "./dom.js";
import { ROLES } from "./words.js";

export function adminView() {
  const [policy, tokens] = [policyPanel(), tokensPanel()];
  const element = h("section.view.admin", heading("관리", "여기서 바꾼 것은 모두 결정 기록에 남습니다."), policy.element, tokens.element);
  return { element, show: () => [policy, tokens].forEach((panel) => panel.show()) };
}

function policyPanel() {
  const [state, done] = [status(), h("div", { role: "status" })];
  const share = () => h("input", { type: "number", min: 0, max: 1, step: "any", required: true });
  const box = () => h("input", { type: "checkbox" });
  const inputs = { second_person: box(), withhold: box(), auto_threshold: share(), recommended_threshold: share() };
  const each = (act) => Object.entries(inputs).map(([name, input]) => act(name, input, input.type === "checkbox" ? "checked" : "valueAsNumber"));

  async function save() {
    fill(done);
    await call("PATCH", "policy", Object.fromEntries(each((name, input, property) => [name, input[property]])));
    fill(done, notice("verified", "정책을 저장했습니다."));
  }

  async function load() {
    fill(done);
    const policy = await get("policy");
    each((name, input, property) => (input[property] = policy[name]));
  }

  const element = form(
    ".panel",
    () => state.run("저장하는 중", save),
    h("h2", "승인 정책"),
    tick(inputs.second_person, "제3자 승인", h("small", "질의했거나 고친 사람은 승인할 수 없습니다.")),
    tick(inputs.withhold, "승인 전 본문 비공개", h("small", "질의한 사람은 다른 사람이 승인한 뒤에야 답변을 봅니다.")),
    h("div.options", field("자동 승인 기준", inputs.auto_threshold), field("검토 권고 기준", inputs.recommended_threshold), h("button.primary", "정책 저장")),
    state,
    done,
  );
  return { element, show: () => state.run("불러오는 중", load) };
}

function tokensPanel() {
  const [state, issued, rows] = [status(), h("div", { role: "status" }), h("div.records")];
  const [name, days] = [h("input", { required: true }), h("input", { type: "number", min: 1, value: 90 })];
  const roles = Object.keys(ROLES).map((role) => h("input", { type: "checkbox", value: role, checked: role === "asker" }));
  const load = async () => fill(rows, table(["이름", "역할", "발급", "만료", "상태"], (await get("tokens")).tokens.reverse().map(row)));

  async function issue() {
    const chosen = roles.filter((role) => role.checked).map((role) => role.value);
    const { token, secret } = await post("tokens", { name: name.value, roles: chosen, days: days.valueAsNumber || null });
    const link = h("input", { readonly: true, value: `${location.origin}/#token=${secret}` });
    fill(issued, field(`${token.name} 님의 로그인 링크입니다. 다시 볼 수 없으니 지금 복사해 전달하세요.`, link));
    link.select();
    name.value = "";
    await load();
  }

  function row(token) {
    const revoke = async () => {
      if (!(await confirmed(`${token.name} 님의 토큰을 폐기합니다. 이 토큰으로 한 로그인도 바로 끝납니다.`, "폐기"))) return;
      state.run("폐기하는 중", () => post(`tokens/${token.id}/revoke`).then(load));
    };
    const expired = token.expires && new Date(token.expires) < new Date();
    return [
      token.name,
      token.roles.map((role) => ROLES[role] ?? role).join(", "),
      when(token.created),
      token.expires ? when(token.expires) : "기한 없음",
      token.revoked ? badge("plain", "폐기됨") : expired ? badge("plain", "만료됨") : button(".quiet", revoke, "폐기"),
    ];
  }

  const choice = h("fieldset", h("legend", "역할"), roles.map((role) => tick(role, ROLES[role.value])));
  const element = h(
    "section.panel",
    h("h2", "접근 토큰"),
    form(".options", () => state.run("발급하는 중", issue), field("이름", name), choice, field("유효 기간(일)", days), h("button.primary", "토큰 발급")),
    state,
    issued,
    rows,
  );

  function show() {
    fill(issued);
    state.run("불러오는 중", load);
  }

  return { element, show };
}
