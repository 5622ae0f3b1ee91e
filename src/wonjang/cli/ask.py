"""`wonjang ask`."""

import sys
from collections.abc import Callable
from datetime import date
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from wonjang.cli.batch import run_batch
from wonjang.cli.options import AsJson, AsOf, Batch, Online, Sample, open_wonjang
from wonjang.cli.terminal import say, say_json, warn
from wonjang.documents.plain import decode_text
from wonjang.errors import InputError

if TYPE_CHECKING:
    from wonjang.agent.answer import Answer

app = typer.Typer()

Question = Annotated[str | None, typer.Argument(help="질문입니다. -는 표준 입력입니다.", show_default=False)]
ModelName = Annotated[
    str | None,
    typer.Option("--model", metavar="NAME", help="초안을 쓸 모델입니다(예: ollama:qwen3). none이면 원문만 인용합니다."),
]
Matter = Annotated[
    str | None, typer.Option(metavar="NAME", help="답변을 넣을 사건입니다. 그 사건의 승인된 답변을 참고합니다.")
]
Parties = Annotated[
    list[str] | None,
    typer.Option("--party", metavar="NAME", help="원격 모델에 보내지 않을 이름입니다. 사건에 저장됩니다."),
]
Files = Annotated[
    list[Path] | None,
    typer.Option("--file", metavar="FILE", help="사실관계로만 참고할 문서입니다. 근거로는 쓰지 않습니다."),
]
Trace = Annotated[bool, typer.Option("--trace", help="무엇을 찾고 읽고 제외하고 고쳤는지 보여 줍니다.")]
Deep = Annotated[
    bool | None,
    typer.Option(
        "--deep/--no-deep",
        help="모델이 읽은 내용에 따라 더 찾게 합니다. 기본값은 질문에 따라 정합니다.",
        show_default=False,
    ),
]

_ROUTES = {
    "auto": "자동 승인",
    "human_recommended": "검토 권고",
    "human_required": "검토 필요",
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


@app.command()
def ask(
    question: Question = None,
    model: ModelName = None,
    deep: Deep = None,
    files: Files = None,
    matter: Matter = None,
    parties: Parties = None,
    as_of: AsOf = None,
    trace: Trace = False,
    as_json: AsJson = False,
    online: Online = False,
    sample: Sample = False,
    batch: Batch = None,
) -> None:
    """읽은 법령과 판례만을 근거로 질문에 답합니다."""
    if (question is None) == (batch is None):
        raise InputError("질문 하나를 적거나 --batch로 파일을 주세요.")
    office = open_wonjang(sample)

    def answer_to(text: str, day: date | str | None, wait: bool = True) -> "Answer":
        progress = None if batch else progress_for(model or office.settings.model)
        return office.ask(
            text,
            as_of=day,
            model=model,
            deep=deep,
            files=files or (),
            matter=matter,
            parties=parties or (),
            progress=progress,
            wait=wait,
            online=online,
        )

    if batch:
        run_batch(batch, "question", as_of, answer_to)
    elif as_json:
        say_json(answer_to(read_question(question), as_of))
    else:
        answer = answer_to(read_question(question), as_of, wait=False)
        show(answer, trace)
        if corrected := office.check_later(answer):
            say(f"\n정정: 나머지 자료를 읽은 결과가 달라, 위 답변({answer.decision_id})을 아래 답변으로 대체합니다.\n")
            show(corrected, trace)
        elif trace and answer.provisional:
            say("사후 확인: 미뤄 둔 자료를 마저 읽었고, 답변은 그대로입니다.")


def read_question(question: str | None) -> str:
    return decode_text(sys.stdin.buffer.read()) if question == "-" else question or ""


def progress_for(model: str | None) -> Callable[[str], None] | None:
    """Only a model keeps anyone waiting."""
    return (lambda stage: warn(f"… {stage}")) if model and model != "none" else None


def show(answer: "Answer", trace: bool) -> None:
    say(answer.answer)
    say()
    show_status(answer, trace)


def show_status(answer: "Answer", trace: bool) -> None:
    say(f"{_ROUTES[answer.route]} · 신뢰도 {answer.confidence:.2f} · 결정 번호 {answer.decision_id}")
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
