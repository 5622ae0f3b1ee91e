"""Where a statement came from, if not from the place cited: another 항, an earlier text, a dissent, another source."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import structs

from wonjang.checking import support_findings as say
from wonjang.checking.found import Found, FoundArticle, FoundDecision
from wonjang.checking.report import Finding
from wonjang.checking.sources import found_at, source_id
from wonjang.checking.support_grounds import GroundsReader
from wonjang.checking.support_weights import load_score
from wonjang.corpus.store import Corpus
from wonjang.grounding.alignment import Alignment
from wonjang.grounding.atoms import article_claims
from wonjang.grounding.grounds import Grounds, Objection
from wonjang.grounding.quantity_rule import compare_figures
from wonjang.grounding.straying import applies_it, density, strayed
from wonjang.grounding.weighing import LEAST_FIT, LONGEST_RESTATEMENT, Weigher, Weighing
from wonjang.law.refs import WHOLE, StatuteRef

if TYPE_CHECKING:
    from wonjang.corpus.search.searcher import Searcher

WEAK_FIT = 0.65  # a source that fits better than this is not about something else
_GOOD_FIT, _NEXT_DOOR, _CLEAR_LEAD, _COPY = 0.7, 0.8, 0.3, 0.5
_NEIGHBOURS, _ARTICLES, _CASES = 4, 5, 10
_LONGEST_QUERY, _LEAST_TERMS = 300, 4


class Elsewhere:
    def __init__(
        self, corpus: Corpus, grounds: GroundsReader, weigher: Weigher, get_searcher: Callable[[], "Searcher"]
    ) -> None:
        self._corpus, self._grounds, self._weigher, self._get_searcher = corpus, grounds, weigher, get_searcher

    def other_place(self, own: Weighing, found: FoundArticle, as_of: date, *, firm: bool) -> Finding | None:
        """The right article, with the wrong 항 or 호."""
        place = found.ref.pinpoint
        if place == WHOLE or (own.supported and own.fit > 1 - _CLEAR_LEAD / 2):
            return None
        others = tuple(claim for claim in article_claims(found.article) if not place.contains(claim.pinpoint))
        rest = self._align(own, Grounds(others, heading=own.alignment.grounds.heading))
        if not others or rest.passage_fit < _GOOD_FIT:
            return None
        lead = max(rest.passage_fit - own.fit, rest.copied - own.alignment.copied)
        # A place that builds on another is rightly cited for what the two say together.
        builds_on_it = rest.closest[0] in own.alignment.cited_text and own.fit >= LEAST_FIT
        if lead < _CLEAR_LEAD / 2 or (builds_on_it and own.supported):
            return None
        better = structs.replace(found.ref, pinpoint=next(c.pinpoint for c in others if c.text == rest.closest[0]))
        there = self._weigher.weigh(self._align(own, self._grounds.of(structs.replace(found, ref=better), as_of)))
        refuted = any(objection.firm for objection in own.objections)
        clear = refuted or (lead >= _CLEAR_LEAD and not builds_on_it)
        firm = firm and not re.search(rf"{place}(?: 각 호)?에 따라", there.passage.replace("항제", "항 제"))
        if not there.supported and (refuted or (there.score <= own.score and not clear)):
            return None
        return say.wrong_place(found.ref, better, there.passage, firm=firm and clear and there.supported)

    def earlier_figure(self, own: Weighing, objection: Objection, found: FoundArticle, as_of: date) -> Finding | None:
        """A figure that was right until an amendment."""
        if objection.written in own.alignment.cited_text:
            return None
        history = [each for each in self._corpus.history(found.law, found.article.number) if each.starts <= as_of]
        for earlier, amended in reversed(list(pairwise(history))):
            if earlier.article and earlier.article != found.article:
                claims = tuple(c for c in article_claims(earlier.article) if found.ref.pinpoint.contains(c.pinpoint))
                then = self._align(own, Grounds(claims, heading=own.alignment.grounds.heading))
                figures = compare_figures(then) if claims and then.fit >= LEAST_FIT else None
                if (
                    figures
                    and figures.confirmed
                    and all(each.written != objection.written for each in figures.objections)
                ):
                    return say.outdated(objection, amended)
        return None

    def minority(self, own: Weighing, found: FoundDecision, wording: str) -> tuple[Weighing, str] | None:
        """The statement against a minority opinion, with the kind of that opinion, if it is closer than the court's."""
        grounds = self._grounds.minorities(found.decision)
        if not grounds.cited:
            return None
        if own.score == 1 or (alignment := self._align(own, grounds)).passage_fit < _GOOD_FIT:
            return None
        theirs = self._weigher.weigh(alignment, wording)
        closer = theirs.alignment.copied > own.alignment.copied + 0.05 or (theirs.supported and not own.supported)
        if not closer:
            return None
        return theirs, next(claim.minority or "" for claim in grounds.cited if claim.text == theirs.passage)

    def other_subject(self, own: Weighing, found: Found, as_of: date) -> Finding | None:
        """A fault if the source is about something else. Search is slow, so it is asked only where it could decide."""
        remark = sum(term.legal for term in own.alignment.terms) < _LEAST_TERMS
        reasoning = len(own.alignment.statement) > LONGEST_RESTATEMENT
        if own.fit >= WEAK_FIT or remark or reasoning or compare_figures(own.alignment).confirmed:
            return None
        first_look, second_look = load_score("suspect"), load_score("off_point")
        statement = own.alignment.statement
        rivals = self.rivals(statement, found, as_of, search=False)
        next_door = rivals and rivals[0][1].passage_fit >= _NEXT_DOOR
        if not next_door and first_look.probability(strayed(own.alignment, None)) >= first_look.enough:
            rivals = self.rivals(statement, found, as_of, search=True)
        if not rivals or second_look.probability(strayed(own.alignment, rivals[0][1])) < second_look.enough:
            return None
        better, alignment = rivals[0]
        if applies_it(own.alignment) and alignment.copied < _COPY:
            return None
        if alignment.passage_fit >= WEAK_FIT:
            return say.off_point(found, own.passage, _ref_of(better), alignment.closest[0])
        return say.off_point(found, own.passage)

    def rivals(self, statement: str, found: Found, as_of: date, *, search: bool) -> list[tuple[Found, Alignment]]:
        """Other sources, the best fitting first. None for a case that courts cite for such a sentence."""
        others = [*self._neighbours(found, as_of), *(self._hits(statement, found, as_of) if search else ())]
        if others and isinstance(found, FoundDecision):
            citing = self._corpus.graph.cited_by(found.decision.ref)
            if any(isinstance(other, FoundDecision) and other.decision.id in citing for other in others):
                return []
        aligned = (
            (other, self._weigher.align(statement, grounds))
            for other in others
            if _ref_of(other) != _ref_of(found) and (grounds := self._grounds.of(other, as_of)).cited
        )
        return sorted(aligned, key=lambda rival: -density(rival[1]))

    def _neighbours(self, found: Found, as_of: date) -> Iterator[Found]:
        if isinstance(found, FoundArticle):
            numbers = self._corpus.article_numbers(found.law)
            at = numbers.index(found.article.number) if found.article.number in numbers else 0
            near = numbers[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
            ids = (source_id(StatuteRef(found.ref.law, number), found.law.id) for number in near)
            yield from filter(None, (found_at(self._corpus, each, as_of) for each in ids))

    def _hits(self, statement: str, found: Found, as_of: date) -> Iterator[Found]:
        """Sources of the same kind, less those that were overruled or struck down."""
        search, query = self._get_searcher().search, statement[-_LONGEST_QUERY:]
        if isinstance(found, FoundArticle):
            hits = search(f"{found.ref.law} {query}", as_of=as_of, kind="statute", k=_ARTICLES)
        else:
            hits = search(query, as_of=as_of, kind="decision", k=_CASES)
        sources = (found_at(self._corpus, source_id(hit.ref, hit.source_id), as_of) for hit in hits if not hit.warning)
        return filter(None, sources)

    def _align(self, own: Weighing, grounds: Grounds) -> Alignment:
        return self._weigher.align(own.alignment.statement, grounds)


def _ref_of(found: Found) -> str:
    return str(found.ref.authority if isinstance(found, FoundArticle) else found.decision.ref)
