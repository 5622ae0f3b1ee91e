"""`wonjang memo`."""

from pathlib import Path
from typing import Annotated

import typer

from wonjang.cli.answers import show, show_stage, show_status
from wonjang.cli.inputs import read_question
from wonjang.cli.options import AsJson, AsOf, Files, Matter, ModelName, Parties, Question, Sample, Trace, open_wonjang
from wonjang.cli.terminal import say_json, warn

app = typer.Typer()


@app.command()
def memo(
    question: Question = None,
    outputs: Annotated[
        list[Path] | None, typer.Option("--output", "-o", metavar="FILE", help="저장할 .md 또는 .docx 파일입니다.")
    ] = None,
    model: ModelName = None,
    files: Files = None,
    matter: Matter = None,
    parties: Parties = None,
    as_of: AsOf = None,
    trace: Trace = False,
    as_json: AsJson = False,
    sample: Sample = False,
) -> None:
    """쟁점을 나누어 검토하고, 근거 목록이 붙은 메모를 씁니다."""
    from wonjang.service.memo import require_writable, save_memo

    paths = list(dict.fromkeys(outputs or ()))
    for path in paths:
        require_writable(path)
    written = open_wonjang(sample).memo(
        read_question(question),
        as_of=as_of,
        model=model,
        files=files or (),
        matter=matter,
        parties=parties or (),
        progress=show_stage,
    )
    if as_json:
        say_json(written)
    else:
        (show_status if paths else show)(written, trace)
    for path in paths:
        save_memo(written, path)
        warn(f"저장했습니다: {path}")
