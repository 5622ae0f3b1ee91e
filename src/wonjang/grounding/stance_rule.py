"""A statement that says yes where its source says no, or must where it says may."""

import re
from collections.abc import Iterator

from msgspec import Struct

from wonjang.grounding.grounds import Alignment, Flaw, Objection
from wonjang.grounding.phrases import Mood, Phrase
from wonjang.grounding.stance import Stance, opposed, shifted

_LIFTS_THE_RULE = re.compile(r"그러하지 아니|그렇지 않|예외로")
_RESTRICTS = re.compile(
    r"한하여|한정|에만|만을|만이|야만|[어아여해]야 (?![하한합])|않으면|아니하면|아니면|없으면|아니고는|외에는|제외하고|빼고|뿐"
)
_HEAD_WEIGHT = 0.35
_DOUBTFUL_GAP, _SURE_GAP, _SURE_MATCH = 0.45, 0.45, 0.95


class Ruling(Struct, frozen=True):
    """One assertion of the source, with the conditions before it."""

    text: str
    phrase: Phrase
    stance: Stance
    passage: str
    excepts: bool = False


class Stances(Struct, frozen=True):
    """Each gap is how much better the statement matches a ruling that it contradicts than any that it agrees with."""

    objections: tuple[Objection, ...]
    polarity_gap: float
    modality_gap: float
    agreement: float  # the match of the least well matched assertion with a ruling that it agrees with


def compare_stances(alignment: Alignment) -> Stances:
    rulings = [ruling for passage in alignment.closest for ruling in _rulings(passage, alignment)]
    objections: list[Objection] = []
    gaps = {Flaw.POLARITY: 0.0, Flaw.MODALITY: 0.0}
    agreements = []
    for phrase in alignment.assertions if rulings else ():
        said = phrase.head.stance
        scored = [(_match(phrase, ruling, alignment), ruling) for ruling in rulings]
        agreeing = (s for s, ruling in scored if not opposed(said, ruling.stance) and not shifted(said, ruling.stance))
        agreements.append(max(agreeing, default=0.0))
        score, ruling = max(scored, key=lambda row: row[0])
        if score > agreements[-1] and phrase.mood is Mood.ASSERTION:
            flaw = Flaw.POLARITY if opposed(said, ruling.stance) else Flaw.MODALITY
            gap = score - agreements[-1]
            gaps[flaw] = max(gaps[flaw], gap)
            if gap >= _DOUBTFUL_GAP and _same_head(phrase, ruling, alignment):
                firm = score >= _SURE_MATCH and gap >= _SURE_GAP and _is_sure(phrase, ruling, rulings, alignment)
                written, source_says = (
                    _predicate(phrase, alignment.statement),
                    _predicate(ruling.phrase, ruling.passage),
                )
                objections.append(Objection(flaw, firm, written, source_says, ruling.passage))
    return Stances(tuple(objections), gaps[Flaw.POLARITY], gaps[Flaw.MODALITY], min(agreements, default=0.5))


def _rulings(passage: str, alignment: Alignment) -> Iterator[Ruling]:
    phrases = alignment.read(passage)
    ends = [phrase for phrase in phrases if phrase.mood is Mood.ASSERTION]
    listed = passage[ends[-1].span[1] :] if ends else ""
    start, previous = 0, None
    for phrase in ends:
        text, start = passage[start : phrase.span[1]], phrase.span[1]
        text += listed if "각 호" in text or "각호" in text or len(ends) == 1 else ""
        if previous and _LIFTS_THE_RULE.search(phrase.text):
            lifted = Stance.MAY if previous.stance.denies else Stance.NOT
            yield Ruling(f"{previous.text} {text}", previous.phrase, lifted, passage, excepts=True)
        else:
            previous = Ruling(text, phrase, phrase.head.stance, passage)
            yield previous


def _same_head(phrase: Phrase, ruling: Ruling, alignment: Alignment) -> bool:
    return bool(phrase.head.terms) and alignment.credit(phrase.head.terms[-1], ruling.phrase.head.text) >= 0.6


def _match(phrase: Phrase, ruling: Ruling, alignment: Alignment) -> float:
    """By the assertion's own words, by those of the whole statement, and by the noun that its predicate hangs on."""
    words = (2 * alignment.share(phrase.terms, ruling.text) + alignment.share(alignment.terms, ruling.text)) / 3
    return words + _HEAD_WEIGHT * _same_head(phrase, ruling, alignment) - (0.1 if ruling.excepts else 0)


def _is_sure(phrase: Phrase, ruling: Ruling, rulings: list[Ruling], alignment: Alignment) -> bool:
    """Not so if the statement may be the converse of the rule, or one of its exceptions."""
    before = alignment.statement[: phrase.head.span[0]]
    if ruling.excepts or _RESTRICTS.search(before) or _RESTRICTS.search(ruling.text):
        return False
    if phrase.head.stance is Stance.MAY and ruling.stance is Stance.MUST:
        return alignment.fit > 0.9 and ruling.phrase.head.stem == phrase.head.stem and "될" not in phrase.head.ending
    own = [word for word in alignment.words if word.span[1] <= phrase.head.span[0] and word.stance.denies]
    theirs = [word for each in alignment.read(ruling.passage) if each.text in ruling.text for word in each.words]
    denied = [word for word in theirs if word.stance.denies and word.span[1] <= ruling.phrase.head.span[0]]
    supposes_otherwise = any(each.mood is Mood.CONDITION for each in alignment.phrases) and bool(own) != bool(denied)
    return not supposes_otherwise and not any(
        other.excepts and other.passage == ruling.passage for other in rulings if own
    )


def _predicate(phrase: Phrase, text: str) -> str:
    return text[phrase.head.span[0] : phrase.span[1]]
