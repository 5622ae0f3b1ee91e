"""Gathers evidence with no model: searches, reads what the gate asks for, and follows a delegation to its decree."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from wonjang.checking.sources import read_source, source_id
from wonjang.corpus.search.hits import RELEVANT, SearchHit
from wonjang.corpus.search.searcher import Searcher
from wonjang.corpus.store import Corpus
from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.sources import Hit
from wonjang.law.refs import StatuteRef

MOST_DECISIONS = 2
_USUAL_POLICY = GatePolicy()
_DELEGATING_LEADERS, _MOST_IMPLEMENTING = 2, 3
DELEGATES = re.compile(r"(?:대통령령|총리령|부령|규칙)(?:으로|이|에서) 정")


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
        gate = _read(gate, gate.owed, corpus, as_of)
    for hit in statutes[:_DELEGATING_LEADERS]:
        gate = _follow_delegation(gate, hit, as_of, corpus, searcher)
    return gate


def _read(gate: Gate, hits: Iterable[Hit], corpus: Corpus, as_of: date) -> Gate:
    for hit in hits:
        source = read_source(corpus, hit.id, as_of)
        gate, _ = gate.read(source) if source else gate.exclude(hit.id, "본문이 자료에 없습니다.")
    return gate


def _follow_delegation(gate: Gate, hit: SearchHit, as_of: date, corpus: Corpus, searcher: Searcher) -> Gate:
    entry = gate.ledger.of_source(source_id(hit.ref, hit.source_id))
    if not (entry and DELEGATES.search(entry.source.text) and isinstance(hit.ref, StatuteRef) and hit.ref.article):
        return gate
    below = listed(searcher.implementing(hit.source_id, hit.ref.article, as_of))[:_MOST_IMPLEMENTING]
    if not below:
        return gate
    gate, _ = gate.search(f"{hit.ref}의 위임을 받은 조문", [replace(each, score=None) for each in below])
    return _read(gate, gate.owed, corpus, as_of)
