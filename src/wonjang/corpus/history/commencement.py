"""Reads from a 부칙 when its act starts, and which provisions start on other days."""

import calendar
import re
from collections.abc import Iterator
from datetime import date, timedelta

from msgspec import Struct, structs

from wonjang.corpus.readers.front_matter import as_day
from wonjang.law.dates import printed_day
from wonjang.law.refs import WHOLE, Numbered, Pinpoint
from wonjang.law.statutes import Addendum

_WHEN = re.compile(
    r"(?P<year>\d{4}) ?[년.] ?(?P<month>\d\d?) ?[월.] ?(?P<day>\d\d?) ?[일.]"
    r"|(?:^ ?|(?:공포[한된]? ?[날일]?|(?P<after_start>시행일?))(?:로?부터)? ?후? ?(?:기산하여 )?)"
    r"(?P<period>(?:\d{1,3} ?(?:년|개월|월|일) ?)+)[이을를]? ?(?:경과[한된]?|지난) ?(?:날|후|때)"
    r"|(?P<at_once>공포(?:한|된|의|하는)? ?(?:날|일))"
)
_WITHIN = re.compile(
    r"공포[한된]? ?[날일]?(?:로?부터)? ?후? ?(?P<period>(?:\d{1,3} ?(?:년|개월|월|일) ?)+)[이을를]? ?(?:넘지|초과하지|이?내에?|의? ?범위)"
)
_OPEN_ENDED = re.compile(r"정하는|발효|시행일|시행되는")
_AFTER_THE_DAY = re.compile(r"(?:로?부터|이를|각각|시행|[ .])*")
_TOPIC = re.compile(r"(?:규정|부분|[법영령칙조항호목\d)]|단서|후단|본문|사항|대하여|대해서|경우에)[은는] ")
_PERIOD = re.compile(r"(\d+) ?(년|개월|월|일)")
_STARTS = re.compile(r"시행(?:한다|하[고되며]|함)")
# "…날부터 시행하고," and "…날부터, ". The 부터 of "제3조부터 제5조까지" ends nothing.
_END_OF_STAGE = re.compile(
    r"(?<![조항호목\d)])(?<![조항호목] )부터(?:,| 각각|(?= 제\d))|시행(?:한다|하[고되며]|함)[.,]?"
)
_PLACE = re.compile(
    r"(?P<elsewhere>부칙 ?|」 ?)?"
    r"(?=제\d+[조항호])(?:제(?P<number>\d+)조(?:의(?P<branch>\d+))?)? ?(?:제(?P<paragraph>\d+)항)? ?"
    r"(?:제(?P<item>\d+)호(?:의(?P<item_branch>\d+))?)?"
    r"(?P<part> ?(?:[가-힣]목|단서|본문|전단|후단|각 ?[호목] ?외|중(?![가-힣])|\())?(?P<onward> ?(?:부터|내지))?"
)
# Stages for these leave every article alone.
_NOT_AN_ARTICLE = re.compile(r"별 ?표|별지|별도|서식|부칙|도래|정원|증원")
_NARROWING_ASIDE = re.compile(r"개정 ?규정 ?[(\[]")
_ASIDE = re.compile(r"\([^()]*\)")
_LAST_ASIDE = re.compile(r"(?<=[날일])\([^()]*\)(?:부터)? ?$")
_LIMITS = re.compile(r"부분|한정|한하|한한|제외|대하여|대해서|경우|관하여|관련")
_ACT_NUMBER = re.compile(r"(?:법률|[가-힣]*령|규칙) ?제\d+호")
_OFFICIAL_STAGE = re.compile(r"(\d{8}):((?:(?!\d{8}:)[\s\S])*)")
_ELISION = re.compile(r"[<(][^<>()]*생략[>)]")


class Place(Struct, frozen=True, array_like=True, gc=False):
    """The articles from `first` to `last`. If not `whole`, the 부칙 means only some of what is at `pinpoint`."""

    first: Numbered
    last: Numbered
    pinpoint: Pinpoint = WHOLE
    whole: bool = True


