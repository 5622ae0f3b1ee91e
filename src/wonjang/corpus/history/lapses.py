"""Provisions that a 부칙 gives a last day. They stay in print after it, so the text alone would pass for law."""

import re
from collections.abc import Iterator
from datetime import date

from msgspec import Struct, structs

from wonjang.corpus.addenda import parse_addendum
from wonjang.corpus.history.commencement import EVERYWHERE, Place, day_after, places_in, read_commencement
from wonjang.corpus.provisions import InForce
from wonjang.law.dates import printed_day, spell_date
from wonjang.law.refs import WHOLE

_LASTS = "효력을"
_LAPSE = re.compile(
    r"(?P<subject>.+)[은는] [^.]{0,40}?"
    r"(?:(?P<year>\d{4})년 ?(?P<month>\d\d?)월 ?(?P<day>\d\d?)일까지|(?P<period>\d\d? ?(?:년|개월))(?:간| 동안|이 [가-힣]+ 날까지))"
    rf" (?:그 )?{_LASTS} (?:가진다|갖는다)"
)
_THE_WHOLE_LAW = re.compile(r"(?:\([^()]*\))? ?이 (?:법|영|규칙)")


class Lapse(Struct, frozen=True, array_like=True):
    place: Place
    last_day: date
    act_number: str


def read_lapses(printed: str, *, is_first: bool) -> Iterator[Lapse]:
    """이 법 is the whole law only in its first 부칙. In another law's 부칙, the article numbers are that law's."""
    addendum = parse_addendum(printed) if _LASTS in printed else None
    if addendum is None or addendum.amending_law:
        return
    starts = read_commencement(addendum).starts
    clauses = (clause for article in addendum.articles for clause in article.clauses if _LASTS in clause.text)
    for sentence in (each for clause in clauses for each in clause.text.split("다. ")):
        if said := _LAPSE.match(f"{sentence}다"):
            fixed = printed_day(*said.group("year", "month", "day"))
            last_day = fixed or (said["period"] and starts and day_after(starts, said["period"]))
            is_whole = is_first and _THE_WHOLE_LAW.fullmatch(said["subject"])
            if last_day:
                places = (EVERYWHERE,) if is_whole else places_in(said["subject"])
                yield from (Lapse(place, last_day, addendum.act_number) for place in places)


def lapsed(provision: InForce, lapse: Lapse, then: InForce | None) -> InForce:
    """`then` is the text on the last day, if it is held. Words that were written anew after that day stand."""
    article, pinpoint = provision.article, lapse.place.pinpoint
    if lapse.place != EVERYWHERE:
        same = (
            then.article.within(pinpoint) == article.within(pinpoint)
            if then
            else max(article.amended, default=date.min) <= lapse.last_day
        )
        if not same or all(clause.deleted for clause in article.within(pinpoint)):
            return provision
    rest = tuple(clause for clause in article.clauses if not pinpoint.contains(clause.pinpoint))
    rival = structs.replace(article, clauses=rest) if pinpoint != WHOLE else None
    what = "이 법령" if lapse.place == EVERYWHERE else f"{article.number.spell('조')} {pinpoint}".strip()
    doubt = f"부칙(제{lapse.act_number}호)이 {what}의 유효기간을 {spell_date(lapse.last_day)}까지로 정하여, 전부나 일부가 효력을 잃었을 수 있습니다."
    rivals = (*provision.rivals, rival) if provision.rivals or not provision.doubt else ()
    return InForce(article, provision.version, " ".join(filter(None, (provision.doubt, doubt))), rivals)
