"""What a citation offers in support, and how a statement's words line up with it."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from functools import cached_property

from msgspec import Struct

from wonjang.grounding.atoms import AtomicClaim
from wonjang.grounding.phrases import Mood, Phrase, Word
from wonjang.grounding.words import Term, Vocabulary

CLOSEST = 3  # passages that the rules read closely
_SYNONYM, _COGNATE = 0.8, 0.6


class Grounds(Struct, frozen=True):
    """`cited` is the place cited. `around` is the rest of the source and what it refers to, which a writer may draw on."""

    cited: tuple[AtomicClaim, ...]
    around: tuple[AtomicClaim, ...] = ()
    leaned_on: tuple[AtomicClaim, ...] = ()  # the part of `around` that the cited place names: 전항, 제1항의, 준용
    heading: str = ""  # the name of the law and the title of the article, or the name of the case
    whole: bool = True  # False where only a headnote is held, or the text leans on a provision that is not here
    statute: bool = True
    printed: str = ""  # all of the source as a quotation would have it, with the numbers of its 항 and 호


class Flaw(StrEnum):
    QUANTITY = auto()
    BOUND = auto()
    QUOTATION = auto()
    TERM = auto()
    POLARITY = auto()
    MODALITY = auto()


class Objection(Struct, frozen=True):
    """A firm objection shows the statement to be wrong. Any other only keeps it from being shown as right."""

    flaw: Flaw
    firm: bool
    written: str
    source_says: str | None
    passage: str


class Alignment:
    """One statement laid against its grounds."""

    def __init__(
        self, statement: str, grounds: Grounds, vocabulary: Vocabulary, read: Callable[[str], tuple[Phrase, ...]]
    ) -> None:
        self.statement, self.grounds, self.vocabulary, self.read = statement, grounds, vocabulary, read
        self.phrases = read(statement)
        self.words = [word for phrase in self.phrases for word in phrase.words]
        self.terms = list({term.text: term for word in self.words for term in word.terms}.values())
        self._texts = [claim.text for claim in grounds.cited]
        self.cited_text = "\n".join(
            dict.fromkeys((grounds.heading, *(p for c in (*grounds.cited, *grounds.leaned_on) for p in c.parts)))
        )
        self.all_text = "\n".join(dict.fromkeys((self.cited_text, *(p for c in grounds.around for p in c.parts))))
        self._forms = {term.text: self._forms_of(term) for term in self.terms}

    def _forms_of(self, term: Term) -> list[tuple[str, float]]:
        """The ways in which the source has this term, best first."""
        spellings = self.vocabulary.spellings.get(term.text, (term.text,))
        forms = [(spelling, 1.0) for spelling in spellings if len(spelling) > 1]
        rivals = self.vocabulary.contrasts.get(term.text, ())
        forms += [(synonym, _SYNONYM) for synonym in term.synonyms if synonym not in rivals]
        if len(term.text) > 2 and not rivals:
            forms += [(term.text[:-1], _COGNATE), (term.text[1:], _COGNATE / 2)]
        return [(form, credit) for form, credit in forms if form in self.all_text]

    def credit(self, term: Term, text: str) -> float:
        """1 if that part of the source has the term, less if it has a word like it."""
        for form, credit in self._forms[term.text]:
            if form in text:
                return credit
        return 0.0

    def found(self, terms: Iterable[Term], text: str) -> float:
        return sum(term.weight * self.credit(term, text) for term in terms)

    def share(self, terms: Iterable[Term], text: str) -> float:
        """How much of what the terms say is in that part of the source, from 0 to 1."""
        terms = list(terms)
        return self.found(terms, text) / (sum(term.weight for term in terms) or 1.0)

    @cached_property
    def fit(self) -> float:
        return self.share(self.terms, self.cited_text)

    @cached_property
    def closest(self) -> list[str]:
        """The cited passages that are most like the statement, the likest first."""
        if len(self._texts) < 2:
            return self._texts
        return sorted(self._texts, key=lambda text: len(text) / 5000 - self.found(self.terms, text))[:CLOSEST]

    @cached_property
    def assertions(self) -> list[Phrase]:
        """A statement with no predicate, such as a heading, asserts all of itself."""
        said = [phrase for phrase in self.phrases if phrase.terms]
        return [phrase for phrase in said if phrase.mood is Mood.ASSERTION] or said

    @cached_property
    def source_words(self) -> list[tuple[str, list[Word]]]:
        return [(text, [word for phrase in self.read(text) for word in phrase.words]) for text in self.closest]
