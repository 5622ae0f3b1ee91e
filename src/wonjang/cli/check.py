"""`wonjang check`: every citation in a document."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from wonjang.cli.batch import run_batch
from wonjang.cli.options import AsJson, AsOf, Batch, Sample, open_wonjang
from wonjang.cli.terminal import say_json
from wonjang.documents.reading import read_document, read_file

app = typer.Typer()


@app.command()
def check(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...")] = None,
    as_of: AsOf = None,
    as_json: AsJson = False,
    sample: Sample = False,
    batch: Batch = None,
) -> None:
    """문서의 법령ㆍ판례 인용을 하나하나 검증합니다."""
    wonjang = open_wonjang(sample)
    if batch:
        run_batch(batch, "text", as_of, lambda text, day: wonjang.check(text, as_of=day))
        return
    for path in files or []:
        text = read_document(sys.stdin.buffer.read() if str(path) == "-" else read_file(path), str(path)).text
        say_json(msgspec.structs.replace(wonjang.check(text, as_of=as_of), text=text))
