"""Finds the earlier decisions that one decision overrules, or reverses on appeal."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from wonjang.citations.forms import DecisionCitation
from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.grounding.atoms import decision_claims, reasoning_claims
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, CaseNumber, DecisionRef

# The court's own act, ending its sentence. A dissent can only say that a case "should be" changed (변경되어야 한다).
_OVERRULES = re.compile(r"(?:변경|폐기) ?(?:하기로 ?(?:한다|하며|하고|하는 ?바)|한다|하는 ?바이다)(?![고는며])")
# What tells a change of precedent from an order that changes the judgment below.
_OF_A_VIEW = re.compile(r"견해|배치|저촉|어긋|상반|달리|취지|판시|판례|종전|의견")
# A mark after one entry of 참조판례: (변경), (공1992, 2274, 변경), [폐기], (일부폐기), : 본판결로 변경.
_MARK = re.compile(r"(?:[(\[,]\s*(?:판례|일부)?\s*(?:변경|폐기)\s*[)\]]|본\s*(?:판결|결정)으?로\s*(?:변경|폐기))")
# A heading in 참조판례 under which every entry is overruled: [본판결에 의하여 변경된 판결].
_MARKED_LIST = re.compile(r"(?:변경|폐기)된\s*(?:판결|결정|판례)")
# A bracket that cites in support, inside the sentence that overrules.
_SEE_ALSO = re.compile(r"\([^()]*참조\s*[,)]")
# The heading of a Supreme Court opinion names the decision below, and its 주문 follows.
_BELOW = re.compile(r"【\s*원\s*심\s*(?:판\s*결|결\s*정)\s*】([^【]*)")
_ORDER = re.compile(r"【\s*주\s*문\s*】([^【]*)")
_QUASHES = re.compile(r"파기\s?(?:한다|하고|하여)")


class Overruled(Struct, frozen=True):
    ref: DecisionRef
    passage: str


def find_overruled(decision: Decision, names: LawNames) -> list[Overruled]:
    """Only the two highest courts overrule, and each only its own earlier decisions."""
    if decision.court not in (SUPREME_COURT, CONSTITUTIONAL_COURT):
        return []
    sentences = _overruling_sentences(decision)
    passages: dict[CaseNumber, str] = {}
    for sentence in sentences:
        *_, verb = _OVERRULES.finditer(sentence)
        for citation in _own_cases(_SEE_ALSO.sub("", sentence[: verb.start()]), decision, names):
            passages.setdefault(citation.numbers[0], sentence)
    for citation, entry in _marked_entries(decision, names):
        # The opinion often overrules "those and the like", and leaves the full list to the headnote.
        passages.setdefault(citation.numbers[0], sentences[0] if len(sentences) == 1 else f"참조판례: {entry}")
    return [Overruled(DecisionRef(decision.court, number), passage) for number, passage in passages.items()]


def find_reversed(decision: Decision, names: LawNames) -> list[Overruled]:
    """With several decisions below, the 주문 would have to be read for which of them fell, so none is marked."""
    below = _BELOW.search(decision.opinion) if decision.court == SUPREME_COURT else None
    order = _ORDER.search(decision.opinion, below.end()) if below else None
    if not (below and order and _QUASHES.search(order[1])):
        return []
    refs = [citation.ref for citation in read_citations(below[1], names)]
    if len(refs) != 1 or not isinstance(refs[0], DecisionRef) or refs[0].court == SUPREME_COURT:
        return []
    return [Overruled(refs[0], " ".join(order[1].split()))]


def _overruling_sentences(decision: Decision) -> list[str]:
    claims = [
        *(reasoning_claims(decision) if _may_overrule(decision.opinion) else ()),
        *(decision_claims(decision) if _may_overrule(decision.holdings) else ()),
    ]
    return [
        claim.text
        for claim in claims
        if claim.minority is None and _OVERRULES.search(claim.text) and _OF_A_VIEW.search(claim.text)
    ]


def _may_overrule(text: str) -> bool:
    """Splitting an opinion into sentences is slow, and few opinions need it."""
    return any(_OF_A_VIEW.search(text, max(0, verb.start() - 400), verb.start()) for verb in _OVERRULES.finditer(text))


def _marked_entries(decision: Decision, names: LawNames) -> Iterator[tuple[DecisionCitation, str]]:
    text = decision.cited_cases
    if "변경" not in text and "폐기" not in text:
        return
    heading = _MARKED_LIST.search(text)
    cited = [citation for citation in read_citations(text, names) if isinstance(citation, DecisionCitation)]
    starts = [*(citation.span[0] for citation in cited), len(text)]
    for citation, (start, end) in zip(cited, pairwise(starts), strict=True):
        mark = _MARK.search(text, start, end)
        if not _is_own_earlier(citation, decision):
            continue
        if mark:
            yield citation, " ".join(text[start : mark.end()].split())
        elif heading and heading.end() <= start:
            yield citation, f"{heading[0]} {' '.join(text[slice(*citation.span)].split())}"


def _own_cases(text: str, decision: Decision, names: LawNames) -> list[DecisionCitation]:
    return [
        citation
        for citation in read_citations(text, names)
        if isinstance(citation, DecisionCitation) and _is_own_earlier(citation, decision)
    ]


def _is_own_earlier(citation: DecisionCitation, decision: Decision) -> bool:
    return citation.court in (None, decision.court) and citation.numbers[0] not in decision.numbers
