"""Gathers evidence with no model: searches, reads what the gate asks for, and follows a rule to its decree and penalty."""

import re
from collections.abc import Iterable, Sequence
from datetime import date

from msgspec.structs import replace

from wonjang.agent.paragraphs import ASKS_PENALTY, DELEGATES, GIVES_HEADCOUNT, PENALTY, sought_by
from wonjang.checking.sources import read_source, source_id
from wonjang.corpus.search.hits import RELEVANT, SearchHit
from wonjang.corpus.search.searcher import Searcher
from wonjang.corpus.store import Corpus
from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.sources import Hit
from wonjang.law.refs import StatuteRef

MOST_DECISIONS = 3
_USUAL_POLICY = GatePolicy()
_LEADERS, _MOST_IMPLEMENTING, _MOST_FOLLOWED = 2, 3, 6
_PUNISHES = re.compile("벌칙|과태료")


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
    for hit in statutes[: _LEADERS + bool(sought_by(question))]:
        entry = gate.ledger.of_source(source_id(hit.ref, hit.source_id))
        text, related = (entry.source.text, referring(hit, as_of, searcher)) if entry else ("", [])
        following = _implementing(question, hit, related, searcher) if DELEGATES.search(text) else []
        if ASKS_PENALTY.search(question) and not PENALTY.search(text):
            following += [each for each in related if each.source_id == hit.source_id and _PUNISHES.search(each.title)]
        if entry and hit is statutes[0] and GIVES_HEADCOUNT.search(question):
            scope = searcher.search(f"{entry.source.identity['law']} 적용 범위", as_of=as_of, kind="statute", k=1)
            following[:0] = [each for each in scope if each.source_id == hit.source_id]
        if following:
            gate = _read_owed(follow(gate, hit, following[:_MOST_FOLLOWED]), corpus, as_of)
    return gate


def follow(gate: Gate, hit: SearchHit, related: Sequence[SearchHit]) -> Gate:
    """Lists articles that refer to a hit. They have no score, and each is owed a reading."""
    widened = replace(gate, policy=replace(gate.policy, reads=len(related)))
    widened, _ = widened.search(f"{hit.ref} 관련 조문", [replace(each, score=None) for each in listed(related)])
    return replace(widened, policy=gate.policy)


def referring(hit: SearchHit, as_of: date, searcher: Searcher) -> list[SearchHit]:
    if isinstance(hit.ref, StatuteRef) and hit.ref.article:
        return searcher.referring(hit.source_id, hit.ref.article, as_of)
    return []


def _implementing(question: str, hit: SearchHit, related: Sequence[SearchHit], searcher: Searcher) -> list[SearchHit]:
    """The articles below the act whose titles are nearest to the question and to the title of the article above."""
    below = [each for each in related if each.source_id != hit.source_id]
    nearness = searcher.nearness(f"{hit.title} {question}", [each.title for each in below])
    return [each for _, each in sorted(zip(nearness, below, strict=True), key=lambda pair: -pair[0])][
        :_MOST_IMPLEMENTING
    ]


def _read_owed(gate: Gate, corpus: Corpus, as_of: date) -> Gate:
    for hit in gate.owed:
        source = read_source(corpus, hit.id, as_of)
        gate, _ = gate.read(source) if source else gate.exclude(hit.id, "본문이 자료에 없습니다.")
    return gate
