"""Whether the sources say what a text attributes to them."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from wonjang.checking.found import Found
from wonjang.checking.report import Finding, Scope
from wonjang.checking.support_findings import not_established, objection_finding
from wonjang.checking.support_grounds import GroundsReader, joined
from wonjang.checking.support_weights import load_score, load_vocabulary
from wonjang.citations.forms import Citation, Span
from wonjang.grounding.attribution import Role, attribute, plain
from wonjang.grounding.judge import Judge
from wonjang.grounding.weighing import Weigher

if TYPE_CHECKING:
    from wonjang.corpus.search.searcher import Searcher
    from wonjang.corpus.store import Corpus


class Support(Struct, frozen=True):
    """The statement is supported when no finding is graver than a note."""

    scope: Scope
    findings: tuple[Finding, ...] = ()
    statement: Span | None = None
    passage: str | None = None
    score: float | None = None


class SupportChecker:
    def __init__(self, corpus: "Corpus", get_searcher: Callable[[], "Searcher"], judges: Sequence[Judge] = ()) -> None:
        self._grounds = GroundsReader(corpus)
        self._weigher = Weigher(load_vocabulary(), load_score("support"))

    def check(
        self, text: str, citations: Sequence[Citation], found: Sequence[Found | None], as_of: date
    ) -> list[Support]:
        """One result for each citation. `found` holds the source of each, or None where there is none to read."""
        results = []
        for said, source in zip(attribute(text, citations), found, strict=True):
            if said.role is Role.MENTION:
                results.append(Support(Scope.EXISTENCE))
            else:
                firm = said.role is Role.LAW and len(said.cited) == 1
                support = (
                    self._weigh(said.statement, said.wording, [source], as_of, firm)
                    if source
                    else Support(Scope.SUPPORT)
                )
                results.append(structs.replace(support, statement=said.span))
        return results

    def check_statement(self, statement: str, sources: Sequence[Found], as_of: date) -> Support:
        """A statement of law that has no citation in it, against its sources taken together."""
        return self._weigh(plain(statement), plain(statement), sources, as_of, True)

    def _weigh(self, statement: str, wording: str, sources: Sequence[Found], as_of: date, firm: bool) -> Support:
        grounds = joined([self._grounds.of(source, as_of) for source in sources], whole=True)
        if not grounds.cited:
            return Support(Scope.SUPPORT, (not_established(None),))
        weighing = self._weigher.weigh(self._weigher.align(statement, grounds), wording)
        findings = tuple(objection_finding(each, firm=firm and each.firm) for each in weighing.objections)
        if not findings and not weighing.supported:
            findings = (not_established(weighing.passages[0]),)
        return Support(Scope.SUPPORT, findings, passage=weighing.passages[0], score=round(weighing.score, 3))
