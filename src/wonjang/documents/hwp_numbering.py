"""한글's automatic numbering (문단 번호 and 개요), from the header of an HWP or of an HWPX."""

import re
import struct
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from wonjang.documents.numbering import MOST_LEVELS, ListLevel, count_and_label

if TYPE_CHECKING:
    from lxml.etree import _Element

Levels = Mapping[int, ListLevel]  # by depth
Place = tuple[int | None, int]  # a list, or None for the section's outline, and a depth in it

# Record tags, and the kinds of a paragraph's head.
NUMBERING, PARAGRAPH_SHAPE = 23, 25
OUTLINE, NUMBER = 1, 2
STORED_LEVELS = 7
# Each style's code in HWP, its name in HWPX, and Word's name for it. Any other is spelt in digits.
STYLES = (
    (1, "CIRCLED_DIGIT", "decimalEnclosedCircle"),
    (2, "ROMAN_CAPITAL", "upperRoman"),
    (3, "ROMAN_SMALL", "lowerRoman"),
    (4, "LATIN_CAPITAL", "upperLetter"),
    (5, "LATIN_SMALL", "lowerLetter"),
    (8, "HANGUL_SYLLABLE", "ganada"),
    (10, "HANGUL_JAMO", "chosung"),
)
STYLE_NAMES: dict[int | str, str] = {key: word for code, name, word in STYLES for key in (code, name)}
SLOT = re.compile(r"\^([1-9nN])")  # 제^1조 is the count at the first level; ^n is 1.1.1, and ^N adds a last dot


class Numbering:
    """Counts as it goes, so it must see each paragraph once, in order. `outline` is the current section's list."""

    def __init__(self, lists: Mapping[int, Levels], places: Mapping[int, Place]) -> None:
        self.outline = 1
        self._lists = lists
        self._places = places
        self._counts: dict[int, dict[int, int]] = {}

    def next_label(self, shape: int) -> str:
        if shape not in self._places:
            return ""
        named, depth = self._places[shape]
        list_id = self.outline if named is None else named
        levels = self._lists.get(list_id, {})
        if depth not in levels:
            return ""
        return count_and_label(self._counts.setdefault(list_id, {}), depth, levels[depth], levels.get)


def numbering_of_hwp(records: Iterable[tuple[int, int, bytes]]) -> Numbering:
    """Lists are numbered from 1 and paragraph shapes from 0, in the order in which they are stored."""
    lists: list[Levels] = []
    shapes: list[bytes] = []
    for tag, _, payload in records:
        if tag == NUMBERING:
            lists.append(_stored_levels(payload))
        elif tag == PARAGRAPH_SHAPE:
            shapes.append(payload)
    places: dict[int, Place] = {}
    for shape, payload in enumerate(shapes):
        bits, list_id = struct.unpack_from("<I26xH", payload)
        if (head := bits >> 23 & 0b11) in (OUTLINE, NUMBER):
            places[shape] = (list_id if head == NUMBER else None, bits >> 25 & 0b111)
    return Numbering(dict(enumerate(lists, 1)), places)


def numbering_of_hwpx(header: "_Element") -> Numbering:
    lists = {
        number_in(numbering, "id"): {
            (depth := number_in(head, "level") - 1): _level(
                depth, number_in(head, "start"), head.get("numFormat", ""), head.text or ""
            )
            for head in numbering.iterchildren("{*}paraHead")
        }
        for numbering in header.iter("{*}numbering")
    }
    places: dict[int, Place] = {
        number_in(shape, "id"): (number_in(head, "idRef") if kind == "NUMBER" else None, number_in(head, "level"))
        for shape in header.iter("{*}paraPr")
        for head in shape.iter("{*}heading")
        if (kind := head.get("type")) in ("OUTLINE", "NUMBER")
    }
    return Numbering(lists, places)


def number_in(element: "_Element", attribute: str) -> int:
    value = element.get(attribute, "")[:10]
    return int(value) if value.isdecimal() else -1


def _stored_levels(payload: bytes) -> Levels:
    """Seven heads, a start for the whole list, and from version 5.0.2.5 a start for each level."""
    heads, at = [], 0
    for _ in range(STORED_LEVELS):
        bits, length = struct.unpack_from("<I8xH", payload, at)
        at += 14 + 2 * length
        heads.append((bits >> 5 & 0b1111, payload[at - 2 * length : at].decode("utf-16-le", errors="replace")))
    starts = struct.unpack_from(f"<H{STORED_LEVELS}I", payload[at:].ljust(2 + 4 * STORED_LEVELS, b"\0"))
    starts = (starts[1] or starts[0], *starts[2:])
    return {depth: _level(depth, starts[depth], *head) for depth, head in enumerate(heads)}


def _level(depth: int, start: int, style: int | str, template: str) -> ListLevel:
    path = ".".join(f"%{number}" for number in range(1, min(depth + 1, MOST_LEVELS) + 1))
    slots = {"n": path, "N": f"{path}."}
    return ListLevel(
        max(start, 1), STYLE_NAMES.get(style, ""), SLOT.sub(lambda slot: slots.get(slot[1], f"%{slot[1]}"), template)
    )
