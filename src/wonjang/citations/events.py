"""Brackets that date a provision without naming an act: (2020. 7. 31. 시행), <개정 2019. 1. 15., 2021. 1. 5.>."""

import re

from wonjang.citations.forms import DatedEvent, WrittenDate
from wonjang.citations.written_dates import DATE, date_in

_PIECE = re.compile(
    rf"""(?:(?P<day>{DATE})|(?P<year>(?:19|20)\d\d)(?:년|\.)(?:\s?(?P<month>\d\d?)[월.])?)(?:\s?(?:부터|자로?|에))?
    |(?:본조|전문|전부|일부|제목|타법|최종)?\s?(?P<event>시행|개정|신설|제정|공포)(?:일자?|됨|\s?예정)?
    |[\s,:/]""",
    re.VERBOSE,
)
_BRACKET = re.compile(r"\s?[(\[<〈]([^()\[\]<>〈〉]{5,200})[)\]>〉]")


def read_events(text: str, position: int) -> tuple[tuple[DatedEvent, ...], int] | None:
    """The events and the end of the bracket at `position`, if it holds nothing else."""
    bracket = _BRACKET.match(text, position)
    if not bracket or text[position] == "\n":
        return None
    pieces: list[WrittenDate | str] = []
    at, end = bracket.span(1)
    while piece := _PIECE.match(text, at, end):
        at = piece.end()
        if piece["day"]:
            pieces.append(date_in(piece))
        elif piece["year"]:
            pieces.append(WrittenDate(int(piece["year"]), int(piece["month"] or 0), 0))
        elif piece["event"]:
            pieces.append(piece["event"])
    events = _paired(pieces) if at == end else ()
    return (events, bracket.end()) if events else None


def starts_of_law(text: str, start: int, end: int) -> tuple[DatedEvent, ...]:
    """The 시행 dates between a law's name and its article. Any other date there names a version."""
    brackets = (read_events(text, bracket.start()) for bracket in _BRACKET.finditer(text, start, end))
    events = (event for bracket in brackets if bracket for event in bracket[0])
    return tuple(DatedEvent(each.when, each.event, of_law=True) for each in events if each.event == "시행")


def _paired(pieces: list[WrittenDate | str]) -> tuple[DatedEvent, ...]:
    """A bracket puts its words either all before their dates or all after them."""
    words_lead = bool(pieces) and isinstance(pieces[0], str)
    events, word = [], None
    for piece in pieces if words_lead else reversed(pieces):
        if isinstance(piece, str):
            word = piece
        else:
            events.append(DatedEvent(piece, word))
    return tuple(events if words_lead else reversed(events))
