"""The held decisions that cite a case or an article."""

from datetime import date

from msgspec import Struct

from wonjang.checking.bench import bench_of
from wonjang.citations.reader import read_ref
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import overruled_warning
from wonjang.errors import InputError
from wonjang.law.refs import DecisionRef, Part, Pinpoint, StatuteRef

LONGEST_REF = 1000


class Citer(Struct, frozen=True):
    ref: str
    citation: str
    title: str
    decided: date | None
    url: str
    overrules: bool  # it overruled or reversed the case asked about
    warning: str | None  # it was itself overruled


class CitedBy(Struct, frozen=True):
    """`total` counts them all, however few are listed. Those that overrule come first, then the latest."""

    ref: str
    total: int
    decisions: tuple[Citer, ...]
    corpus_date: date
    sample: bool


def cited_by(corpus: Corpus, written: str, limit: int) -> CitedBy:
    ref = read_ref(written, corpus.names) if len(written) <= LONGEST_REF else None
    if ref is None or (isinstance(ref, StatuteRef) and (ref.article is None or ref.part is not Part.MAIN)):
        example = "‘민법 제750조’나 ‘대법원 2013다61381’"
        raise InputError(f"본칙의 조문 하나나 판례 하나를 {example}처럼 적어 주세요: {written[:60]}")
    if limit < 1:
        raise InputError(f"결과 수는 1 이상이어야 합니다: {limit}")
    overruling = set()
    if isinstance(ref, DecisionRef):
        held = [each for each in corpus.decisions_numbered(ref.number) if each.court == ref.court]
        numbers = {ref.number, *(number for each in held for number in each.numbers)}
        overruling = {each.by.id for each in corpus.graph.overrulings_of(ref.court, numbers)}
    else:
        ref = StatuteRef(ref.law, ref.article, Pinpoint(ref.pinpoint.paragraph))
    citing = list(filter(None, (corpus.decision(each) for each in {*corpus.graph.cited_by(ref), *overruling})))
    citing.sort(key=lambda each: (each.id in overruling, each.decided or date.min, each.id), reverse=True)
    listed = tuple(
        Citer(
            str(each.ref),
            bench_of(corpus, each).cite(each),
            each.title,
            each.decided,
            each.url,
            each.id in overruling,
            overruled_warning(corpus, each),
        )
        for each in citing[:limit]
    )
    return CitedBy(str(ref), len(citing), listed, corpus.date, corpus.sample)
