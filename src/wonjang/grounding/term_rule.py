"""A legal term or a name written in place of the one that the source has."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from wonjang.grounding.alignment import Alignment
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.grounding.lexicon import GENERIC, KINDS
from wonjang.grounding.party_rule import case_of
from wonjang.grounding.phrases import Mood, Word
from wonjang.grounding.stance import stance_of
from wonjang.grounding.words import COGNATE, Vocabulary, spelt_out

_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KINDS.items()))
_NEIGHBOURS = 2
_SURE_SLOT, _LIKELY_SLOT = 2, 1
_ON_SUBJECT, _COPY = 0.55, 0.5


class Swaps(Struct, frozen=True):
    objections: tuple[Objection, ...]
    loose: int  # terms that the source lacks while it has their opposite, though not in the same place
    displaced: int  # parties that the source has, in another role
    replaced: float  # how surely some noun stands where the source has another


class _Slot(Struct, frozen=True, gc=False):
    """A word of the source, and how many of its neighbours are those of a word of the statement."""

    likeness: float
    word: Word
    passage: str


def compare_terms(alignment: Alignment) -> Swaps:
    objections, loose, displaced = [*_other_names(alignment)], 0, 0
    vocabulary = alignment.vocabulary
    for index, word in enumerate(alignment.words):
        term = _contrast_in(word, vocabulary)
        if term is None or (word.stance.denies and word.ending in ("이", "가")):
            continue
        rivals = {
            rival
            for rival in vocabulary.contrasts[term]
            if rival in alignment.cited_text and not _has(alignment.statement, rival, vocabulary)
        }
        slots = [
            _slot(index, reading.words, place, reading.text, alignment)
            for reading in alignment.readings
            for place in sorted({place for rival in rivals for place in reading.places_of(rival)})
            if _contrast_in(reading.words[place], vocabulary) in rivals
        ]
        if not slots:
            continue
        slot = max(slots, key=lambda slot: slot.likeness)
        if _has(slot.passage, term, vocabulary):
            displaced += slot.likeness >= _own_likeness(index, alignment) + 1
        elif slot.likeness < _LIKELY_SLOT or _has(
            f"{alignment.grounds.heading} {alignment.closest[0]}", term, vocabulary
        ):
            loose += 1
        else:
            firm = slot.likeness >= _SURE_SLOT and _is_sure(word, slot.word, term, alignment)
            rival = _contrast_in(slot.word, vocabulary)
            objections.append(Objection(Flaw.TERM, firm, term, rival, slot.passage))
    return Swaps(tuple(objections), loose, displaced, max(_replacements(alignment), default=0.0))


def _contrast_in(word: Word, vocabulary: Vocabulary) -> str | None:
    stem = word.stem or word.text
    if stem in vocabulary.contrasts:
        return stem
    return next((term.text for term in reversed(word.terms) if term.text in vocabulary.listed), None)


def _has(text: str, term: str, vocabulary: Vocabulary) -> bool:
    """In any spelling or spacing, and not merely inside its opposite, as 상속인 is inside 피상속인."""
    spellings = [spelling for spelling in vocabulary.spellings.get(term, (term,)) if spelling in text]
    if not spellings:
        return len(term) > 3 and term[:2] in text and term in text.replace(" ", "")
    return any(
        text.count(spelling) > sum(text.count(rival) for rival in vocabulary.contrasts[term] if spelling in rival)
        for spelling in spellings
    )


def _slot(index: int, words: Sequence[Word], place: int, passage: str, alignment: Alignment) -> _Slot:
    likeness = 0.5 if case_of(words[place]) and case_of(words[place]) == case_of(alignment.words[index]) else 0.0
    for ours, theirs in (
        (alignment.words[max(0, index - _NEIGHBOURS) : index], words[max(0, place - _NEIGHBOURS) : place]),
        (alignment.words[index + 1 : index + 1 + _NEIGHBOURS], words[place + 1 : place + 1 + _NEIGHBOURS]),
    ):
        text = " ".join(each.text for each in theirs)
        likeness += sum(any(alignment.credit(term, text) > COGNATE for term in each.terms) for each in ours)
    return _Slot(likeness, words[place], passage)


def _own_likeness(index: int, alignment: Alignment) -> float:
    """Of the place where the source has the word itself."""
    term = alignment.words[index].terms[-1].text
    slots = (
        _slot(index, reading.words, place, reading.text, alignment)
        for reading in alignment.readings
        for spelling in alignment.vocabulary.spellings.get(term, (term,))
        for place in reading.places_of(spelling)
    )
    return max((slot.likeness for slot in slots), default=0.0)


def _is_sure(word: Word, other: Word, term: str, alignment: Alignment) -> bool:
    """Denying the opposite term, or naming it in a condition, may well be right."""
    spoken_of = _has(alignment.cited_text, term, alignment.vocabulary)
    asserted = (word.mood is Mood.ASSERTION and alignment.copied >= _COPY / 2) or alignment.fit > 0.85
    return asserted and not spoken_of and _denied(word) == _denied(other) and alignment.fit >= _ON_SUBJECT


def _denied(word: Word) -> bool:
    """Apart from any denial that the term itself makes, as 무효 does."""
    return word.stance.denies != stance_of(word.text[: len(word.stem) + 1]).denies


@lru_cache(50_000)
def _name(word: str) -> tuple[str, str] | None:
    """The kind of thing that a word names, and the name without its particle."""
    named = _KIND.search(word)
    return (named.lastgroup or "", word[: named.end()]) if named else None


def _other_names(alignment: Alignment) -> Iterator[Objection]:
    """An office, instrument, offence or tax that the source never names, where it names another."""
    for index, word in enumerate(alignment.words):
        named = _name(word.text)
        if not named or spelt_out(named[1].removesuffix("죄"), alignment.all_text):
            continue
        slots = [
            (_slot(index, reading.words, place, reading.text, alignment), theirs[1])
            for reading in alignment.readings
            for place, other in enumerate(reading.words)
            if (theirs := _name(other.text)) and theirs[0] == named[0] and theirs[1] not in named[1]
            if not spelt_out(theirs[1], alignment.statement)
        ]
        if slots:
            slot, rival = max(slots, key=lambda each: each[0].likeness)
            generic = named[0] == "office" and named[1][-2:] != rival[-2:] and GENERIC.search(slot.passage)
            if slot.likeness >= _LIKELY_SLOT or not generic:
                alike = named[1][-2:] == rival[-2:] or alignment.copied >= _COPY
                sure = slot.likeness >= _SURE_SLOT - 0.5 and alignment.fit >= _ON_SUBJECT and alike and not generic
                yield Objection(
                    Flaw.TERM, sure and word.stance.denies == slot.word.stance.denies, named[1], rival, slot.passage
                )


def _replacements(alignment: Alignment) -> Iterator[float]:
    """Nouns that the source lacks, between neighbours that it has around a noun which the statement lacks."""
    reading = alignment.readings[0]
    for index, word in enumerate(alignment.words):
        new = [term for term in word.terms if term.legal and alignment.credit(term, reading.text) < COGNATE]
        if not new or alignment.credit(new[0], alignment.grounds.heading):
            continue
        near = (echo for echoes in alignment.echoes[max(0, index - 1) : index + 2] for echo in echoes)
        places = {echo.place + step for echo in near if echo.passage == reading.text for step in (-1, 0, 1)}
        beside = [
            place
            for place in sorted(places - {-1, len(reading.words)})
            if any(term.legal and not alignment.repeats(term) for term in reading.words[place].terms)
        ]
        if beside:
            likeness = max(_slot(index, reading.words, place, reading.text, alignment).likeness for place in beside)
            yield likeness * max(term.fidelity for term in new) / 3
