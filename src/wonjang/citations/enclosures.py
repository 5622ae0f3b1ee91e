"""Whether a place in a text lies inside a bracket or a quotation."""

import re
from enum import Enum, auto

from msgspec import Struct

# Typists swap ‘ and ’, so a quotation mark opens or closes by where it stands. 1) and 가) only number a list.
_QUOTATION_MARK = r"""(?P<opens>[“”‘’"'](?<![^\s(\[,ㆍ].))|(?P<closes>[“”‘’"'])"""
_MARK = re.compile(rf"{_QUOTATION_MARK}|(?P<left>[(\[])|(?P<right>\]|\)(?<!\s[\d가-하]\))(?<!\s\d\d\)))")
_QUOTATION = re.compile(rf"{_QUOTATION_MARK}|\n\n")
_LONGEST_QUOTATION = 500


class Enclosure(Enum):
    BRACKET = auto()
    QUOTATION = auto()


class Scope(Struct):
    """Follows the text from one place onwards, until whatever enclosed that place has closed."""

    position: int
    brackets: int = 0
    quotations: int = 0
    closed: Enclosure | None = None

    def closed_before(self, text: str, position: int) -> Enclosure | None:
        if self.closed or position <= self.position:
            return self.closed
        for mark in _MARK.finditer(text, self.position, position):
            if mark.lastgroup == "opens":
                self.quotations += 1
            elif mark.lastgroup == "closes":
                self.quotations -= 1
            else:
                self.brackets = self.brackets + 1 if mark.lastgroup == "left" else self.brackets - 1
            if self.quotations < 0 or self.brackets < 0:
                self.closed = Enclosure.QUOTATION if self.quotations < 0 else Enclosure.BRACKET
                break
        self.position = position
        return self.closed


def quotation_start(text: str, floor: int, position: int) -> int | None:
    """Where the quotation that is still open at `position` began, if that is after `floor`."""
    opened: list[int] = []
    for mark in _QUOTATION.finditer(text, max(floor, position - _LONGEST_QUOTATION), position):
        if mark.lastgroup == "opens":
            opened.append(mark.start())
        else:
            del opened[-1 if mark.lastgroup else 0 :]
    return opened[0] if opened else None
