"""Printed pages without their running headers and footers, which would split a citation that crosses a page."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

MARGIN = 0.15  # of the page's height, at the top and at the bottom
RUNNING_SHARE = 0.4  # of the pages: under half, since odd and even pages may differ

# A number that stands alone, as a page's does. Those of 제750조 and 2013다61381 do not.
LONE_NUMBER = re.compile(r"(?<!\w)\d+(?=쪽|면|페이지|\W|$)")
# A footnote can repeat from page to page as a footer does, and must still be checked.
CITES = re.compile(r"제 ?\d+ ?조|\d\. ?(?:선고|자 )")
# 3, - 3 -, 3 / 12, (3), 3쪽, Page 3 of 12
PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d{1,4})? ?(?:쪽|면|페이지)?[-–—)\] ]*", re.IGNORECASE
)


class Line(Struct, frozen=True):
    text: str
    height: float  # where it stands, from 0 at the foot of the page to 1 at its top

    @property
    def in_margin(self) -> bool:
        return not MARGIN < self.height < 1 - MARGIN


def without_running_lines(pages: Sequence[Sequence[Line]]) -> list[list[Line]]:
    """The first page keeps its header: it may be the only place where a title stands."""
    seen = Counter(shape for page in pages for shape in {_shape(line) for line in page if line.in_margin})
    least = max(2, RUNNING_SHARE * len(pages))

    def is_running(line: Line) -> bool:
        if not line.in_margin or CITES.search(line.text):
            return False
        return seen[_shape(line)] >= least or bool(PAGE_NUMBER.fullmatch(line.text.strip()))

    bodies = []
    for number, page in enumerate(pages):
        # Only what lies outside all of the page's own text can be a header or a footer.
        own = [line.height for line in page if line.text.strip() and not is_running(line)]
        foot, top = min(own, default=0.5), max(own, default=0.5)
        printed = [line for line in page if line.text.strip()]
        # Put first, where it splits nothing: a file may store its header after the body.
        header = [line for line in printed if line.height > top and not number]
        bodies.append(header + [line for line in printed if foot <= line.height <= top])
    return bodies


def _shape(line: Line) -> tuple[str, bool]:
    return LONE_NUMBER.sub("#", line.text.strip()), line.height > 0.5
