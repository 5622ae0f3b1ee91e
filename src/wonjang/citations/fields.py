"""A decision set out as a record, with its court and date on lines ("- 선고일: 2018. 10. 30.") or in columns of their own."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from wonjang.citations.courts import COURT, court_in
from wonjang.citations.forms import Basis, DecisionCitation, OtherCitation, Span
from wonjang.citations.written_dates import DATE, date_in

_LABEL = re.compile(r"(?:선고|판결|결정)\s?(?:일자?|날짜)\s?[:|]\s?|(?P<court>법원)명?\s?[:|]\s?")
_OPENS_LINE = re.compile(r"(?:\A|\n)[-*•|\s]{0,3}\Z")
_RECORD_EDGE = re.compile(r"\n(?:\n|#|\d{1,2}[.)]\s)")
_LONGEST_RECORD = 300
_DATE = re.compile(DATE)
_ROW = re.compile(r"^[^|\n]*+\|.*", re.MULTILINE)
_CELL = re.compile(r"(?:^(?!\s?\|)|\|)\ ?([^|\n]*)", re.MULTILINE)
_COLUMN = re.compile(r"(?:선고|판결|결정)\s?(?:연?월?일자?|날짜)|(?P<court>법원)명?")


class _Field(Struct, frozen=True):
    record: Span
    value: int  # where it begins
    is_court: bool  # or else the date


def fill_from_fields(text: str, found: list[DecisionCitation | OtherCitation]) -> None:
    """Give each field to the decision in its record, provided that the record holds only one."""
    starts = [citation.span[0] for citation in found]
    for field in (*_labelled_lines(text), *_labelled_columns(text)) if found else ():
        index = bisect_left(starts, field.record[0])
        if bisect_left(starts, field.record[1]) - index != 1:
            continue
        if not isinstance(citation := found[index], DecisionCitation):
            continue
        if not field.is_court:
            if not citation.decided and (dated := _DATE.match(text, field.value)):
                found[index] = replace(citation, decided=date_in(dated), period=None)
        elif citation.court_basis is not Basis.STATED and (
            named := re.compile(COURT, re.VERBOSE).match(text, field.value)
        ):
            found[index] = replace(citation, court=court_in(named), court_basis=Basis.STATED)


def _labelled_lines(text: str) -> Iterator[_Field]:
    for label in _LABEL.finditer(text):
        if _OPENS_LINE.search(text, max(0, label.start() - 4), label.start()):
            yield _Field(_record_around(text, label.start()), label.end(), bool(label["court"]))


def _labelled_columns(text: str) -> Iterator[_Field]:
    """Each row of a table is a record, and a row of headings names the fields."""
    columns: dict[int, bool] = {}
    table_end = -2
    for row in _ROW.finditer(text) if "|" in text else ():
        cells = list(_CELL.finditer(text, *row.span()))
        heads = [_COLUMN.fullmatch(cell[1].strip()) for cell in cells]
        if row.start() > table_end + 1 or any(heads):
            columns = {index: bool(head["court"]) for index, head in enumerate(heads) if head}
        else:
            yield from (_Field(row.span(), cells[at].start(1), kind) for at, kind in columns.items() if at < len(cells))
        table_end = row.end()


def _record_around(text: str, position: int) -> tuple[int, int]:
    floor, ceiling = max(0, position - _LONGEST_RECORD), position + _LONGEST_RECORD
    start = max((edge.start() for edge in _RECORD_EDGE.finditer(text, floor, position)), default=floor)
    edge = _RECORD_EDGE.search(text, position, ceiling)
    return start, edge.start() if edge else ceiling
