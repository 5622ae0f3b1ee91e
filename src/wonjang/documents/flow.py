"""Paragraphs and their notes, laid out as one text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from lxml.etree import _Element

NOTES_HEADING = "\n[각주ㆍ미주]\n"
LONGEST_SOURCE_NOTE = 200
LONGEST_ROW = 1000  # a longer one holds running text, and is only a frame around it
LARGE_PICTURE_BYTES = 40_000  # a black and white scan of a page is larger; most logos and seals are smaller

# What stands before a note mark at the end of a sentence: 한다 / 한다. / 한다.”
SENTENCE_END = re.compile(r"다\.?[”’\"']?\.?\s*$")
# 다. after a syllable ends a sentence; after a space or a digit it numbers an item.
FINISHED_SENTENCE = re.compile(r"[가-힣]다\.")
OPENS_ARTICLE = re.compile(r"\s*제\s?\d+\s?조")


class Piece(Struct, frozen=True, gc=False):
    """`node` is the XML element that holds exactly these characters, where one does."""

    text: str
    node: "_Element | None" = None


class Note(Struct, frozen=True):
    """A footnote or an endnote, at the place of its mark."""

    paragraphs: list["Block"]


class Row(Struct, frozen=True):
    """One row of a table."""

    cells: list[list["Block"]]


class Extracted(Struct, frozen=True):
    """`pictures` counts those large enough to be a page of text, which nothing here can read."""

    text: str
    pictures: int = 0


Paragraph = list[Piece | Note]
Block = Paragraph | Row

NEW_LINE = Piece("\n")


def normalize(text: str) -> str:
    """Composed Hangul and one kind of line end, however the file was saved."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def text_of(pieces: Iterable[Piece]) -> str:
    return "".join([piece.text for piece in pieces])


def lay_out(blocks: Iterable[Block]) -> list[Piece]:
    """A line for each paragraph or row, then the notes.

    A note that only names the source of a sentence is put in brackets at its mark instead, as a judgment would cite
    it, so that the sentence is checked against that source.
    """
    pieces: list[Piece] = []
    notes: list[list[Piece]] = []
    for paragraph in _lines(blocks):
        start = len(pieces)
        for part in paragraph:
            if isinstance(part, Piece):
                pieces.append(part)
                continue
            note = list(_flatten(part))[:-1]
            before = text_of(pieces[max(start, len(pieces) - 4) :])
            if _only_names_a_source(text_of(note)) and SENTENCE_END.search(before[-8:]):
                pieces += [Piece("("), *note, Piece(")")]
            else:
                notes.append(note)
        pieces.append(NEW_LINE)
    if notes:
        pieces.append(Piece(NOTES_HEADING))
    for note in notes:
        pieces += [NEW_LINE, *note, NEW_LINE]
    return pieces


def _lines(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    for block in blocks:
        yield from _row_lines(block) if isinstance(block, Row) else [block]


def _row_lines(row: Row) -> list[Paragraph]:
    """As Markdown writes it, so that a citation is read with the cells beside it and with no other row's."""
    cells = [list(_lines(cell)) for cell in row.cells]
    paragraphs = [paragraph for cell in cells for paragraph in cell]
    words = "".join(map(_words, paragraphs))
    if len(cells) < 2 or len(words) > LONGEST_ROW or not words.strip():
        return paragraphs
    # The heading of a contract's own article is known by its place at the start of a line.
    line: Paragraph = [] if OPENS_ARTICLE.match(words) else [Piece("| ")]
    for cell in cells:
        for paragraph in cell:
            line += (*map(_unbroken, paragraph), Piece(" ")) if paragraph else ()
        line.append(Piece("| "))
    return [[*line[:-1], Piece("|")]]


def _words(paragraph: Paragraph) -> str:
    return text_of(part for part in paragraph if isinstance(part, Piece))


def _unbroken(part: Piece | Note) -> Piece | Note:
    return Piece(part.text.replace("\n", " ")) if isinstance(part, Piece) and part.node is None else part


def _flatten(note: Note) -> Iterator[Piece]:
    for paragraph in _lines(note.paragraphs):
        for part in paragraph:
            yield from [part] if isinstance(part, Piece) else _flatten(part)
        yield NEW_LINE


def _only_names_a_source(note: str) -> bool:
    return 0 < len(note.strip()) <= LONGEST_SOURCE_NOTE and "\n" not in note and not FINISHED_SENTENCE.search(note)
