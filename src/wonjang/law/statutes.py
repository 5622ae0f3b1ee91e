"""Laws, their promulgated versions and their articles."""

from datetime import date

from msgspec import Struct

from wonjang.law.refs import WHOLE, Numbered, Part, Pinpoint


class Clause(Struct, frozen=True, array_like=True, gc=False):
    """The own words of one 항, 호 or 목, without its label, its children or notes such as <개정 …>."""

    pinpoint: Pinpoint
    text: str
    deleted: bool = False


class Omission(Struct, frozen=True, gc=False):
    """The source lacks part of the text at this place, so what is not found there may still be law."""

    pinpoint: Pinpoint
    reason: str


class Article(Struct, frozen=True, gc=False):
    """`clauses` are in printed order. An article with no numbered 항 opens with a clause at WHOLE."""

    number: Numbered
    title: str
    clauses: tuple[Clause, ...]
    deleted: bool = False
    amended: tuple[date, ...] = ()  # from its <개정>, <신설> and 삭제 notes
    omissions: tuple[Omission, ...] = ()

    def within(self, pinpoint: Pinpoint) -> tuple[Clause, ...]:
        """The clauses at that place and below it; none if there is no such place."""
        return tuple(clause for clause in self.clauses if pinpoint.contains(clause.pinpoint))

    def text(self, pinpoint: Pinpoint = WHOLE) -> str:
        """That place as it is printed, under the lead-ins that it depends on."""
        return "\n".join(
            f"{_label(clause.pinpoint)}{clause.text}"
            for clause in self.clauses
            if pinpoint.contains(clause.pinpoint) or clause.pinpoint.contains(pinpoint)
        )


class Version(Struct, frozen=True, gc=False):
    """One promulgated text of a law."""

    law_id: str  # 법령ID: stays the same across amendments and renames
    serial: str  # 법령MST
    name: str
    kind: str  # 법률, 대통령령, 법무부령 …
    act_number: str  # 공포번호, without leading zeros
    promulgated: date
    effective: date
    repeals: bool = False


class Law(Struct, frozen=True):
    """`versions` are those held, in order of promulgation."""

    id: str
    name: str
    kind: str
    versions: tuple[Version, ...]


class Addendum(Struct, frozen=True):
    """The 부칙 of one act. One without articles has a single article numbered 0."""

    act_number: str
    promulgated: date | None
    articles: tuple[Article, ...]
    amending_law: str | None = None  # set where another law made the amendment


class Annex(Struct, frozen=True):
    """A 별표 or 별지 as the law lists it. Its content is a file at `url`; only 법제처 gives a 별표's `text`."""

    part: Part
    number: Numbered
    title: str
    url: str
    text: str = ""


def circled(paragraph: int) -> str:
    """Unicode has the circled numerals in three separate runs, and none past 50."""
    for first, last, symbol in ((1, 20, "①"), (21, 35, "㉑"), (36, 50, "㊱")):
        if first <= paragraph <= last:
            return chr(ord(symbol) + paragraph - first)
    return f"<{paragraph}>"


def _label(pinpoint: Pinpoint) -> str:
    if pinpoint.subitem:
        return f"    {pinpoint.subitem}. "
    if pinpoint.item:
        return f"  {pinpoint.item}. "
    return f"{circled(pinpoint.paragraph)} " if pinpoint.paragraph else ""
