"""Dates as Korean law counts and writes them."""

from datetime import date, datetime, timedelta, timezone

KOREA = timezone(timedelta(hours=9))


def today_in_korea() -> date:
    return datetime.now(KOREA).date()


def spell_date(day: date) -> str:
    return f"{day.year}. {day.month}. {day.day}."