EVERYWHERE = Place(Numbered(0), Numbered(99_999), whole=False)


class Stage(Struct, frozen=True, array_like=True, gc=False):
    """`starts` is None where the 부칙 fixes no day, as when it leaves that to a decree. It may still set a last one."""

    starts: date | None
    places: tuple[Place, ...]
    at_latest: date | None = None


class Commencement(Struct, frozen=True):
    """`starts` holds for all that no stage names."""

    starts: date | None = None
    stages: tuple[Stage, ...] = ()


def read_commencement(addendum: Addendum) -> Commencement:
    if addendum.promulgated is None:
        return Commencement()
    starts, stages = None, []
    for index, (subject, when) in enumerate(_statements(addendum)):
        day = _day_in(when, addendum.promulgated, starts)
        if places := tuple(places_in(subject)):
            stages.append(Stage(day, places, None if day else _last_day_in(when, addendum.promulgated, starts)))
        elif index == 0:
            starts = day
        elif day and not _NOT_AN_ARTICLE.search(subject):
            # A chapter, or a matter described in words: any article that the act changed may be meant.
            stages.append(Stage(day, (EVERYWHERE,)))
    # The article numbers in another law's 부칙 are that law's.
    return Commencement(starts, () if addendum.amending_law else tuple(stages))


def with_official_stages(said: Commencement, listed: str) -> Commencement:
    """Adds the days that 법제처 lists (20261231:제5조,제12조) for articles that the 부칙 was not read to date.

    The list may name a whole article of which only some words wait, so it raises a doubt and settles nothing early.
    """
    dated = [place for stage in said.stages if stage.starts for place in stage.places if place != EVERYWHERE]
    added = []
    for day, subject in _OFFICIAL_STAGE.findall(listed):
        places = (each for each in places_in(subject) if not any(at.first <= each.first <= at.last for at in dated))
        added.append(Stage(as_day(day), tuple(structs.replace(place, whole=False) for place in places)))
    return structs.replace(said, stages=(*said.stages, *(stage for stage in added if stage.places)))


def _statements(addendum: Addendum) -> Iterator[tuple[str, str]]:
    """What starts, and the words that say when. An item of a list takes what it lacks from its lead-in."""
    if not addendum.articles:
        return
    clauses = addendum.articles[0].clauses
    leads: dict[Pinpoint, tuple[str, str]] = {}
    for clause in clauses:
        place, text = clause.pinpoint, _ELISION.sub("", clause.text.replace("\n", " "))
        if place.item is None:
            if _STARTS.search(text) and "다음과 같이" not in text:
                statements = list(_split(text))
                if len(clauses) > 1 and "각 호" in statements[-1][0].replace("각호", "각 호"):
                    leads[place] = statements.pop()
                yield from statements
        elif lead := leads.get(Pinpoint(place.paragraph, place.item if place.subitem else None)):
            subject, colon, when = text.rpartition(":")
            statements = (
                [(subject, when)]
                if colon
                else list(_split(text)) or [(text, _after_topic(text) if _WHEN.search(text) else lead[1])]
            )
            for subject, when in statements:
                # "제5조의 개정규정은 다음 각 호의 날부터" sets several days for one provision.
                inherited = not any(places_in(subject)) and any(places_in(lead[0]))
                said = (f"{lead[0]} 부분" if inherited else subject, when)
                if "각 목" in text:
                    leads[place] = said
                else:
                    yield said


def _split(text: str) -> Iterator[tuple[str, str]]:
    for piece in _END_OF_STAGE.split(text)[:-1]:
        if piece.strip():
            yield piece, _after_topic(piece)


def _after_topic(words: str) -> str:
    """The day follows the subject: "…의 개정규정은 공포한 날". A bracket after the day has a subject of its own."""
    aside = _LAST_ASIDE.search(words)
    end = aside.start() if aside else len(words)
    return _TOPIC.split(words[:end])[-1] + words[end:]


