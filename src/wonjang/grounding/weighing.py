"""One statement against its grounds: the rules first, then the score."""

from functools import lru_cache, partial

from msgspec import Struct

from wonjang.grounding.grounds import Alignment, Grounds, Objection
from wonjang.grounding.phrases import read_phrases
from wonjang.grounding.quantity_rule import compare_figures
from wonjang.grounding.quotation_rule import compare_quotations, letters
from wonjang.grounding.score import Logistic
from wonjang.grounding.signals import signals
from wonjang.grounding.stance_rule import compare_stances
from wonjang.grounding.term_rule import compare_terms
from wonjang.grounding.words import Vocabulary


class Weighing(Struct, frozen=True):
    """`passages` are the parts of the source that are most like the statement, the likest first."""

    objections: tuple[Objection, ...]
    score: float
    supported: bool
    passages: tuple[str, ...]
    signals: dict[str, float] = {}


class Weigher:
    """Threads may share one."""

    def __init__(self, vocabulary: Vocabulary, support: Logistic) -> None:
        self.vocabulary, self._support = vocabulary, support
        self._read = lru_cache(20_000)(partial(read_phrases, vocabulary=vocabulary))

    def align(self, statement: str, grounds: Grounds) -> Alignment:
        return Alignment(statement, grounds, self.vocabulary, self._read)

    def weigh(self, alignment: Alignment, wording: str) -> Weighing:
        """`wording` is the statement with the citations that are part of it, as a quotation has them."""
        said = letters(wording)
        for claim in alignment.grounds.cited:
            if said == letters(claim.text):
                return Weighing((), 1.0, True, (claim.text,))
        figures, swaps, stances = compare_figures(alignment), compare_terms(alignment), compare_stances(alignment)
        found = (*compare_quotations(wording, alignment), *figures.objections, *swaps.objections, *stances.objections)
        objections = tuple(dict.fromkeys(found))
        measured = signals(alignment, figures, swaps, stances)
        score = self._support.probability(measured)
        supported = score >= self._support.enough and not objections
        return Weighing(objections, score, supported, tuple(alignment.closest), measured)
