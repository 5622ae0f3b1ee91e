"""Whether the sources say what a text attributes to them."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from wonjang.checking.codes import Code
from wonjang.checking.found import Found, FoundArticle
from wonjang.checking.report import Finding, Scope
from wonjang.citations.forms import Citation, Span
from wonjang.grounding.atoms import article_claims, decision_claims
from wonjang.grounding.attribution import Role, attribute, plain
from wonjang.grounding.judge import Judge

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
        self._corpus = corpus

    def check(
        self, text: str, citations: Sequence[Citation], found: Sequence[Found | None], as_of: date
    ) -> list[Support]:
        """One result for each citation. `found` holds the source of each, or None where there is none to read."""
        results = []
        for attribution, source in zip(attribute(text, citations), found, strict=True):
            if attribution.role is Role.MENTION:
                results.append(Support(Scope.EXISTENCE))
            else:
                support = (
                    self.check_statement(attribution.statement, [source], as_of) if source else Support(Scope.SUPPORT)
                )
                results.append(structs.replace(support, statement=attribution.span))
        return results

    def check_statement(self, statement: str, sources: Sequence[Found], as_of: date) -> Support:
        """A statement of law that has no citation in it, against its sources taken together."""
        words = "".join(plain(statement).split()).rstrip(".")
        for source in sources:
            claims = (
                article_claims(source.article) if isinstance(source, FoundArticle) else decision_claims(source.decision)
            )
            for claim in claims:
                if words == "".join(plain(claim.text).split()).rstrip("."):
                    return Support(Scope.SUPPORT, passage=claim.text, score=1.0)
        finding = Finding.of(Code.SUPPORT_NOT_ESTABLISHED, "원문이 이 문장을 뒷받침하는지 확인하지 못했습니다.")
        return Support(Scope.SUPPORT, (finding,))
