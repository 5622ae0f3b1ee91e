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
LARGE_PICTURE_BYTES = 40_000  # a black and white scan of a page is larger; most logos and seals are smaller

# What stands before a note mark at the end of a sentence: 한다 / 한다. / 한다.”
SENTENCE_END = re.compile(r"다\.?[”’\"']?\.?\s*$")
# 다. after a syllable ends a sentence; after a space or a digit it numbers an item.
FINISHED_SENTENCE = re.compile(r"[가-힣]다\.")


class Piece(Struct, frozen=True, gc=False):
    """`node` is the XML element that holds exactly these characters, where one does."""

    text: str
    node: "_Element | None" = None


class Note(Struct, frozen=True):
    """A footnote or an endnote, at the place of its mark."""

    paragraphs: list["Paragraph"]


class Extracted(Struct, frozen=True):
    """`pictures` counts those large enough to be a page of text, which nothing here can read."""

    text: str
    pictures: int = 0


Paragraph = list[Piece | Note]

NEW_LINE = Piece("\n")


def normalize(text: str) -> str:
    """Composed Hangul and one kind of line end, however the file was saved."""
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def text_of(pieces: Iterable[Piece]) -> str:
    return "".join([piece.text for piece in pieces])


def lay_out(paragraphs: Iterable[Paragraph]) -> list[Piece]:
    """A line for each paragraph, then the notes.

    A note that only names the source of a sentence is put in brackets at its mark instead, as a judgment would cite
    it, so that the sentence is checked against that source.
    """
    pieces: list[Piece] = []
    notes: list[list[Piece]] = []
    for paragraph in paragraphs:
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


def _flatten(note: Note) -> Iterator[Piece]:
    for paragraph in note.paragraphs:
        for part in paragraph:
            yield from [part] if isinstance(part, Piece) else _flatten(part)
        yield NEW_LINE


def _only_names_a_source(note: str) -> bool:
    return 0 < len(note.strip()) <= LONGEST_SOURCE_NOTE and "\n" not in note and not FINISHED_SENTENCE.search(note)
