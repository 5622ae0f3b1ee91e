"""The light path: a plain look-up is answered from the sources that it names, and the other hits are read afterwards."""

from datetime import date

from msgspec.structs import replace

from wonjang.agent.context import Context
from wonjang.agent.draft import Draft
from wonjang.agent.gathering import follow, referring
from wonjang.agent.output_guard import authority_of
from wonjang.agent.tools import LegalTools, gate_policy
from wonjang.citations.forms import StatuteCitation
from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.corpus.search.hits import CITED
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Claim, Entry
from wonjang.evidence.sources import Passage
from wonjang.law.refs import WHOLE
from wonjang.policy.risk import Risk

MOST_CITED = 3
_NOTWITHSTANDING = ("에도 불구하고", "에 불구하고", "의 규정에 불구하고", "의 규정에도 불구하고")


def look_up(query: str, as_of: date, risk: Risk, context: Context) -> Gate:
    """Reads in full what the query cites. The other hits stay owed, unless there is nothing to answer from.

    So do the articles that refer to a cited one, since any of them may set it aside.
    """
    tools = LegalTools(context.corpus, context.searcher, as_of)
    gate, _ = tools.search(Gate(replace(gate_policy(risk), blocking=False, read_tokens=None)), query)
    for hit in context.searcher.search(query, as_of=as_of, kind="statute", k=MOST_CITED):
        kin = referring(hit, as_of, context.searcher) if hit.score == CITED else []
        if own := [each for each in kin if each.source_id == hit.source_id]:
            gate = follow(gate, hit, own)
    gate, _ = tools.force_reads(gate, tuple(found.hit for found in gate.found.values() if found.hit.score == CITED))
    return gate if gate.ledger.active else tools.force_reads(gate)[0]


def quote_looked_up(query: str, gate: Gate, names: LawNames) -> Draft:
    """The cited places in full, then any passage that was read and sets one of those articles aside."""
    places = [citation for citation in read_citations(query, names) if isinstance(citation, StatuteCitation)]
    wanted = [entry for entry in gate.ledger.active if gate.found[entry.source.id].hit.score == CITED]
    refs = {entry.source.ref for entry in wanted}
    chosen = [(entry, passage) for entry in wanted for passage in _cited_passages(entry, places)]
    chosen += [
        (entry, passage)
        for entry in gate.ledger.active
        for passage in entry.citable
        if entry.source.ref not in refs and _sets_aside(passage, entry, refs, names)
    ]
    barred = (
        f"{entry.source.ref}: 일부를 싣지 않았습니다. {passage.caveat}"
        for entry in wanted
        for passage in entry.source.passages
        if passage.caveat and entry.source.identity.get("kind") == "decision"  # an article's own warning says it
    )
    claims = (Claim(passage.text, (entry.id,), passage.text) for entry, passage in chosen)
    return Draft(tuple(claims), tuple(dict.fromkeys(barred)))


def _cited_passages(entry: Entry, places: list[StatuteCitation]) -> tuple[Passage, ...]:
    """The whole article where the place is not in it: the note on the question then says so."""
    spelled = [
        f"{entry.source.ref} {place.pinpoint} " if place.pinpoint != WHOLE else ""
        for place in places
        if place.article and entry.source.ref.endswith(f" {place.article.spell('조')}")
    ]
    return tuple(passage for passage in entry.citable if f"{passage.ref} ".startswith(tuple(spelled))) or entry.citable


def _sets_aside(passage: Passage, entry: Entry, refs: set[str], names: LawNames) -> bool:
    for citation in read_citations(passage.text, names) if "불구하고" in passage.text else ():
        if isinstance(citation, StatuteCitation) and passage.text.startswith(_NOTWITHSTANDING, citation.span[1]):
            own = replace(citation, law=citation.law if citation.written_law else entry.source.identity.get("law"))
            if authority_of(own) in refs:
                return True
    return False
