"""Gathers evidence with no model: searches, reads what the gate asks for, and follows a delegation to its decree."""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from wonjang.agent.paragraphs import DELEGATES
from wonjang.checking.sources import read_source, source_id
from wonjang.corpus.search.hits import RELEVANT, SearchHit
from wonjang.corpus.search.searcher import Searcher
from wonjang.corpus.store import Corpus
from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.sources import Hit
from wonjang.law.refs import StatuteRef

MOST_DECISIONS = 3
_USUAL_POLICY = GatePolicy()
_DELEGATING_LEADERS, _MOST_IMPLEMENTING = 2, 3


def listed(hits: Iterable[SearchHit]) -> tuple[Hit, ...]:
    """Search hits as the gate lists them."""
    return tuple(
        Hit(source_id(hit.ref, hit.source_id), f"{hit.ref} {hit.title}".strip(), hit.score, hit.warning or "")
        for hit in hits
    )


def gather(
    question: str,
    as_of: date,
    corpus: Corpus,
    searcher: Searcher,
    policy: GatePolicy = _USUAL_POLICY,
    extra_queries: Sequence[str] = (),
) -> Gate:
    """A gate with nothing owed, for the caller to finalize."""
    statutes = searcher.search(question, as_of=as_of, kind="statute", k=policy.reads, extra_queries=extra_queries)
    decisions = searcher.search(question, as_of=as_of, kind="decision", k=MOST_DECISIONS, extra_queries=extra_queries)
    gate = Gate(replace(policy, threshold=max(policy.threshold, RELEVANT)))
    for hits in (statutes, decisions):
        gate, _ = gate.search(question, listed(hits))
        gate = _read_owed(gate, corpus, as_of)
    for hit in statutes[:_DELEGATING_LEADERS]:
        entry = gate.ledger.of_source(source_id(hit.ref, hit.source_id))
        if entry and DELEGATES.search(entry.source.text) and (below := _implementing(question, hit, as_of, searcher)):
            gate, _ = gate.search(
                f"{hit.ref}의 위임을 받은 조문", [replace(each, score=None) for each in listed(below)]
            )
            gate = _read_owed(gate, corpus, as_of)
    return gate


def referring(hit: SearchHit, as_of: date, searcher: Searcher) -> list[SearchHit]:
    if isinstance(hit.ref, StatuteRef) and hit.ref.article:
        return searcher.referring(hit.source_id, hit.ref.article, as_of)
    return []


def _implementing(question: str, hit: SearchHit, as_of: date, searcher: Searcher) -> list[SearchHit]:
    """The articles below the act whose titles are nearest to the question and to the title of the article above."""
    below = [each for each in referring(hit, as_of, searcher) if each.source_id != hit.source_id]
    nearness = searcher.nearness(f"{hit.title} {question}", [each.title for each in below])
    return [each for _, each in sorted(zip(nearness, below, strict=True), key=lambda pair: -pair[0])][
        :_MOST_IMPLEMENTING
    ]


def _read_owed(gate: Gate, corpus: Corpus, as_of: date) -> Gate:
    for hit in gate.owed:
        source = read_source(corpus, hit.id, as_of)
        gate, _ = gate.read(source) if source else gate.exclude(hit.id, "본문이 자료에 없습니다.")
    return gate
