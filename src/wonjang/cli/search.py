"""`wonjang search`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from wonjang.cli.batch import run_batch
from wonjang.cli.options import AsJson, AsOf, Batch, Sample, open_wonjang
from wonjang.cli.terminal import SAMPLE_NOTICE, say, say_json
from wonjang.corpus.search.hits import RELEVANT, Kind, SearchHit
from wonjang.errors import InputError
from wonjang.law.dates import read_day, spell_date

if TYPE_CHECKING:
    from datetime import date

    from wonjang.corpus.store import Corpus

app = typer.Typer()


@app.command()
def search(
    query: Annotated[list[str] | None, typer.Argument(metavar="QUERY", help="질문, 낱말 또는 조문·사건번호")] = None,
    kind: Annotated[Kind | None, typer.Option(help="법령(statute)이나 판례(decision)만 찾습니다.")] = None,
    k: Annotated[int, typer.Option("-k", metavar="N", min=1, help="결과 수")] = 10,
    as_of: AsOf = None,
    as_json: AsJson = False,
    sample: Sample = False,
    batch: Batch = None,
) -> None:
    """질문에 맞는 조문과 판례를 찾아 관련도 순으로 보여 줍니다."""
    if bool(query) == bool(batch):
        raise InputError("검색어와 --batch 가운데 하나만 주십시오." if query else "검색어가 필요합니다.")
    office = open_wonjang(sample)

    def find(text: str, day: "date") -> list[SearchHit]:
        return office.search(text, as_of=day, kind=kind, k=k)

    if batch:
        run_batch(batch, "query", as_of, lambda text, day: _reply(find(text, day), day, office.corpus))
        return
    day = read_day(as_of)
    hits = find(" ".join(query or ()), day)
    if as_json:
        say_json(_reply(hits, day, office.corpus))
    else:
        _show(hits, day, office.corpus)


def _reply(hits: Sequence[SearchHit], day: "date", corpus: "Corpus") -> dict[str, object]:
    listed = [{"ref": str(hit.ref), "title": hit.title, "score": hit.score, "warning": hit.warning} for hit in hits]
    return {"hits": listed, "as_of": day, "corpus_date": corpus.date, "sample": corpus.sample}


def _show(hits: Sequence[SearchHit], day: "date", corpus: "Corpus") -> None:
    if corpus.sample:
        say(SAMPLE_NOTICE)
    if not hits:
        say("찾은 자료가 없습니다.")
    elif hits[0].score < RELEVANT:
        say("관련 있어 보이는 자료가 없습니다. 아래는 낱말이 조금 겹치는 자료입니다.")
    for rank, hit in enumerate(hits, start=1):
        say(f"{rank:>2}. {hit.score:.2f}  {hit.ref}{f' ({hit.title})' if hit.title else ''}")
        if hit.warning:
            say(f"          주의: {hit.warning}")
    say(f"기준일 {spell_date(day)} · 법령 자료 {spell_date(corpus.date)}")
