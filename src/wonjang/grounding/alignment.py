"""How a statement's words line up with those of its source."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct

from wonjang.grounding.grounds import Grounds
from wonjang.grounding.phrases import Mood, Phrase, Reading, Word
from wonjang.grounding.words import COGNATE, Term, Vocabulary, spelt_out

CLOSEST = 3  # passages that the rules read closely
_NEIGHBOURS, _MOST_ECHOES = 3, 6
_NEAR = 22  # characters on each side of a word that tell which of its occurrences is meant


class Echo(Struct, frozen=True, gc=False):
    """A word of the source that has a term of the statement. `context` is how many of the terms around it agree too."""

    word: Word
    passage: str
    place: int  # among the words of that passage
    context: float


class Alignment:
    """One statement laid against its grounds."""

    def __init__(
        self, statement: str, grounds: Grounds, vocabulary: Vocabulary, read: Callable[[str], Reading]
    ) -> None:
        self.statement, self.grounds, self.vocabulary, self.read = statement, grounds, vocabulary, read
        reading = read(statement)
        self.phrases, self.words = reading.phrases, reading.words
        self.terms = list({term.text: term for word in self.words for term in word.terms}.values())
        self.cited_text, self.all_text = grounds.cited_text, grounds.all_text
        self._forms = {term.text: self._forms_of(term) for term in self.terms}

    def _forms_of(self, term: Term) -> list[tuple[str, float]]:
        """The ways in which the source has this term, best first."""
        forms = [form for form in self.vocabulary.forms(term) if form[0] in self.all_text]
        if (
            not (forms or term.legal)
            and len(term.text) > 1
            and (long := spelt_out(term.text[0] + term.text[-1], self.all_text))
        ):
            starts_word = f" {long}" in self.all_text or f"\n{long}" in self.all_text
            return [(long, COGNATE)] if starts_word and long.isalpha() else []
        return forms

    def credit(self, term: Term, text: str) -> float:
        """1 if that part of the source has the term, less if it has a word like it."""
        for form, credit in self._forms[term.text]:
            if form in text:
                return credit
        return 0.0

    def found(self, terms: Iterable[Term], text: str) -> float:
        total = 0.0
        for term in terms:
            for form, credit in self._forms[term.text]:
                if form in text:
                    total += term.weight * credit
                    break
        return total

    def share(self, terms: Sequence[Term], text: str) -> float:
        """How much of what the terms say is in that part of the source, from 0 to 1."""
        return self.found(terms, text) / (sum([term.weight for term in terms]) or 1.0)

    def repeats(self, term: Term) -> bool:
        """Whether the statement has a term of the source, in any form."""
        return term.text in self.statement or term.text in self._matched

    @cached_property
    def _matched(self) -> str:
        return " ".join(form for forms in self._forms.values() for form, credit in forms if credit >= COGNATE)

    @cached_property
    def fit(self) -> float:
        return self.share(self.terms, self.cited_text)

    @cached_property
    def passage_fit(self) -> float:
        return self.share(self.terms, f"{self.grounds.heading} {self.closest[0]}")

    @cached_property
    def copied(self) -> float:
        """The share of the statement's pairs of syllables that the closest passage has."""
        said = self.read(self.statement).bigrams
        return len(said & self.readings[0].bigrams) / (len(said) or 1)

    @cached_property
    def closest(self) -> list[str]:
        """The cited passages that are most like the statement, the likest first."""
        texts = self.grounds.passages
        if len(texts) < 2:
            return texts
        first, *rest = sorted(texts, key=lambda text: len(text) / 2000 - self.found(self.terms, text))[: 2 * CLOSEST]
        left = [term for term in self.terms if not self.credit(term, first)]
        # After the likest come those that have what it lacks.
        return [first, *sorted(rest, key=lambda text: -round(self.found(left, text)))[: CLOSEST - 1]]

    @cached_property
    def readings(self) -> list[Reading]:
        return [self.read(text) for text in self.closest]

    @cached_property
    def assertions(self) -> list[Phrase]:
        """A statement with no predicate, such as a heading, asserts all of itself."""
        said = [phrase for phrase in self.phrases if phrase.terms]
        return [phrase for phrase in said if phrase.mood is Mood.ASSERTION] or said

    @cached_property
    def echoes(self) -> list[list[Echo]]:
        """For each of `words`, the places in the closest passages that it may have been taken from, likeliest first."""
        return [
            sorted(self._echoes(index), key=lambda echo: -echo.context)[:_MOST_ECHOES]
            for index in range(len(self.words))
        ]

    def _echoes(self, index: int) -> Iterator[Echo]:
        word = self.words[index]
        forms = [form for form, credit in self._forms[word.terms[-1].text] if credit >= COGNATE]
        if not any(form in reading.text for form in forms for reading in self.readings):
            return
        around = self.words[max(0, index - _NEIGHBOURS) : index + _NEIGHBOURS + 1]
        neighbours = [
            term for other in around for term in other.terms if term is not word.terms[-1] and self._forms[term.text]
        ]
        for reading in self.readings:
            for place in sorted({place for form in forms if form in reading.text for place in reading.places_of(form)}):
                other = reading.words[place]
                near = reading.text[max(0, other.span[0] - _NEAR) : other.span[1] + _NEAR]
                adjacent = (
                    index > 0
                    and place > 0
                    and self.credit(self.words[index - 1].terms[-1], reading.words[place - 1].text)
                )
                yield Echo(other, reading.text, place, self.found(neighbours, near) + 0.7 * adjacent)
