"""Compares the figures of a statement with those of its source: the amount, the bound, and what it is the figure of."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct, structs

from wonjang.grounding.alignment import Alignment
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.grounding.phrases import Mood
from wonjang.grounding.quantities import PERIODS, Bound, Quantity, Unit, read_quantities
from wonjang.grounding.words import Term

_SANCTION = "징역|금고|벌금|과태료|자격정지|과징금|구류|과료"
_SANCTION_AFTER = re.compile(
    rf" ?(?:이[상하]|미만|까지)?(?: ?\d[\d,]*[천백만억 ]*[년원] ?이하)?의? ?(?:유기)?({_SANCTION})"
)
_SANCTION_BEFORE = re.compile(rf"({_SANCTION})형?[은는이]? ?(?:최[대고소] ?)?$")
_DEADLINE = re.compile(r"[이가을를]? ?(?:지나|지난|경과|전까지|전에|마다|까지|안[에으 ])")
_HAPPENED = re.compile(r"[었았했였셨됐렸냈졌]|[이]?라면|인 경우|사안")
_STATES_RULE = re.compile(r"간 (?:\S+ )?\S+지 (?:않|아니)")
_DESCRIBES = re.compile(r"짜리|째|인 |간? (?:근속|근무|거주|일)한 |이라면|라면")
_PLAIN_BOUND = re.compile(r" ?(이상|초과|이하|미만|이내)|[을를] (초과)(?=하는|한 )")
_BREAK = re.compile(r", |다\. |또는|거나|$")
_COUNTED_FROM = re.compile(r"(?:[가-힣]+ ){1,2}(?:날|때)(?:로)?부터 $")
_DELEGATES = re.compile(r"(?:령으로|령이|령에서|조례로) 정")
_TOTAL = re.compile(r"(?:총|합계|모두|합쳐|합하여) $")
_RAISES = re.compile(r"까지 가중|분의 \d+을? (?:가중|감경)")
_ADDS = re.compile(r"가산한 |더한 |연장할 수")
_DAYS, _MOST_APART = {Unit.MINUTE: Fraction(1, 1440), Unit.DAY: Fraction(1), Unit.MONTH: Fraction(30)}, 7
_NUMBERED = re.compile(r"\d\d?월 ?(?:\d\d?|말)일|(?<![\d,])\d+(?P<kind>종|등급|급|층|촌|학년|점|순위|개(?![월년]))")
_IMPOSED = re.compile(r"[^,.]{0,12}(?:선고|확정|받은|받았|받고|받아)")
_ELAPSED = re.compile(r"[이가을를]? ?(?:넘게|넘은|넘도록|넘겨|지난|지나도록)")
_COMPLEMENTS = ({Bound.AT_MOST, Bound.OVER}, {Bound.AT_LEAST, Bound.UNDER})
_LEAD, _ANCHOR, _TRAIL = 70, 24, 16  # characters around a figure that say what it is the figure of
_ANY_LEAD = 0.3
_COPY, _ONCE = 0.55, (Fraction(1), Unit.TIMES)
_OTHER_EVENT, _SURELY_OTHER_EVENT = 0.6, 1.8


class Figure(Struct, frozen=True, gc=False):
    quantity: Quantity
    text: str  # the whole statement or passage
    context: tuple[int, int]
    sanction: str | None
    follows: Quantity | None  # the figure just before it, as 60세 is in "60세에서 58세로"

    def answers(self, other: "Figure") -> bool:
        """Whether one could have been written in place of the other."""
        same_sanction = self.sanction == other.sanction or {self.sanction, other.sanction} == {"징역", "금고"}
        return self.quantity.measures_like(other.quantity) and same_sanction


class Figures(Struct, frozen=True):
    objections: tuple[Objection, ...] = ()
    confirmed: int = 0


@lru_cache(20_000)
def figures_in(text: str) -> tuple[Figure, ...]:
    figures: list[Figure] = []
    for quantity in read_quantities(text):
        start, end = quantity.span
        before = figures[-1].quantity if figures else None
        sanction = _SANCTION_AFTER.match(text, end) or _SANCTION_BEFORE.search(text, max(0, start - 10), start)
        opening = max(before.span[1] if before else 0, start - _LEAD, text.rfind("다. ", 0, start))
        closing = _BREAK.search(text, end, end + _TRAIL)
        follows = before if before and start - before.span[1] <= _TRAIL else None
        context = opening, closing.start() if closing else end
        figures.append(Figure(quantity, text, context, sanction[1] if sanction else None, follows))
    return tuple(figures)


def compare_figures(alignment: Alignment) -> Figures:
    said = figures_in(alignment.statement)
    if not said:
        return Figures(tuple(_other_numbers(alignment)))
    grounds = alignment.grounds
    cited = [figure for text in grounds.passages for figure in figures_in(text)]
    leaned_on = {figure.quantity.amount for claim in grounds.leaned_on for figure in figures_in(claim.text)}
    amounts = {figure.quantity.amount for figure in said}
    facts = [figure for figure in said if _is_fact(figure, cited, alignment)]
    objections = list(_other_numbers(alignment))
    confirmed = 0
    for figure in said:
        like = [other for other in cited if other.answers(figure)]
        unused = [other for other in like if other.quantity.amount not in amounts]
        if same := [other for other in cited if other.quantity.amount == figure.quantity.amount]:
            confirmed += 1
            objections += _misapplied(figure, same, like, alignment) if figure.follows or figure not in facts else ()
        elif not figure.sanction and any(fact.quantity.amount == figure.quantity.amount for fact in facts):
            objections += _outside_limits(figure, like, alignment)
        elif unused or not (figure.quantity.amount in leaned_on or figure.quantity.amount == _ONCE):
            objection = _absent(figure, unused, like, alignment)
            worked_out = any(fact.answers(figure) for fact in facts) or (
                facts and not (figure.sanction or _is_limit(figure))
            )
            objections.append(structs.replace(objection, firm=False) if worked_out else objection)
    return Figures(tuple(objections), confirmed)


def _other_numbers(alignment: Alignment) -> Iterator[Objection]:
    """Days of the year, grades and the like, where the source has another of the kind."""
    for said in _NUMBERED.finditer(alignment.statement):
        alike = [each[0] for each in _NUMBERED.finditer(alignment.cited_text) if each["kind"] == said["kind"]]
        if alike and said[0].replace(" ", "") not in alignment.cited_text.replace(" ", ""):
            yield Objection(Flaw.QUANTITY, False, said[0], alike[0], alignment.closest[0])


def _is_limit(figure: Figure) -> bool:
    return bool(figure.quantity.bound or _DEADLINE.match(figure.text, figure.quantity.span[1]))


def _is_fact(figure: Figure, cited: list[Figure], alignment: Alignment) -> bool:
    """A figure of the case at hand, as in "3년째 일했다면". A condition in the present tense states the rule itself."""
    start, end = figure.quantity.span
    phrase = next((phrase for phrase in alignment.phrases if phrase.span[1] >= end), None)
    if figure.sanction or not phrase:
        return False
    if _DESCRIBES.match(figure.text, end) and not figure.quantity.bound:
        return True
    supposed = phrase.mood in (Mood.CONDITION, Mood.CONCESSION) or phrase.text.endswith("으므로")
    unrivalled = not _is_limit(figure) and not any(other.answers(figure) for other in cited)
    happened = _HAPPENED.search(figure.text, start, phrase.span[1]) and not _STATES_RULE.match(figure.text, end)
    return supposed and bool(happened or (unrivalled and figure.quantity.unit not in PERIODS))


def _outside_limits(fact: Figure, limits: list[Figure], alignment: Alignment) -> Iterator[Objection]:
    """The source sets a figure of this kind, and the fact does not plainly meet it."""
    if len({limit.quantity.amount for limit in limits}) > 1 or not all(
        _within(fact.quantity, limit.quantity) for limit in limits
    ):
        meant = max(limits, key=lambda limit: _affinity(fact, limit, alignment))
        yield Objection(Flaw.QUANTITY, False, fact.quantity.written, meant.quantity.written, meant.text)


def _within(fact: Quantity, limit: Quantity) -> bool:
    if fact.unit is not limit.unit or fact.bound or not limit.bound:
        return False
    return fact.value > limit.value if limit.bound in (Bound.AT_LEAST, Bound.OVER) else fact.value < limit.value


def _terms_near(figure: Figure, alignment: Alignment) -> list[Term]:
    start, end = figure.context
    return list(
        {term.text: term for word in alignment.words if start <= word.span[0] < end for term in word.terms}.values()
    )


def _anchored(figure: Figure, other: Figure, alignment: Alignment) -> float:
    """How far the words just before the two figures are the same."""
    before = [word for word in alignment.words if figure.context[0] <= word.span[0] < figure.quantity.span[0]][-2:]
    start = other.quantity.span[0]
    return alignment.share(
        [term for word in before for term in word.terms], other.text[max(other.context[0], start - _ANCHOR) : start]
    )


def _affinity(figure: Figure, other: Figure, alignment: Alignment) -> float:
    """How well the words around a figure of the source, and its whole passage, match those of the statement."""
    paired = bool(figure.follows and other.follows and figure.follows.amount == other.follows.amount)
    near = alignment.found(_terms_near(figure, alignment), other.text[slice(*other.context)])
    return near + alignment.found(alignment.terms, other.text) + 2 * (paired + _anchored(figure, other, alignment))


def _absent(figure: Figure, unused: list[Figure], like: list[Figure], alignment: Alignment) -> Objection:
    quantity, grounds = figure.quantity, alignment.grounds
    # A sentence that was passed, as in 벌금 300만 원을 선고받아, is no statement of the penalty.
    penalty = bool(figure.sanction) and bool(quantity.bound or not _IMPOSED.match(figure.text, quantity.span[1]))
    if not unused:
        nearby = any(
            other.quantity.amount == quantity.amount for claim in grounds.around for other in figures_in(claim.text)
        )
        invented = penalty and grounds.whole and grounds.statute and not (like or nearby)
        return Objection(Flaw.QUANTITY, invented, quantity.written, None, alignment.closest[0])
    near = [other for other in unused if _of_a_size(quantity, other.quantity)]
    meant = max(
        near or unused, key=lambda other: (other.quantity.bound == quantity.bound) + _affinity(figure, other, alignment)
    )
    share = alignment.share(alignment.terms, f"{grounds.heading} {meant.text}")
    in_its_place = alignment.share(_terms_near(figure, alignment), meant.text) >= 0.4
    on_subject = in_its_place and share >= (0.35 if _is_limit(figure) else 0.55) and bool(near)
    # A bare figure beside the source's limit is a fact that is measured against it.
    concludes = bool(alignment.assertions) and quantity.span[0] >= alignment.assertions[-1].span[0]
    in_its_role = concludes or alignment.passage_fit >= 0.75
    restates = _is_limit(figure) or alignment.copied >= _COPY or (in_its_role and not _is_limit(meant))
    stated = penalty and grounds.statute if figure.sanction else on_subject and restates
    firm = stated and not _may_follow(figure, meant, like)
    return Objection(Flaw.QUANTITY, firm, quantity.written, meant.quantity.written, meant.text)


def _of_a_size(one: Quantity, other: Quantity) -> bool:
    """Nobody writes five years for one day."""
    if one.unit is other.unit:
        return True
    short, long = sorted(each.value * _DAYS[each.unit] for each in (one, other))
    return long <= short * _MOST_APART


def _may_follow(figure: Figure, meant: Figure, like: list[Figure]) -> bool:
    """Whether it can be right though the source does not print it: a total, a case within it, or a decree's figure."""
    quantity, ceiling = figure.quantity, meant.quantity
    delegated = ceiling.bound is Bound.AT_MOST and _DELEGATES.search(meant.text, ceiling.span[1], ceiling.span[1] + 60)
    if delegated and not quantity.bound and quantity.value < ceiling.value:
        return True
    if quantity.unit is not ceiling.unit and quantity.unit in PERIODS:
        ours, theirs = (each.value * _DAYS[each.unit] for each in (quantity, ceiling))
        if abs(ours - theirs) * 12 <= theirs:  # 한 달 for 30일
            return True
    elapsed = (
        _ELAPSED.match(figure.text, quantity.span[1])
        and quantity.unit is ceiling.unit
        and quantity.value > ceiling.value
    )
    within = figure.sanction and not quantity.bound and _within(quantity, ceiling)
    if elapsed or within or _RAISES.search(meant.text):
        return True
    values = {other.quantity.value for other in like if other.quantity.unit is quantity.unit}
    totalled = _TOTAL.search(figure.text, max(0, quantity.span[0] - 5), quantity.span[0])
    adds = any(_ADDS.search(other.text) for other in like)
    return bool(totalled) or (adds and any(quantity.value - value in values for value in values))


