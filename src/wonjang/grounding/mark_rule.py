"""Figures in units that have no table (70데시벨, 10g), and letters that name a class (B등급), compared as they are spelt."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from wonjang.grounding.alignment import Alignment
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.grounding.quantity_rule import figures_in

# Of a Hangul unit only the first syllable after any prefix counts, since a particle may follow.
_MARK = re.compile(
    r"(?<![\dA-Za-z제.,/])(?P<value>\d+(?:[.,/]\d+)*|[A-Z]{1,2}(?=[가-힣]))"
    r" ?(?P<unit>[A-Za-z℃㎀-㏿]+|(?:킬로|밀리|센티|메가|마이크로)?[가-힣])"
)
_SIGNS = re.compile(r"[A-Za-z/°]+|\d")


def signs(text: str) -> list[str]:
    """The digits, Latin letters and units of a text. A copy must keep them all."""
    return _SIGNS.findall(normalize("NFKC", text))


def compare_marks(alignment: Alignment) -> Iterator[Objection]:
    """Only ever doubts, as nothing is known of what these measure."""
    read = [figure.quantity.span for figure in figures_in(alignment.statement)]
    for said in _MARK.finditer(alignment.statement):
        if any(start <= said.start() < end for start, end in read):
            continue
        value, unit = _parts(said)
        if (value, unit) in map(_parts, _MARK.finditer(alignment.all_text)):
            continue
        for theirs in _MARK.finditer(alignment.closest[0]):
            other_value, other_unit = _parts(theirs)
            if value == other_value or (unit == other_unit and value.isalpha() == other_value.isalpha()):
                yield Objection(Flaw.QUANTITY, False, _whole(said), _whole(theirs), alignment.closest[0])
                break


def _parts(mark: re.Match[str]) -> tuple[str, str]:
    return mark["value"].replace(",", ""), normalize("NFKC", mark["unit"])


def _whole(mark: re.Match[str]) -> str:
    """To the end of its word, for the reader."""
    return mark[0] + mark.string[mark.end() :].partition(" ")[0]
