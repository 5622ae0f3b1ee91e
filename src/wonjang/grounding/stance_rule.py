"""A statement that says yes where its source says no, or must where it says may."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from wonjang.grounding.alignment import Alignment, Echo
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.grounding.phrases import Mood, Phrase, Reading, Word
from wonjang.grounding.stance import Stance, opposed, shifted
from wonjang.grounding.words import COGNATE, Term

_LIFTS_THE_RULE = re.compile(r"그러하지 아니|그렇지 않|예외로|제외한다$")
_LEAVES_OUT = re.compile(r"제외한다|아니한다")
_SAME_AGAIN = re.compile(r"같다$|마찬가지|다르지 않|달리 볼 것[이은] 아니")
_RESTRICTS = re.compile(
    r"한하여|한정|에만|만을|만이|야만|[어아여해]야 (?![하한합])|않으면|아니하면|아니면|없으면|아니고는|외에는|제외하고|빼고|뿐|만으로|다고 [하해]"
)
_DENIAL = re.compile(r"없|않|아니|못[하한할]")
_VERB = re.compile("(?![하되]거나|.다는)[하한할함합해했되된될됨됩]")
_WHOLE_VERB = re.compile(r"[가-힣]+(?: (?:수|[있없않못안된됩하한합]|아니)[가-힣]*){0,3}")
_KNOWS_EXCEPTION = re.compile(
    r"[없않]는 한|아닌 한|아니[라면]|않[았으은는]|없[으다는]|제외|빼[고면]|원칙|예외|외[에의]"
)
_EXCEPTION_MET = 1.5
_HEAD_WEIGHT, _COPY = 0.35, 0.7
_DOUBTFUL_GAP, _SURE_GAP, _SURE_MATCH = 0.45, 0.6, 1.0


class Ruling(Struct, frozen=True, gc=False):
    """One assertion of the source, with the conditions before it. `exception` holds the words that lift a rule."""

    text: str
    phrase: Phrase
    stance: Stance
    passage: str
    exception: str = ""


class Stances(Struct, frozen=True):
    """Each gap is how much better the statement matches a ruling that it contradicts than any that it agrees with."""

    objections: tuple[Objection, ...]
    polarity_gap: float
    modality_gap: float
    telling_gap: float  # the same, by the words that only some of the rulings have
    used: float  # how much of the best matched ruling the statement has
    unheard: frozenset[Stance]  # those of the statement that no ruling takes


def compare_stances(alignment: Alignment) -> Stances:
    rulings = [ruling for reading in alignment.readings for ruling in _rulings(reading)]
    objections: list[Objection] = []
    gaps = {Flaw.POLARITY: 0.0, Flaw.MODALITY: 0.0}
    telling, unheard = [], set()
    overall = [alignment.share(alignment.terms, ruling.text) for ruling in rulings]
    for phrase, supposed in _with_conditions(alignment) if rulings else ():
        said = phrase.head.stance
        agrees = [not opposed(said, ruling.stance) and not shifted(said, ruling.stance) for ruling in rulings]
        scores = [_match(phrase, ruling, share, alignment) for ruling, share in zip(rulings, overall, strict=True)]
        agreement = max((score for score, agreed in zip(scores, agrees, strict=True) if agreed), default=0.0)
        telling.append(_telling_gap(supposed, rulings, agrees, alignment))
        if not any(ruling.stance is said or (ruling.stance.denies and said.denies) for ruling in rulings):
            unheard.add(said)
        score, ruling = max(zip(scores, rulings, strict=True), key=lambda row: row[0])
        if score > agreement and phrase.mood is Mood.ASSERTION:
            flaw = Flaw.POLARITY if opposed(said, ruling.stance) else Flaw.MODALITY
            gap = score - agreement
            gaps[flaw] = max(gaps[flaw], gap)
            last = phrase is alignment.assertions[-1] and not phrase.text.endswith(("것입니다", "것이다"))
            if gap >= _DOUBTFUL_GAP and _same_head(phrase, ruling, alignment):
                firm = (
                    last and score >= _SURE_MATCH and gap >= _SURE_GAP and _is_sure(phrase, ruling, rulings, alignment)
                )
                written = _predicate(phrase, alignment.statement)
                objections.append(
                    Objection(flaw, firm, written, _predicate(ruling.phrase, ruling.passage), ruling.passage)
                )
    objections = objections or list(_ignored_exception(alignment))
    return Stances(
        tuple(objections),
        gaps[Flaw.POLARITY],
        gaps[Flaw.MODALITY],
        max(telling, default=0.0),
        _used(rulings[overall.index(max(overall))], alignment) if rulings else 0.5,
        frozenset(unheard),
    )


def turned_verbs(alignment: Alignment) -> Iterator[tuple[Word, Echo]]:
    """Verbs that the statement denies and the source affirms in the same setting, or the reverse."""
    for word, echoes in zip(alignment.words, alignment.echoes, strict=True):
        verbs = (
            [echo for echo in echoes if _VERB.match(echo.word.ending) and word.terms[-1].text in echo.word.text]
            if _VERB.match(word.ending)
            else ()
        )
        if verbs:
            best = max(verbs, key=lambda echo: echo.context + 0.7 * (echo.word.stance.denies == word.stance.denies))
            if best.word.stance.denies != word.stance.denies:
                yield word, best


def turned_conditions(alignment: Alignment) -> Iterator[Objection]:
    """A copy in which one verb is turned. With two, it may be the converse: 하지 않으면 잃는다, 하면 잃지 않는다."""
    turned = list(turned_verbs(alignment)) if alignment.copied >= _COPY else ()
    if len(turned) == 1 and turned[0][1].context >= 1:
        word, echo = turned[0]
        yield Objection(
            Flaw.POLARITY,
            False,
            _with_denial(word, alignment.statement),
            _with_denial(echo.word, echo.passage),
            echo.passage,
        )


def waived_conditions(alignment: Alignment) -> Iterator[Objection]:
    """신청하지 않았더라도 …할 수 있다, where the rule, and not an exception to it, calls for an application."""
    if alignment.assertions[-1].head.stance.denies:
        return
    for word, echoes in zip(alignment.words, alignment.echoes, strict=True):
        waived = word.mood is Mood.CONCESSION and word.stance.denies and word.terms[-1].legal
        if not (waived and echoes) or any(echo.word.stance.denies for echo in echoes):
            continue
        echo = echoes[0]
        required = echo.word.mood is Mood.CONDITION or echo.word.stance is Stance.MUST
        said, source = _phrase_of(word, alignment.statement, alignment), _phrase_of(echo.word, echo.passage, alignment)
        excepted = "다만" in echo.passage[: echo.word.span[0]] or _DENIAL.search(source)
        if required and echo.context >= 1 and said.endswith(("도", "없이")) and not excepted:
            yield Objection(Flaw.POLARITY, False, said, source, echo.passage)
            return


def _phrase_of(word: Word, text: str, alignment: Alignment) -> str:
    return next(phrase.text for phrase in alignment.read(text).phrases if word in phrase.words)


def _with_denial(word: Word, text: str) -> str:
    verb = _WHOLE_VERB.match(text, word.span[0])
    return verb[0] if verb else word.text


@lru_cache(20_000)
def _rulings(reading: Reading) -> tuple[Ruling, ...]:
    passage = reading.text
    ends = [phrase for phrase in reading.phrases if phrase.mood is Mood.ASSERTION]
    listed = passage[ends[-1].span[1] :] if ends else ""
    rulings: list[Ruling] = []
    start, rule = 0, None
    for phrase in ends:
        text, start = passage[start : phrase.span[1]], phrase.span[1]
        text += listed if re.search("각 ?[호목]", text) or len(ends) == 1 else ""
        if rule and _LIFTS_THE_RULE.search(phrase.text):
            rulings.append(_lifted(rule, text))
        elif rule and _SAME_AGAIN.search(phrase.text):
            rulings.append(Ruling(f"{rule.text} {text}", rule.phrase, rule.stance, passage))
        else:
            rule = Ruling(text, phrase, phrase.head.stance, passage)
            rulings.append(rule)
    for aside in (
        phrase for phrase in reading.phrases if phrase.mood is Mood.FRAGMENT and _LEAVES_OUT.search(phrase.text)
    ):
        rulings += [_lifted(rule, aside.text) for rule in rulings if aside.text in rule.text][:1]
    return tuple(rulings)


def _ignored_exception(alignment: Alignment) -> Iterator[Objection]:
    """The statement supposes the very case that the source excepts, and concludes as the rule does."""
    if len(alignment.assertions) != 1 or _KNOWS_EXCEPTION.search(alignment.statement):
        return
    said, passage = alignment.assertions[0], alignment.closest[0]
    for ruling in _rulings(alignment.readings[0]):
        if ruling.exception and said.head.stance.denies != ruling.stance.denies:
            rule = ruling.text.replace(ruling.exception, "")
            supposed = [
                term
                for word in alignment.words
                if not word.stance.denies
                for term in word.terms
                if not alignment.credit(term, rule)
            ]
            if alignment.found(dict.fromkeys(supposed), ruling.exception) >= _EXCEPTION_MET:
                yield Objection(
                    Flaw.POLARITY, False, _predicate(said, alignment.statement), ruling.exception.strip(". "), passage
                )


def _used(ruling: Ruling, alignment: Alignment) -> float:
    terms = ruling.phrase.terms[-8:]
    return sum(term.weight for term in terms if alignment.repeats(term)) / (sum(term.weight for term in terms) or 1)


def _lifted(rule: Ruling, exception: str) -> Ruling:
    stance = Stance.MAY if rule.stance.denies else Stance.NOT
    return Ruling(f"{rule.text} {exception}", rule.phrase, stance, rule.passage, exception)


def _with_conditions(alignment: Alignment) -> Iterator[tuple[Phrase, list[Term]]]:
    """Each assertion, with its own terms and those of the conditions since the last one."""
    terms: list[Term] = []
    for phrase in alignment.phrases:
        terms += phrase.terms
        if phrase in alignment.assertions:
            yield phrase, terms
            terms = []


def _telling_gap(terms: list[Term], rulings: list[Ruling], agrees: list[bool], alignment: Alignment) -> float:
    """Above 0 if the terms point to a ruling that says otherwise. A rule's words say nothing for its exception."""
    exceptions = [ruling.exception for ruling in rulings if ruling.exception]
    best = {True: 0.0, False: 0.0}
    for ruling, agreed in zip(rulings, agrees, strict=True):
        text = ruling.text
        for exception in exceptions:
            text = text.replace(exception, "")
        score = alignment.found(terms, text)
        if ruling.exception:
            score += (
                alignment.found([term for term in terms if not alignment.credit(term, text)], ruling.exception) - 0.6
            )
        best[agreed] = max(best[agreed], score)
    return max(-1.0, min(1.0, (best[False] - best[True]) / 2))


