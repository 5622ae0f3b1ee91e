"""Binary HWP 5, with its 배포용 form.

syhwp unlocks the sections and splits them into records. Its own text is not used: it drops tabs and fixed spaces, so
that words run together, and mixes page headers into the body.
"""

import re
import struct
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO

from olefile import OleFileIO
from syhwp import SyhwpError
from syhwp._hwp5 import _open_distributed
from syhwp._records import iter_records

from wonjang.documents.flow import LARGE_PICTURE_BYTES, Block, Extracted, Note, Paragraph, Piece, Row, lay_out, text_of
from wonjang.documents.hwp_numbering import Numbering, numbering_of_hwp
from wonjang.documents.limits import MAX_UNPACKED_BYTES, require_unpacked_size
from wonjang.documents.refusals import damaged, encrypted, unsupported

Record = tuple[int, int, bytes]  # tag, depth, payload

# Bits of the file header.
COMPRESSED, PASSWORD, DISTRIBUTED, DRM, CERTIFICATE, CERTIFICATE_DRM = 0x1, 0x2, 0x4, 0x10, 0x100, 0x400
# Record tags.
PARAGRAPH, PARAGRAPH_TEXT, CONTROL, LIST, TABLE = 66, 67, 71, 72, 77
# Control ids, which are stored backwards: page header and footer, hidden comment, section layout.
SKIPPED_CONTROLS = frozenset(name[::-1] for name in (b"head", b"foot", b"tcmt", b"secd"))
SECTION_LAYOUT = b"secd"[::-1]
NOTE_CONTROLS = frozenset(name[::-1] for name in (b"fn  ", b"en  "))

NOTE_MARK, TAB = "\x11", "\t"
# A control with parameters fills eight UTF-16 units: itself, six of data, itself. A surrogate pair in the data
# decodes to one character, so the closing repeat is what ends it. Any other control fills one unit.
CONTROL_CHARACTER = re.compile(
    r"([\x01-\x09\x0b\x0c\x0e-\x17])(?:.{6}\1|.{3,5}\1|.{0,7})|[\x00\x0a\x0d\x18-\x1f]", re.DOTALL
)
PRINTED_AS = {TAB: "\t", NOTE_MARK: NOTE_MARK, "\x0a": "\n", "\x18": "-", "\x1e": " ", "\x1f": " "}

# What olefile, zlib and syhwp raise, depending on where the damage is.
OLE_DAMAGE = (OSError, ValueError, IndexError, OverflowError, struct.error, zlib.error, SyhwpError)


def read_hwp(data: bytes) -> Extracted:
    try:
        with OleFileIO(BytesIO(data)) as container:
            header, *sections = _streams(container)
            numbering = numbering_of_hwp(iter_records(header))
            sizes = [container.get_size(path) for path in container.listdir() if path[0] == "BinData"]
    except OLE_DAMAGE as error:
        raise damaged("HWP") from error
    if not sections:
        raise damaged("HWP")
    text = text_of(lay_out(p for section in sections for p in _paragraphs(iter_records(section), numbering)))
    return Extracted(text, sum(size >= LARGE_PICTURE_BYTES for size in sizes))


def _streams(container: OleFileIO) -> Iterator[bytes]:
    """The header, which is never locked, and then the sections."""
    if container.exists("EncryptedPackage"):
        raise encrypted("Word")
    if not container.exists("FileHeader"):
        raise unsupported("Word 97-2003 문서" if container.exists("WordDocument") else "HWP가 아닌 복합 문서")
    (flags,) = struct.unpack_from("<I", container.openstream("FileHeader").read(), 36)
    if flags & (PASSWORD | DRM | CERTIFICATE | CERTIFICATE_DRM):
        raise encrypted("HWP")
    folder = "ViewText" if flags & DISTRIBUTED else "BodyText"
    count = sum(path[0] == folder and path[-1].startswith("Section") for path in container.listdir())
    unpacked = 0
    for name in ("DocInfo", *(f"{folder}/Section{number}" for number in range(count))):
        stream = container.openstream(name).read()
        if name.startswith("ViewText"):
            stream = _open_distributed(stream)
        if flags & COMPRESSED:
            stream = _inflate(stream, unpacked)
        unpacked += len(stream)
        yield stream


def _inflate(section: bytes, unpacked: int) -> bytes:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    inflated = inflater.decompress(section, MAX_UNPACKED_BYTES - unpacked + 1)
    require_unpacked_size(unpacked + len(inflated))
    if not inflater.eof:
        raise damaged("HWP")
    return inflated


def _paragraphs(records: Iterable[Record], numbering: Numbering) -> list[Block]:
    """Records are flat, and their depth tells what holds what."""
    body: list[Block] = []
    flows: list[tuple[int, list[Block]]] = [(-1, body)]  # open controls, each with where its paragraphs go
    tables: dict[
        int, tuple[list[Block], dict[bytes, Row]]
    ] = {}  # by depth: where an open table's rows go, and its rows
    latest: dict[int, Paragraph] = {}  # by depth
    unfilled: dict[int, list[Note]] = {}  # by depth: the marks of the latest paragraph whose notes are still to come
    shapes: list[tuple[Paragraph, int]] = []
    for tag, depth, payload in records:
        while depth <= flows[-1][0]:
            flows.pop()
        tables = {at: table for at, table in tables.items() if at <= depth} if tables else tables
        flow = flows[-1][1]
        if tag == PARAGRAPH:
            latest[depth] = []
            flow.append(latest[depth])
            shapes.append((latest[depth], int.from_bytes(payload[8:10], "little")))
        elif tag == PARAGRAPH_TEXT and (paragraph := latest.get(depth - 1)) is not None:
            paragraph += _parts(payload)
            unfilled[depth] = [part for part in reversed(paragraph) if isinstance(part, Note)]
        elif tag == TABLE:
            tables[depth] = (flow, {})
        elif tag == LIST and depth in tables:
            # A cell, with the number of its row. Its paragraphs follow at its own depth.
            (outside, rows), number = tables[depth], payload[10:12]
            if number not in rows:
                outside.append(rows.setdefault(number, Row([])))
            rows[number].cells.append([])
            flows.append((depth - 1, rows[number].cells[-1]))
        elif tag == CONTROL and payload[:4] in SKIPPED_CONTROLS:
            flows.append((depth, []))
            if payload[:4] == SECTION_LAYOUT:
                numbering.outline = int.from_bytes(payload[18:20], "little")
        elif tag == CONTROL and payload[:4] in NOTE_CONTROLS and unfilled.get(depth):
            flows.append((depth, unfilled[depth].pop().paragraphs))
    # Only now, since the layout that names the section's outline lies inside its first paragraph.
    for paragraph, shape in shapes:
        if label := numbering.next_label(shape):
            paragraph.insert(0, Piece(label))
    return body


def _parts(payload: bytes) -> Iterator[Piece | Note]:
    stored = payload.decode("utf-16-le", errors="replace")
    printed = CONTROL_CHARACTER.sub(lambda control: PRINTED_AS.get(control[0][0], ""), stored)
    first, *others = printed.split(NOTE_MARK)
    yield Piece(first)
    for text in others:
        yield Note([])
        yield Piece(text)
