"""An answer or a memo on the terminal: its text, where it stands, and how it came about."""

import sys
from textwrap import shorten
from typing import TYPE_CHECKING

from wonjang.cli.terminal import say, warn

if TYPE_CHECKING:
    from wonjang.agent.answer import Answer

ROUTES = {
    "auto": "자동 승인",
    "human_recommended": "검토 권고",
    "human_required": "검토 필수",
    "rejected": "답변 보류",
}
_MOVES = {
    "search": "검색",
    "requery": "재검색",
    "open": "열람",
    "attest": "읽음 확인",
    "read": "읽음",
    "exclude": "제외",
    "finalize": "조사 종료",
    "abstain": "답변 보류",
}
_TRACE_WIDTH = 120  # characters of a query or a reason; --json has them whole
_REPAIRS = {"rebind": "근거 교체", "correct": "원문대로 수정", "requote": "원문으로 교체", "drop": "삭제"}


def show_stage(stage: str) -> None:
    warn(f"… {stage}")


def show(answer: "Answer", trace: bool) -> None:
    say(answer.answer)
    say()
    show_status(answer, trace)


def show_status(answer: "Answer", trace: bool) -> None:
    say(f"{ROUTES[answer.route]} · 신뢰도 {answer.confidence:.2f} · 결정 번호 {answer.decision_id}")
    for reason in answer.reasons:
        say(f"  {reason}")
    if answer.state == "held" and not answer.withheld:
        say(f"  승인: wonjang review approve {answer.decision_id} {answer.hash[:12]}")
    if trace:
        _show_trace(answer)
    sys.stdout.flush()


def _show_trace(answer: "Answer") -> None:
    say("\n조사 경과")
    if answer.risk:
        say(f"  위험도 {'높음' if answer.risk.level == 'high' else '낮음'}: {answer.risk.reason}")
    for event in answer.trace:
        move = f"[{_MOVES[event.move]}{' 거부' if event.refused else ''}]"
        said = " — ".join(
            shorten(words, _TRACE_WIDTH, placeholder="…") for words in (event.subject, event.detail) if words
        )
        say(f"  {move} {said}".rstrip())
        for title in event.found:
            say(f"      {title}")
    for call in answer.model_calls:
        failed = f", 실패({call.trouble})" if call.trouble else ""
        say(f"  [모델 호출] {call.prompt}: 입력 {call.input_tokens:,}토큰, 출력 {call.output_tokens:,}토큰{failed}")
    for repair in answer.repairs:
        say(f"  [{_REPAIRS[repair.kind]}] {repair.before}")
        for line in [*(flaw.message for flaw in repair.flaws), *([f"→ {repair.after}"] if repair.after else [])]:
            say(f"      {line}")
    say("신뢰도의 구성")
    for part in answer.confidence_parts:
        say(f"  ×{part.factor:.2f} {part.detail}")
