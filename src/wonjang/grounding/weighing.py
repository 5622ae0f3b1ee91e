"""One statement against its grounds: the rules first, then the score, then any judges."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec import Struct, structs

from wonjang.errors import ModelError
from wonjang.grounding.alignment import Alignment
from wonjang.grounding.copy_rule import compare_copy
from wonjang.grounding.grounds import Flaw, Grounds, Objection
from wonjang.grounding.judge import Judge
from wonjang.grounding.mark_rule import compare_marks, signs
from wonjang.grounding.party_rule import compare_parties
from wonjang.grounding.phrases import Reading
from wonjang.grounding.quantity_rule import compare_figures
from wonjang.grounding.quotation_rule import compare_quotations
from wonjang.grounding.score import Logistic, log_odds_of, probability_of
from wonjang.grounding.signals import signals
from wonjang.grounding.stance_rule import compare_stances, turned_conditions, waived_conditions
from wonjang.grounding.term_rule import compare_terms
from wonjang.grounding.words import Vocabulary, letters

LEAST_FIT = 0.45  # below this, the score is 0 and no judge is asked
_LEAST_TERMS = 2
LONGEST_RESTATEMENT = 150  # characters. A longer sentence reasons from its source, unless it is a copy
_COPY = 0.8
_LISTS_EXCEPTIONS = re.compile(r"다만,[^.]*각 ?[호목]")
_REFUTED = 0.15  # a score so low that it settles a rule's doubt
_WORTH_ASKING = (0.05, 0.97)


class Weighing(Struct, frozen=True):
    """`fit` is the share of the statement that the closest passage has."""

    alignment: Alignment
    objections: tuple[Objection, ...]
    score: float
    supported: bool
    passage: str
    fit: float
    signals: dict[str, float] = {}
    cleared_by: str | None = None  # the judge without which it would not be supported
    failure: str | None = None  # why a judge gave no opinion


class Weigher:
    """Threads may share one."""

    def __init__(self, vocabulary: Vocabulary, support: Logistic) -> None:
        self.vocabulary, self._support = vocabulary, support
        self._read = lru_cache(20_000)(partial(Reading, vocabulary=vocabulary))

    def align(self, statement: str, grounds: Grounds) -> Alignment:
        return Alignment(statement, grounds, self.vocabulary, self._read)

    def weigh(self, alignment: Alignment, wording: str = "") -> Weighing:
        """`wording` is the statement with the citations that are part of it, as a quotation has them."""
        wording = wording or alignment.statement
        for passage in alignment.grounds.passages:
            alike = len(passage) < 2 * len(wording) < 3 * len(passage) and letters(wording) == letters(passage)
            if alike and signs(wording) == signs(passage):
                return Weighing(alignment, (), 1.0, True, passage, 1.0)
        figures = compare_figures(alignment)
        found = (*compare_quotations(wording, alignment), *figures.objections)
        shared = sum(alignment.credit(term, alignment.cited_text) > 0 for term in alignment.terms) + figures.confirmed
        if alignment.fit < LEAST_FIT or shared < _LEAST_TERMS:
            return Weighing(
                alignment, tuple(dict.fromkeys(found)), 0.0, False, alignment.closest[0], alignment.passage_fit
            )
        swaps, parties, stances = compare_terms(alignment), compare_parties(alignment), compare_stances(alignment)
        found += (
            *(swaps.objections or parties.objections),
            *(stances.objections or [*turned_conditions(alignment)] or waived_conditions(alignment)),
        )
        found = found or tuple(compare_marks(alignment)) or tuple(compare_copy(alignment))
        measured = signals(alignment, figures, swaps, parties, stances)
        score = self._support.probability(measured)
        supported = score >= self._support.enough and not found
        objections = tuple(dict.fromkeys(_settled(each, score, alignment) for each in found))
        return Weighing(alignment, objections, score, supported, alignment.closest[0], alignment.passage_fit, measured)

    def consult(self, weighing: Weighing, judges: Sequence[Judge]) -> Weighing:
        """Each opinion moves the odds that the score gives. No judge is heard against a rule."""
        for judge in judges:
            alignment = weighing.alignment
            if weighing.objections or not _WORTH_ASKING[0] < weighing.score < _WORTH_ASKING[1]:
                break
            try:
                opinion = judge.weigh(alignment.statement, alignment.closest)
            except ModelError as error:
                weighing = structs.replace(weighing, failure=str(error))
                continue
            quote = letters(opinion.quote)
            if passage := next((text for text in alignment.closest if quote and quote in letters(text)), None):
                score = probability_of(log_odds_of(weighing.score) + log_odds_of(opinion.support))
                supported = score >= self._support.enough
                cleared_by = (weighing.cleared_by if weighing.supported else judge.name) if supported else None
                weighing = structs.replace(
                    weighing, score=score, supported=supported, passage=passage, cleared_by=cleared_by
                )
        return weighing


def _settled(objection: Objection, score: float, alignment: Alignment) -> Objection:
    """Whether an objection to the words, rather than to a figure or a quotation, is firm in the light of the whole."""
    if objection.flaw not in (Flaw.TERM, Flaw.POLARITY, Flaw.MODALITY):
        return objection
    restates = len(alignment.statement) <= LONGEST_RESTATEMENT or alignment.copied >= _COPY
    excepted = _LISTS_EXCEPTIONS.search(objection.passage)
    refuted = not excepted and score < _REFUTED and objection.source_says is not None and len(alignment.assertions) == 1
    return structs.replace(objection, firm=restates and (objection.firm or refuted))