def _misapplied(figure: Figure, same: list[Figure], like: list[Figure], alignment: Alignment) -> Iterator[Objection]:
    """The source has this amount, but of something else, from another day or with another bound."""
    own = max(same, key=lambda other: (other.answers(figure), _affinity(figure, other, alignment)))
    others = [
        other
        for other in like
        if other.quantity.amount != figure.quantity.amount and _of_a_size(other.quantity, figure.quantity)
    ]
    if objection := (others and _of_something_else(figure, own, others, alignment)) or _other_start(
        figure, same, alignment
    ):
        yield objection
        return
    bounds = {figure.quantity.bound, own.quantity.bound}
    if None not in bounds and all(other.quantity.bound != figure.quantity.bound for other in same):
        written, source_says = _with_bound(figure), _with_bound(own)
        exact = bool(written and source_says)
        if exact or bounds in ({Bound.AT_LEAST, Bound.AT_MOST}, {Bound.OVER, Bound.UNDER}):
            firm = exact and (bool(figure.sanction) or bounds not in _COMPLEMENTS)
            yield Objection(
                Flaw.BOUND, firm, written or figure.quantity.written, source_says or own.quantity.written, own.text
            )


def _of_something_else(figure: Figure, own: Figure, others: list[Figure], alignment: Alignment) -> Objection | None:
    meant = max(others, key=lambda other: (_affinity(figure, other, alignment), other.text == alignment.closest[0]))
    lead = _affinity(figure, meant, alignment) - _affinity(figure, own, alignment)
    other_sanction = bool(figure.sanction and own.sanction) and not own.answers(figure)
    stated_too = any(each.quantity.amount == meant.quantity.amount for each in figures_in(figure.text))
    told_apart = any(alignment.credit(term, own.text) > alignment.credit(term, meant.text) for term in alignment.terms)
    from_elsewhere = own.text != meant.text == alignment.closest[0] and not (told_apart or stated_too)
    if not (other_sanction or from_elsewhere or lead >= (_SURELY_OTHER_EVENT if stated_too else _ANY_LEAD)):
        return None
    sure = (
        lead >= (_OTHER_EVENT if from_elsewhere else _SURELY_OTHER_EVENT) and meant.quantity.bound == own.quantity.bound
    )
    # A decision has the figures of its facts among those of the law.
    firm = alignment.grounds.statute and (other_sanction or (sure and not stated_too and not told_apart))
    return Objection(Flaw.QUANTITY, firm, figure.quantity.written, meant.quantity.written, meant.text)


def _other_start(figure: Figure, same: list[Figure], alignment: Alignment) -> Objection | None:
    """A period counted from an event of which the source's has no word."""
    ours = _COUNTED_FROM.search(figure.text, max(0, figure.quantity.span[0] - 30), figure.quantity.span[0])
    theirs = [
        _COUNTED_FROM.search(other.text, max(0, other.quantity.span[0] - 50), other.quantity.span[0]) for other in same
    ]
    if not (ours and theirs[0] and all(theirs)):
        return None
    before = [word for word in alignment.words if ours.start() <= word.span[0] < ours.end()]
    event = [term for word in before[-1:] for term in word.terms if term.legal]
    if not event or any(
        alignment.found(event, other.text[max(0, other.quantity.span[0] - 30) : other.quantity.span[0]])
        for other in same
    ):
        return None
    return Objection(Flaw.TERM, False, ours[0].strip(), theirs[0][0].strip(), same[0].text)


def _with_bound(figure: Figure) -> str | None:
    """The figure and its bound, where that is written in the exact words of the law."""
    start, end = figure.quantity.span
    bound = _PLAIN_BOUND.match(figure.text, end)
    return figure.text[start : bound.end()] if bound else None
