"""A party or a legal term written in place of the one that the source has."""

import re
from collections.abc import Iterator

from msgspec import Struct

from wonjang.grounding.grounds import Alignment, Flaw, Objection
from wonjang.grounding.phrases import Mood, Word
from wonjang.grounding.words import Vocabulary

_ROLES = re.compile(r"(?P<agent>[은는이가]$|께서)|(?P<recipient>에게$|에게는|한테$)|(?P<object>[을를]$)")
_NEIGHBOURS = 2
_SURE_SLOT, _LIKELY_SLOT = 2, 1
_ON_SUBJECT = 0.55


class Swaps(Struct, frozen=True):
    objections: tuple[Objection, ...]
    loose: int  # terms that the source lacks while it has their opposite, though not in the same place
    displaced: int  # parties that the source has, in another role


def compare_terms(alignment: Alignment) -> Swaps:
    objections, loose, displaced = list(_exchanged_roles(alignment)), 0, 0
    vocabulary = alignment.vocabulary
    for index, word in enumerate(alignment.words):
        term = _contrast_in(word, vocabulary)
        if term is None or (word.stance.denies and word.ending in ("이", "가")):
            continue
        rivals = {rival for rival in vocabulary.contrasts[term] if not _has(alignment.statement, rival, vocabulary)}
        slots = list(_slots(index, rivals, alignment))
        if not slots:
            continue
        score, rival, other, passage = max(slots, key=lambda slot: slot[0])
        if _has(passage, term, vocabulary):
            displaced += _role(word) == "agent" == _role(other) and not _acts(term, alignment)
        elif score < _LIKELY_SLOT or _has(alignment.grounds.heading, term, vocabulary):
            loose += 1
        else:
            firm = score >= _SURE_SLOT and _is_sure(word, other, term, alignment)
            objections.append(Objection(Flaw.TERM, firm, term, rival, passage))
    return Swaps(tuple(objections), loose, displaced)


def _contrast_in(word: Word, vocabulary: Vocabulary) -> str | None:
    stem = word.stem or word.text
    if stem in vocabulary.contrasts:
        return stem
    return next((term.text for term in reversed(word.terms) if term.text in vocabulary.listed), None)


def _has(text: str, term: str, vocabulary: Vocabulary) -> bool:
    """In any spelling or spacing, and not merely inside its opposite, as 상속인 is inside 피상속인."""
    spellings = [spelling for spelling in vocabulary.spellings.get(term, (term,)) if spelling in text]
    if not spellings:
        return len(term) > 3 and term in text.replace(" ", "")
    longer = [rival for rival in vocabulary.contrasts[term] if term in rival]
    return any(text.count(spelling) > sum(text.count(rival) for rival in longer) for spelling in spellings)


def _role(word: Word) -> str | None:
    role = _ROLES.match(word.ending)
    return role.lastgroup if role else None


def _acts(term: str, alignment: Alignment) -> bool:
    spellings = alignment.vocabulary.spellings.get(term, (term,))
    return any(word.stem.endswith(spellings) and _role(word) == "agent" for word in alignment.source_words[0][1])


def _around(words: list[Word], index: int) -> tuple[list[Word], list[Word]]:
    before = [word for word in words[max(0, index - 5) : index] if word.terms][-_NEIGHBOURS:]
    return before, [word for word in words[index + 1 : index + 6] if word.terms][:_NEIGHBOURS]


def _slots(index: int, rivals: set[str], alignment: Alignment) -> Iterator[tuple[float, str, Word, str]]:
    """Each place where the source has an opposite of the term, with how many of its neighbours are the same."""
    word, sides = alignment.words[index], _around(alignment.words, index)
    for passage, words in alignment.source_words:
        if not any(rival in passage for rival in rivals):
            continue
        for place, other in enumerate(words):
            rival = _contrast_in(other, alignment.vocabulary)
            if rival in rivals:
                texts = (" ".join(each.text for each in side) for side in _around(words, place))
                shared = sum(
                    max(alignment.credit(term, text) for term in each.terms) >= 0.8
                    for side, text in zip(sides, texts, strict=True)
                    for each in side
                )
                yield shared + (0.5 if _role(word) and _role(word) == _role(other) else 0), rival, other, passage


def _is_sure(word: Word, other: Word, term: str, alignment: Alignment) -> bool:
    """Denying the opposite term, or naming it in a condition, may well be right."""
    phrase = next(phrase for phrase in alignment.phrases if word in phrase.words)
    spoken_of = _has(alignment.cited_text, term, alignment.vocabulary)
    asserted = phrase.mood is Mood.ASSERTION or alignment.fit > 0.85
    return asserted and not spoken_of and word.stance.denies == other.stance.denies and alignment.fit >= _ON_SUBJECT


def _parties(words: list[Word], role: str, vocabulary: Vocabulary) -> dict[str, Word]:
    return {
        vocabulary.spellings.get(word.stem, (word.stem,))[0]: word
        for word in words
        if word.terms and _role(word) == role
    }


def _exchanged_roles(alignment: Alignment) -> Iterator[Objection]:
    """A does it to B, where the source has B do it to A."""
    vocabulary = alignment.vocabulary
    passage, words = alignment.source_words[0]
    agents, source_agents = _parties(alignment.words, "agent", vocabulary), _parties(words, "agent", vocabulary)
    for role in ("recipient", "object"):
        others, source_others = _parties(alignment.words, role, vocabulary), _parties(words, role, vocabulary)
        demoted = [party for party in others if party in source_agents and party not in source_others]
        promoted = [party for party in agents if party in source_others and party not in source_agents]
        if demoted and promoted and (role == "recipient" or demoted[0] in vocabulary.contrasts.get(promoted[0], ())):
            said = alignment.assertions[-1].head
            heads = (phrase.head for phrase in alignment.read(passage) if phrase.mood is Mood.ASSERTION)
            firm = (
                any(head.terms == said.terms and head.stance is said.stance for head in heads) and "받" not in said.text
            )
            yield Objection(Flaw.TERM, firm, agents[promoted[0]].stem, source_agents[demoted[0]].stem, passage)
