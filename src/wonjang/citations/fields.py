"""A decision set out as a record, with its court and date on lines of their own: "- 선고일: 2018. 10. 30."."""

import re
from bisect import bisect_left

from msgspec.structs import replace

from wonjang.citations.courts import COURT, court_in
from wonjang.citations.forms import Basis, DecisionCitation, OtherCitation
from wonjang.citations.written_dates import DATE, date_in

_LABEL = re.compile(r"(?:선고|판결|결정)\s?(?:일자?|날짜)\s?[:|]\s?|(?P<court>법원)명?\s?[:|]\s?")
_OPENS_LINE = re.compile(r"(?:\A|\n)[-*•|\s]{0,3}\Z")
_RECORD_EDGE = re.compile(r"\n(?:\n|#|\d{1,2}[.)]\s)")
_LONGEST_RECORD = 300


def fill_from_fields(text: str, found: list[DecisionCitation | OtherCitation]) -> None:
    """Give each field to the decision in its record, provided that the record holds only one."""
    starts = [citation.span[0] for citation in found]
    for label in _LABEL.finditer(text) if found else ():
        if not _OPENS_LINE.search(text, max(0, label.start() - 4), label.start()):
            continue
        start, end = _record_around(text, label.start())
        index = bisect_left(starts, start)
        if bisect_left(starts, end) - index != 1 or not isinstance(citation := found[index], DecisionCitation):
            continue
        if not label["court"]:
            if not citation.decided and (dated := re.compile(DATE).match(text, label.end())):
                found[index] = replace(citation, decided=date_in(dated), period=None)
        elif citation.court_basis is not Basis.STATED and (
            named := re.compile(COURT, re.VERBOSE).match(text, label.end())
        ):
            found[index] = replace(citation, court=court_in(named), court_basis=Basis.STATED)


def _record_around(text: str, position: int) -> tuple[int, int]:
    floor, ceiling = max(0, position - _LONGEST_RECORD), position + _LONGEST_RECORD
    start = max((edge.start() for edge in _RECORD_EDGE.finditer(text, floor, position)), default=floor)
    edge = _RECORD_EDGE.search(text, position, ceiling)
    return start, edge.start() if edge else ceiling
