"""Joins the lines that a printed page broke. Korean wraps inside words, and the page does not say where it did."""

import re
from collections.abc import Sequence

SYLLABLES = re.compile(r"(?=([가-힣]{2} ?[가-힣]{1,2}))")
# A particle or ending, or a word that stands alone.
ENDS_A_WORD = re.compile(
    r"(?:[가-힣)」”][은는을를의에과와로]|에서|하여|하고|따라|따른|대한|관한|(?<!\S)(?:및|그|수|등|각))$"
)


class Joiner:
    """Learns from the unbroken lines of the same text how it spaces its words."""

    def __init__(self, text: str) -> None:
        runs = set(SYLLABLES.findall(text))
        self._seen = runs | {run[:-1] for run in runs}

    def join(self, lines: Sequence[str]) -> str:
        parts = list(lines[:1])
        for line in lines[1:]:
            parts += [self._gap("".join(parts[-3:])[-4:], line), line]
        return "".join(parts)

    def _gap(self, before: str, after: str) -> str:
        if before.endswith(("(", "「", "“", "ㆍ")) or after.startswith((")", "」", "”", "ㆍ", ",", ".", "(")):
            return ""
        if before.endswith((",", ".")):
            return " "
        for left, right in ((2, 2), (2, 1)):
            joined, spaced = (before[-left:] + gap + after[:right] in self._seen for gap in ("", " "))
            if joined != spaced:
                return " " if spaced else ""
        return " " if ENDS_A_WORD.search(before) else ""
