"""The drafter that needs no model: it chooses the passages that answer the question, and quotes them whole."""

from datetime import date

from wonjang.agent.draft import Draft
from wonjang.corpus.search.searcher import Searcher
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Claim

MOST_ARTICLES = 3


def quote(question: str, as_of: date, gate: Gate, searcher: Searcher) -> Draft:
    claims = []
    for entry in gate.ledger.active[:MOST_ARTICLES]:
        nearness = searcher.nearness(question, [passage.text for passage in entry.citable])
        passage = entry.citable[nearness.index(max(nearness))]
        claims.append(Claim(passage.text, (entry.id,), passage.text))
    return Draft(tuple(claims))
