"""Dates as Korean law counts and writes them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone

from wonjang.errors import InputError
from wonjang.law.refs import DANGI_OFFSET

KOREA = timezone(timedelta(hours=9))
FIRST_CONSTITUTION = date(1948, 7, 17)
FRESH_FOR = timedelta(days=30)  # after this long, a held text may have been amended unseen

_DANGI_YEARS = range(4001, 4400)
# Year first, as in 2026-06-05, 2026. 6. 5., 2026년 6월 5일 and 20260605.
_TYPED_DAY = re.compile(r"(\d{4})\s*[-./년]\s*(\d\d?)\s*[-./월]\s*(\d\d?)\s*[.일]?|(\d{4})(\d\d)(\d\d)")


def today_in_korea() -> date:
    return datetime.now(KOREA).date()


def spell_date(day: date) -> str:
    return f"{day.year}. {day.month}. {day.day}."


def printed_day(year: str | None, month: str | None, day: str | None) -> date | None:
    """From the digits in a source. Old ones count 단기 years. None if a part is missing or there is no such day."""
    number = int(year or 0)
    try:
        return date(number - DANGI_OFFSET if number in _DANGI_YEARS else number, int(month or 0), int(day or 0))
    except ValueError:
        return None


def read_day(day: date | str | None) -> date:
    """An as-of date as a caller gives it. None is today in Korea."""
    if day is None:
        return today_in_korea()
    if isinstance(day, datetime):
        return (day.astimezone(KOREA) if day.tzinfo else day).date()
    if isinstance(day, date):
        return day
    if match := _TYPED_DAY.fullmatch(day.strip()):
        with suppress(ValueError):
            return date(*(int(number) for number in match.groups() if number))
    raise InputError(f"기준일은 YYYY-MM-DD 형식의 실제 날짜여야 합니다: {day[:40]!r}")