def _day_in(words: str, promulgated: date, starts: date | None) -> date | None:
    found = list(_WHEN.finditer(words))
    if len(found) != 1 or not _AFTER_THE_DAY.fullmatch(words, found[0].end()):
        return None
    return _day_of(found[0], promulgated, starts)


def _last_day_in(words: str, promulgated: date, starts: date | None) -> date | None:
    """ "공포 후 2년이 넘지 아니하는 범위에서 대통령령으로 정하는 날", or one day with another for some part in brackets."""
    if limits := _WITHIN.findall(words):
        return max(day_after(promulgated, period) for period in limits)
    found = list(_WHEN.finditer(words))
    if len(found) < 2 or _OPEN_ENDED.search(words) or not words[found[-1].end() :].startswith(")"):
        return None
    days = [_day_of(when, promulgated, starts) for when in found]
    return max(filter(None, days)) if all(days) else None


def _day_of(when: re.Match[str], promulgated: date, starts: date | None) -> date | None:
    if when["at_once"]:
        return promulgated
    try:
        if when["after_start"]:
            return starts and day_after(starts - timedelta(days=1), when["period"])
        if when["period"]:
            return day_after(promulgated, when["period"])
    except ValueError:
        return None
    return printed_day(*when.group("year", "month", "day"))


def day_after(promulgated: date, period: str) -> date:
    """The day of promulgation is not counted, and the act starts on the day after the period ends."""
    counts = {unit[-1]: int(count) for count, unit in _PERIOD.findall(period)}
    first = promulgated + timedelta(days=1)
    year, month = divmod(first.year * 12 + first.month - 1 + counts.get("년", 0) * 12 + counts.get("월", 0), 12)
    length = calendar.monthrange(year, month + 1)[1]
    return date(year, month + 1, 1) + timedelta(days=min(first.day - 1, length) + counts.get("일", 0))


def places_in(subject: str) -> Iterator[Place]:
    # 제3장(제20조부터 제25조까지) names its articles. Any other aside only narrows what stands before it.
    subject = re.sub(r"제\d+[편장절관](?:의\d+)?\(([^()]*)\)", r"\1", _ACT_NUMBER.sub("", subject))
    has_aside = _NARROWING_ASIDE.search(subject) is not None
    while (bare := _ASIDE.sub("\0", subject)) != subject:
        subject = bare
    subject = re.sub("\0+", "(", subject)
    narrowed = has_aside or _LIMITS.search(subject.replace("외의 부분", "외")) is not None
    number, paragraph, elsewhere = None, None, False
    opened: Place | None = None
    for match in _PLACE.finditer(subject):
        if match["number"]:
            number, paragraph = Numbered(int(match["number"]), int(match["branch"] or 0)), None
            elsewhere = bool(match["elsewhere"])
        if number is None or elsewhere:
            continue
        paragraph = int(match["paragraph"]) if match["paragraph"] else paragraph
        item = Numbered(int(match["item"]), int(match["item_branch"] or 0)) if match["item"] else None
        place = Place(number, number, Pinpoint(paragraph, item), not (narrowed or match["part"]))
        yield from _between(opened, place) if opened else (place,)
        opened = place if match["onward"] else None


def _between(first: Place, last: Place) -> Iterator[Place]:
    low, high = first.pinpoint, last.pinpoint
    if first.first != last.first:
        yield Place(first.first, last.last, WHOLE, last.whole and low == high == WHOLE)
    elif low.paragraph and high.paragraph and not (low.item or high.item):
        for paragraph in range(low.paragraph, min(high.paragraph, 99) + 1):
            yield Place(last.first, last.last, Pinpoint(paragraph), last.whole)
    else:
        yield Place(last.first, last.last, Pinpoint(low.paragraph) if low.paragraph == high.paragraph else WHOLE, False)
