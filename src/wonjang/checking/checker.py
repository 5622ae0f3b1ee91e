"""The one verifier: citations, then sources, then claims."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from wonjang.checking.codes import Code
from wonjang.checking.decisions import look_up_decision
from wonjang.checking.editions import impossible_bracket
from wonjang.checking.interpretations import look_up_interpretation
from wonjang.checking.law_names import as_guess
from wonjang.checking.lookup import Lookup, is_outdated
from wonjang.checking.mentions import as_mentioned
from wonjang.checking.report import CheckedCitation, Finding, Report, Scope, Status, Uncited, status_of, verdict_of
from wonjang.checking.statutes import look_up_statute
from wonjang.citations.appeals import read_appeals
from wonjang.citations.forms import Basis, Citation, DecisionCitation, OtherCitation, OtherKind, StatuteCitation
from wonjang.citations.reader import read_citations
from wonjang.corpus.store import Corpus
from wonjang.documents.limits import require_length
from wonjang.law.dates import spell_date, today_in_korea

if TYPE_CHECKING:
    from wonjang.checking.support import Support, SupportChecker
    from wonjang.corpus.search.searcher import Searcher
    from wonjang.evidence.ledger import Claim, Ledger
    from wonjang.evidence.review import Assessment
    from wonjang.grounding.judge import Judge

_OTHERS = {
    OtherKind.INCOMPLETE: Finding.of(Code.CITATION_INCOMPLETE, "번호가 가려져 있거나 빠져 있어 확인할 수 없습니다."),
    OtherKind.UNREADABLE: Finding.of(
        Code.CITATION_INCOMPLETE,
        "조문 번호를 하나로 읽을 수 없습니다. ‘제3조의5’나 ‘제3조부터 제5조까지’처럼 적으십시오.",
    ),
    OtherKind.DIVISION: Finding.of(Code.CITATION_INCOMPLETE, "편ㆍ장ㆍ절은 확인하지 않습니다. 조문 번호를 적으십시오."),
    OtherKind.RULING: Finding.of(Code.OUTSIDE_CORPUS, "행정기관의 해석이나 결정은 자료에 없어 확인하지 못했습니다."),
    OtherKind.ADMINISTRATIVE_RULE: Finding.of(Code.OUTSIDE_CORPUS, "행정규칙은 자료에 없어 확인하지 못했습니다."),
    OtherKind.FOREIGN: Finding.of(Code.OUTSIDE_CORPUS, "외국의 법령이나 판례는 자료에 없어 확인하지 못했습니다."),
}


class Checker:
    """Threads may share one. The searcher is opened only when a claim needs a better source."""

    def __init__(self, corpus: Corpus, get_searcher: Callable[[], "Searcher"], judges: Sequence["Judge"] = ()) -> None:
        self.corpus, self.get_searcher, self._judges = corpus, get_searcher, judges

    @cached_property
    def support(self) -> "SupportChecker":
        from wonjang.checking.support import SupportChecker

        return SupportChecker(self.corpus, self.get_searcher, self._judges)

    def check(self, text: str, as_of: date, *, support: bool = True) -> Report:
        """Without `support`, only existence and fields are checked, and the report says so."""
        require_length(len(text))
        citations = read_citations(text, self.corpus.names)
        lookups = self.look_up(citations, as_of)
        supports: Sequence[Support | None] = [None] * len(citations)
        if support and citations:
            supports = self.support.check(text, citations, [lookup.found for lookup in lookups], as_of)
        checked = tuple(_checked(text, *each) for each in zip(citations, lookups, supports, strict=True))
        uncited = tuple(Uncited(span, text[slice(*span)]) for span in read_appeals(text, citations))
        warnings = self._warnings(as_of, support=support)
        verdict = verdict_of(checked, uncited, warnings)
        return Report(verdict, as_of, self.corpus.date, self.corpus.sample, checked, uncited, warnings)

    def check_claim(self, claim: "Claim", ledger: "Ledger", as_of: date) -> "Assessment":
        """The verifier of `evidence.review`, for a claim that names entries of the ledger."""
        from wonjang.checking.claims import assess_claim

        return assess_claim(self, claim, ledger, as_of)

    def look_up(self, citations: Sequence[Citation], as_of: date) -> list[Lookup]:
        """A citation that a text repeats is looked up once."""
        today = today_in_korea()
        keys = [replace(citation, span=(0, 0)) for citation in citations]
        known = {key: self._look_up(key, as_of, today) for key in dict.fromkeys(keys)}
        return [known[key] for key in keys]

    def _look_up(self, citation: Citation, as_of: date, today: date) -> Lookup:
        match citation:
            case StatuteCitation():
                if impossible := impossible_bracket(citation, today):
                    return Lookup(citation.ref, (impossible,))
                return look_up_statute(self.corpus, citation, as_of)
            case DecisionCitation():
                return look_up_decision(self.corpus, citation, today)
            case OtherCitation():
                held = look_up_interpretation(self.corpus, citation.number) if citation.number else None
                return held or Lookup(None, (_OTHERS[citation.what],))
            case _:
                assert_never(citation)

    def _warnings(self, as_of: date, *, support: bool) -> tuple[Finding, ...]:
        warnings = []
        if is_outdated(self.corpus, as_of):
            message = (
                f"법령 자료는 {spell_date(self.corpus.date)} 기준입니다. 그 뒤 기준일까지의 개정은 반영되지 않았습니다."
            )
            warnings.append(Finding.of(Code.CORPUS_OUTDATED, message))
        if not support:
            message = "출처의 존재와 표시만 확인했습니다. 원문이 문장의 내용을 뒷받침하는지는 보지 않았습니다."
            warnings.append(Finding.of(Code.SUPPORT_SKIPPED, message))
        return tuple(warnings)


def _checked(text: str, citation: Citation, lookup: Lookup, support: "Support | None") -> CheckedCitation:
    findings = as_mentioned(text, citation.span, lookup.findings) if lookup.findings else ()
    scope = support.scope if support else Scope.EXISTENCE
    if support:
        findings += support.findings
    if isinstance(citation, StatuteCitation) and citation.basis is Basis.GUESSED and lookup.ref:
        supported = support is not None and scope is Scope.SUPPORT and status_of(support.findings) is Status.VERIFIED
        findings = as_guess(citation, findings, confirmed=supported or lookup.title_confirmed)
    return CheckedCitation(
        citation.span,
        text[slice(*citation.span)],
        str(lookup.ref) if lookup.ref else None,
        status_of(findings),
        scope,
        findings,
        identity=lookup.ref,
        sentence_part=citation.sentence_part if isinstance(citation, StatuteCitation) else None,
        merged_numbers=lookup.merged_numbers,
        source=lookup.source,
        statement=support.statement if support else None,
        passage=support.passage if support else None,
        support=support.score if support else None,
    )
