import struct

import pytest

from tests.documents.files import hwp, hwp_paragraph, hwpx, record
from wonjang.documents.reading import read_document

# Each level's template, its style in HWP and in HWPX, and its start.
LEVELS = [("제^1조", 0, "DIGIT", 3), ("^2", 1, "CIRCLED_DIGIT", 1), ("^3.", 8, "HANGUL_SYLLABLE", 1), ("^N", 0, "", 1)]
# Shape 0 has no number, and shape n has that of level n.
PARAGRAPHS = [(0, "가상 규정"), (1, "목적"), (2, "하나"), (3, "목"), (2, "둘"), (1, "정의"), (4, "끝"), (2, "다시")]
EXPECTED = "가상 규정\n제3조 목적\n① 하나\n가. 목\n② 둘\n제4조 정의\n4.①.가.1. 끝\n② 다시\n"


def numbered_hwp(outline):
    levels = LEVELS + [("", 0, "", 1)] * 3
    heads = b"".join(struct.pack("<I8xH", code << 5, len(text)) + text.encode("utf-16-le") for text, code, *_ in levels)
    info = record(23, 1, bytes(100)) + record(23, 1, heads + struct.pack("<H7I", 0, *(level[3] for level in levels)))
    info += record(25, 1, bytes(32))
    for depth in range(len(LEVELS)):
        info += record(25, 1, struct.pack("<I26xH", (1 if outline else 2) << 23 | depth << 25, 0 if outline else 2))
    first, *others = (hwp_paragraph(text, shape=shape) for shape, text in PARAGRAPHS)
    return hwp(first + record(71, 1, struct.pack("<4s14xH", b"dces", 2)) + b"".join(others), info=info)


def numbered_hwpx(outline):
    heads = "".join(
        f'<paraHead level="{level}" start="{start}" numFormat="{style}">{text}</paraHead>'
        for level, (text, _, style, start) in enumerate(LEVELS, 1)
    )
    kind = 'type="OUTLINE" idRef="0"' if outline else 'type="NUMBER" idRef="2"'
    shapes = "".join(f'<paraPr id="{depth + 1}"><heading {kind} level="{depth}"/></paraPr>' for depth in range(4))
    body = "".join(f'<p paraPrIDRef="{shape}"><run><t>{text}</t></run></p>' for shape, text in PARAGRAPHS)
    return hwpx(f'<secPr outlineShapeIDRef="2"/>{body}', header=f'<numbering id="2">{heads}</numbering>{shapes}')


@pytest.mark.parametrize("build", [numbered_hwp, numbered_hwpx])
@pytest.mark.parametrize("outline", [False, True])
def test_automatic_numbers_are_read_as_they_are_printed(build, outline):
    assert read_document(build(outline), "가상.hwp").text == EXPECTED
