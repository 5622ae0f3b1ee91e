"""The output guard: the rules that a drafter's own words must keep, whatever the law says."""

import re
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wonjang.agent.draft import Draft
from wonjang.agent.intake import visible
from wonjang.citations.appeals import read_appeals
from wonjang.citations.forms import Citation
from wonjang.citations.names import LawNames
from wonjang.citations.reader import read_citations
from wonjang.citations.sentences import sentence_spans
from wonjang.errors import LimitError
from wonjang.evidence.ledger import Claim, Ledger
from wonjang.evidence.review import Assessment, Flaw, Verifier
from wonjang.evidence.sources import Source
from wonjang.evidence.wording import bigrams, share_found, squeeze

if TYPE_CHECKING:
    from wonjang.checking.checker import Checker

MOST_CLAIMS = 60
LONGEST_CLAIM = 20_000  # characters; a passage of a tax act can run to thousands
LONGEST_TOPIC = 80
MOST_TOPICS = 5
LEAST_SHARED = 0.25  # of a sentence's wording. With less in its sources, naming them is no evidence at all.
LEAST_SHARED_EACH = 0.4  # the same for each sentence of several, since one could ride on another's support

_ENTRY_MARKS = re.compile(r"\s*[\[(](?:근거:? ?)?E\d+(?:, ?E\d+)*[\])]")
# What only code may print (a footnote, a link), and ways to reach someone, which is what planted text wants.
_NOT_THE_DRAFTERS = re.compile(
    r"\[\s*\d+\s*\]|://|www\.|[A-Za-z0-9-]\.[A-Za-z]{2,}|[@＠]|\d{2,6}-\d{3,6}(?:-\d{2,8})?|\d{9,}|<[A-Za-z/!]"
)
_SENTENCE = re.compile(r"(?:[다요라]|시오)[.!]|(?:니다|[한된이있없]다|[세어아해]요|시오|[하해]라)(?![가-힣])")
# Not a question or a fragment, and not struck through. A bracket after it may only cite.
_STATEMENT = re.compile(r"(?!.*~~).*(?:[다함음임됨]|(?<![까나가])요)[.!*’”'\"]*(?: ?\([^()]*\d[^()]*\))?[.!]?")
_ADMITS_A_GAP = re.compile(
    r"(?:(?:확인하지|찾지) 못했|(?:알|확인할) 수 없|확인되지 않았)습니다\.?\Z|확인이 필요합니다\.?\Z"
)


def guard_output(draft: Draft, names: LawNames) -> Draft:
    """Puts a draft that code did not write into one plain form, and keeps only those notes that assert nothing."""
    if len(draft.claims) > MOST_CLAIMS or any(
        len(claim.text) + len(claim.quote) > 2 * LONGEST_CLAIM for claim in draft.claims
    ):
        raise LimitError(f"초안은 {MOST_CLAIMS}문장, 한 문장은 {LONGEST_CLAIM:,}자까지 받습니다.")
    claims = (replace(claim, text=_ENTRY_MARKS.sub("", one_line(claim.text))) for claim in draft.claims)
    topics = (topic for note in draft.unverified if (topic := as_topic(note, names)))
    rating = draft.self_rating if draft.self_rating is None or 0 <= draft.self_rating <= 1 else 0.0
    return Draft(tuple(dict.fromkeys(claims)), tuple(dict.fromkeys(topics))[:MOST_TOPICS], rating)


def as_topic(words: str, names: LawNames) -> str | None:
    """A heading or a note is never verified, so it may only name a subject: no citation, statement or address."""
    topic = one_line(words)
    if not 0 < len(topic) <= LONGEST_TOPIC or _NOT_THE_DRAFTERS.search(topic) or read_citations(topic, names):
        return None
    return None if _SENTENCE.search(_ADMITS_A_GAP.sub("", topic)) else topic


def authority_of(citation: Citation) -> str | None:
    """The article or the decision that is cited, as a ledger entry spells it."""
    return str(citation.ref.authority) if citation.ref else None


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def verifier(checker: "Checker", names: LawNames, ledger: Ledger, as_of: date) -> Verifier:
    """The checker's verdict, with this guard's rules on top. Those can only add flaws."""

    def verify(claim: Claim) -> Assessment:
        if not any(map(str.isalnum, claim.text)):
            return Assessment(False, (Flaw("empty", "빈 문장입니다."),))
        checked = checker.check_claim(claim, ledger, as_of)
        flaws = tuple(_flaws(claim, checked, ledger, names))
        if flaws:
            return Assessment(False, (*checked.flaws, *flaws))
        return Assessment(False) if checked.supported and _says_more(claim, ledger) else checked

    return verify


def _says_more(claim: Claim, ledger: Ledger) -> bool:
    """Support is weighed on the words as a whole, so it vouches only for plain statements that each follow the source."""
    passages = [passage.text for source in ledger.cited(claim) for passage in source.entry.citable]
    if squeeze(claim.text) in map(squeeze, passages):
        return False
    sentences, read = [claim.text[start:end] for start, end in sentence_spans(claim.text)], " ".join(passages)
    strays = len(sentences) > 1 and any(share_found(bigrams(one), read) < LEAST_SHARED_EACH for one in sentences)
    return strays or not all(map(_STATEMENT.fullmatch, sentences))


def _flaws(claim: Claim, checked: Assessment, ledger: Ledger, names: LawNames) -> Iterator[Flaw]:
    cited = ledger.cited(claim)
    if any(source.passage and squeeze(source.passage.text) == squeeze(claim.text) for source in cited):
        return
    read = " ".join(passage.text for source in cited for passage in source.entry.citable)
    if any(mark[0] not in read for mark in _NOT_THE_DRAFTERS.finditer(claim.text)):
        yield Flaw("foreign_mark", "원문에 없는 링크, 연락처 또는 각주 표시가 문장에 들어 있습니다.")
    # A source that is in the ledger, or that the passage merely mentions, is still not this sentence's source.
    refs = {ref for source in cited for ref in _spellings(source.entry.source)}
    typed = (authority_of(citation) for citation in read_citations(claim.text, names))
    if not checked.flaws and any(ref and ref not in refs for ref in typed):
        yield Flaw("outside_evidence", "근거로 달지 않은 출처를 문장에 적었습니다.")
    # An appeal to case law is answered by the citations that code is about to print after the sentence.
    rendered = f"{claim.text} ({', '.join(source.citation for source in cited)})"
    if read_appeals(rendered, read_citations(rendered, names)):
        yield Flaw("uncited_appeal", "인용하지 않은 판례나 법령을 근거로 내세웠습니다.")
    if not checked.supported and share_found(bigrams(claim.text), read) < LEAST_SHARED:
        yield Flaw("no_evidence", "인용한 자료와 관계없는 문장입니다.")


def _spellings(source: Source) -> list[str]:
    merged = source.identity["merged"].split(", ") if "merged" in source.identity else []
    return [source.ref, *(f"{source.identity['court']} {number}" for number in merged)]
