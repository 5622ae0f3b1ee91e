"""`wonjang show`: the text of a provision on a date, or of a decision."""

from typing import Annotated

import typer

from wonjang.cli.options import AsJson, AsOf, Sample, open_wonjang
from wonjang.cli.terminal import SAMPLE_NOTICE, say, say_json
from wonjang.law.dates import spell_date

app = typer.Typer()


@app.command()
def show(
    ref: Annotated[list[str], typer.Argument(metavar="REF", help="예: 민법 제766조, 대법원 2013다61381, 민법")],
    as_of: AsOf = None,
    as_json: AsJson = False,
    sample: Sample = False,
) -> None:
    """기준일에 시행 중인 조문이나 판례의 원문을 보여 줍니다. 법령 이름만 적으면 조문 목록을 보여 줍니다."""
    shown = open_wonjang(sample).show(" ".join(ref), as_of=as_of)
    if as_json:
        say_json(shown)
        return
    if shown.sample:
        say(SAMPLE_NOTICE)
    say(f"{shown.ref} ({shown.title})" if shown.title else shown.ref)
    for line in filter(None, (shown.version, shown.url)):
        say(line)
    say(f"\n{shown.text}\n")
    for note in shown.notes:
        say(f"주의: {note}")
    say(f"기준일 {spell_date(shown.as_of)}, 자료 기준일 {spell_date(shown.corpus_date)}")