def _same_head(phrase: Phrase, ruling: Ruling, alignment: Alignment) -> bool:
    return bool(phrase.head.terms) and alignment.credit(phrase.head.terms[-1], ruling.phrase.head.text) >= COGNATE


def _match(phrase: Phrase, ruling: Ruling, overall: float, alignment: Alignment) -> float:
    """By the assertion's own words, by those of the whole statement, and by the noun that its predicate hangs on."""
    words = (2 * alignment.share(phrase.terms, ruling.text) + overall) / 3
    return words + _HEAD_WEIGHT * _same_head(phrase, ruling, alignment) - (0.1 if ruling.exception else 0)


def _is_sure(phrase: Phrase, ruling: Ruling, rulings: list[Ruling], alignment: Alignment) -> bool:
    """Not so if the statement may be the converse of the rule, or one of its exceptions."""
    before = alignment.statement[: phrase.head.span[0]]
    if ruling.exception or _RESTRICTS.search(before) or _RESTRICTS.search(ruling.text):
        return False
    if any(other.exception and other.passage == ruling.passage and "각 " in other.exception for other in rulings):
        return False
    if phrase.head.stance is Stance.MAY and ruling.stance is Stance.MUST:
        return alignment.fit > 0.9 and ruling.phrase.head.stem == phrase.head.stem and "될" not in phrase.head.ending
    own = [word for word in alignment.words if word.span[1] <= phrase.head.span[0] and word.stance.denies]
    theirs = [
        word for each in alignment.read(ruling.passage).phrases if each.text in ruling.text for word in each.words
    ]
    denied = [word for word in theirs if word.stance.denies and word.span[1] <= ruling.phrase.head.span[0]]
    supposes_otherwise = any(each.mood is Mood.CONDITION for each in alignment.phrases) and bool(own) != bool(denied)
    return not supposes_otherwise and not any(
        other.exception and other.passage == ruling.passage for other in rulings if own
    )


def _predicate(phrase: Phrase, text: str) -> str:
    start, end = phrase.head.span[0], phrase.span[1]
    unclosed = text.count("(", start, end) > text.count(")", start, end)
    return text[start : max(end, text.find(")", end) + 1) if unclosed else end]
