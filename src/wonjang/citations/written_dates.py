"""Dates as citations write them."""

import re

from wonjang.citations.forms import WrittenDate
from wonjang.law.refs import DANGI_OFFSET

# 2018. 10. 30., 2018.10.30, 2018-10-30, 2018년 10월 30일, ’18. 10. 30.
DATE = r"""(?<!\d)(?P<y>\d{4}|[’‘']?\d\d)\s?[.,년/-]\s?(?P<m>\d\d?)\s?[.,월/-]\s?(?P<d>\d\d?)(?!\d)(?:\s?[.일])?"""


def date_in(match: re.Match[str]) -> WrittenDate:
    """The date that a pattern holding `DATE` matched."""
    year = int(match["y"].lstrip("’‘'"))
    if year < 100:
        year += 1900 if year >= 45 else 2000
    elif 4278 <= year <= 4299:
        year -= DANGI_OFFSET
    return WrittenDate(year, int(match["m"]), int(match["d"]))
