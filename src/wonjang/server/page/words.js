// The API's codes, as lawyers read them.

export const ROLES = { asker: "질의", reviewer: "검토", auditor: "감사", admin: "관리" };
export const ROUTES = { auto: "자동 승인", human_recommended: "검토 권고", human_required: "검토 필수", rejected: "답변 보류" };
export const KINDS = { release_answer: "답변", release_memo: "검토 메모" };
export const MOVES = {
  search: "검색",
  requery: "재검색",
  open: "열람",
  attest: "읽음 확인",
  read: "읽음",
  exclude: "제외",
  finalize: "답변 요청",
  abstain: "보류",
};
export const REPAIRS = { rebind: "근거 교체", correct: "원문대로 수정", requote: "원문으로 교체", drop: "삭제" };
export const EVENTS = {
  decided: "결정",
  approved: "승인",
  declined: "반려",
  applied: "적용",
  failed: "적용 실패",
  superseded: "대체",
  erased: "글 삭제",
  policy_changed: "정책 변경",
  token_created: "토큰 발급",
  token_revoked: "토큰 폐기",
};

const TONES = { held: "review", approved: "verified", applied: "verified", rejected: "fault", declined: "fault", failed: "fault" };

/** What was applied with nobody's review does not get the colour of an approval. */
export const toneOf = ({ state, route }) => (state === "applied" && route === "auto" ? "unchecked" : (TONES[state] ?? "plain"));
