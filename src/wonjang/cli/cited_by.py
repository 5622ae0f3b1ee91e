"""`wonjang cited-by`: the decisions that cite a case or an article."""

from typing import Annotated

import typer

from wonjang.cli.options import AsJson, Sample, open_wonjang
from wonjang.cli.terminal import SAMPLE_NOTICE, say, say_json
from wonjang.law.dates import spell_date

app = typer.Typer()


@app.command("cited-by")
def cited_by(
    ref: Annotated[list[str], typer.Argument(metavar="REF", help="예: 민법 제750조, 대법원 2013다61381")],
    limit: Annotated[int, typer.Option("-k", "--limit", help="표시할 판례의 수입니다.")] = 20,
    as_json: AsJson = False,
    sample: Sample = False,
) -> None:
    """어떤 판례나 조문을 인용한 판례를 최근 것부터 보여 줍니다."""
    found = open_wonjang(sample).cited_by(" ".join(ref), limit=limit)
    if as_json:
        say_json(found)
        return
    if found.sample:
        say(SAMPLE_NOTICE)
    say(f"{found.ref}: 자료에 있는 판례 가운데 {found.total:,}건이 인용합니다({spell_date(found.corpus_date)} 기준).")
    for citer in found.decisions:
        say(f"\n{'[변경ㆍ파기] ' if citer.overrules else ''}{citer.citation} [{citer.title}]")
        for line in filter(None, (citer.warning and f"주의: {citer.warning}", citer.url)):
            say(f"  {line}")
    if left_out := found.total - len(found.decisions):
        say(f"\n나머지 {left_out:,}건은 -k {found.total} 옵션으로 볼 수 있습니다.")
