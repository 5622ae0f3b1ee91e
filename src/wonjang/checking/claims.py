"""Verifies one claim of a draft against the ledger entries that it names."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from msgspec.structs import replace

from wonjang.checking.codes import Code, Level
from wonjang.checking.found import Found, FoundArticle
from wonjang.checking.lookup import Lookup
from wonjang.checking.report import Finding, Status, status_of
from wonjang.checking.sources import found_at, id_of
from wonjang.citations.forms import Basis, Citation, StatuteCitation, is_of_the_day
from wonjang.citations.reader import read_citations
from wonjang.evidence.ledger import Cited, Claim, Ledger
from wonjang.evidence.review import Assessment, Flaw
from wonjang.evidence.wording import squeeze
from wonjang.grounding.atoms import article_claims
from wonjang.law.refs import WHOLE

if TYPE_CHECKING:
    from wonjang.checking.checker import Checker


def assess_claim(checker: "Checker", claim: Claim, ledger: Ledger, as_of: date) -> Assessment:
    cited = ledger.cited(claim)
    held = [(each, found_at(checker.corpus, each.entry.source.id, as_of)) for each in cited]
    sources = [_narrowed(found, each) for each, found in held if found]
    if not sources or len(sources) < len(cited):
        return Assessment(False, (Flaw("inactive_evidence", "기준일에 시행 중인 자료에서 찾을 수 없는 근거입니다."),))
    findings = [finding for source in sources for finding in _standing(checker, source, as_of)]
    flaws: list[Flaw] = []
    # A whole passage in the source's own words needs no weighing, and the citations in it are the source's.
    if not any(each.passage and squeeze(each.passage.text) == squeeze(claim.text) for each in cited):
        typed = _typed_citations(checker, claim.text, cited)
        for citation, lookup in zip(typed, checker.look_up(typed, as_of), strict=True):
            if flaw := _outside_ledger(claim.text, citation, lookup, ledger):
                flaws.append(flaw)
            else:
                findings += lookup.findings
        findings += checker.support.check_statement(claim.text, sources, as_of).findings
    flaws += (flaw_of(finding, claim.quote) for finding in findings if finding.level is Level.FAULT)
    return Assessment(not flaws and status_of(findings) is Status.VERIFIED, tuple(flaws))


def flaw_of(finding: Finding, quote: str) -> Flaw:
    """A flaw that gives both sides' words is corrected in place. A verb cannot be: the rest of the sentence hangs on it."""
    right = finding.source_says or ""
    is_verb = finding.code is Code.TERM_SWAPPED and re.search(rf"{re.escape(right)}(?:[하할한되될된]|[을를] 받)", quote)
    if is_verb or finding.code in (Code.POLARITY_REVERSED, Code.MODALITY_CHANGED):
        return Flaw(finding.code.value, finding.message)
    return Flaw(finding.code.value, finding.message, finding.written or "", right)


def _narrowed(found: Found, cited: Cited) -> Found:
    """The answer prints the place of the quoted passage, so that place is what must support the claim."""
    if not isinstance(found, FoundArticle) or cited.passage is None:
        return found
    places = (claim.pinpoint for claim in article_claims(found.article) if claim.text == cited.passage.text)
    return replace(found, ref=replace(found.ref, pinpoint=next(places, WHOLE)))


def _standing(checker: "Checker", source: Found, as_of: date) -> Iterator[Finding]:
    """Whatever `check` would say of the citation that the answer prints. The gate has barred overruled decisions."""
    if isinstance(source, FoundArticle) and source.article.number.number:
        ref = source.ref
        citation = StatuteCitation((0, 0), ref.law, ref.law, Basis.STATED, ref.article, ref.pinpoint)
        yield from checker.look_up([citation], as_of)[0].findings


def _typed_citations(checker: "Checker", text: str, cited: Sequence[Cited]) -> list[Citation]:
    """Those that are not the cited source's own words. A bare 제3조 is read as an article of the cited law."""
    citations = read_citations(text, checker.corpus.names)
    if not citations:
        return []
    own_words = [squeeze(passage.text) for each in cited for passage in each.entry.citable]
    law = next((each.entry.source.identity["law"] for each in cited if "law" in each.entry.source.identity), None)
    typed = []
    for citation in citations:
        if any(_occurs_whole(squeeze(text[slice(*citation.span)]), words) for words in own_words):
            continue
        unnamed = isinstance(citation, StatuteCitation) and citation.law is None and not citation.written_law
        typed.append(replace(citation, law=law) if unnamed else citation)
    return typed


def _occurs_whole(citation: str, words: str) -> bool:
    """제3조 does not occur in 제3조의2, nor 2020다1 in 2020다12."""
    return re.search(rf"{re.escape(citation)}(?!\d|의\d)", words) is not None


def _outside_ledger(text: str, citation: Citation, lookup: Lookup, ledger: Ledger) -> Flaw | None:
    entry = ledger.of_source(id_of(lookup.found)) if lookup.found else None
    if entry and entry.active and is_of_the_day(citation):
        return None
    written = text[slice(*citation.span)]
    return Flaw("outside_ledger", f"읽은 자료에 없는 출처를 문장에 적었습니다: {written}", written)
