"""`wonjang ask`."""

from datetime import date
from typing import TYPE_CHECKING

import typer

from wonjang.cli.answers import show, show_stage
from wonjang.cli.batch import run_batch
from wonjang.cli.inputs import read_question
from wonjang.cli.options import (
    AsJson,
    AsOf,
    Batch,
    Deep,
    Files,
    Matter,
    ModelName,
    Online,
    Parties,
    Question,
    Sample,
    Trace,
    open_wonjang,
)
from wonjang.cli.terminal import say, say_json
from wonjang.errors import InputError
from wonjang.progress import Progress
from wonjang.settings import NO_MODEL

if TYPE_CHECKING:
    from wonjang.agent.answer import Answer

app = typer.Typer()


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
    if bool(question) == bool(batch):
        raise InputError("질문 하나를 적거나 --batch로 파일을 주세요.")
    office = open_wonjang(sample)

    def answer_to(text: str, day: date | str | None, wait: bool = True) -> "Answer":
        progress = None if batch else _progress_for(model or office.settings.model)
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


def _progress_for(model: str | None) -> Progress | None:
    """Only a model keeps anyone waiting."""
    return show_stage if model and model != NO_MODEL else None
