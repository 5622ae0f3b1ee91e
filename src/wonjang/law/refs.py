"""The identity of a source, field by field, and its one spelling."""

from enum import StrEnum

from msgspec import Struct

SUPREME_COURT = "대법원"
CONSTITUTIONAL_COURT = "헌법재판소"
DANGI_OFFSET = 2333  # 단기 4291 is 1958


class Numbered(Struct, frozen=True, order=True, array_like=True, gc=False):
    """A number with its 가지번호: 제839조의2 is Numbered(839, 2)."""

    number: int
    branch: int = 0

    def spell(self, unit: str) -> str:
        return f"제{self.number}{unit}의{self.branch}" if self.branch else f"제{self.number}{unit}"

    def __str__(self) -> str:
        return f"{self.number}의{self.branch}" if self.branch else str(self.number)


class Pinpoint(Struct, frozen=True, omit_defaults=True, gc=False):
    """A place inside an article: 항, 호 and 목. With none of them it is the whole article."""

    paragraph: int | None = None
    item: Numbered | None = None
    subitem: str | None = None

    def contains(self, other: "Pinpoint") -> bool:
        """Whether `other` is this place or lies inside it."""
        return (
            self.paragraph in (None, other.paragraph)
            and self.item in (None, other.item)
            and self.subitem in (None, other.subitem)
        )

    def __str__(self) -> str:
        levels = (
            self.paragraph is not None and f"제{self.paragraph}항",
            self.item and self.item.spell("호"),
            self.subitem and f"{self.subitem}목",
        )
        return " ".join(level for level in levels if level)


WHOLE = Pinpoint()


class Part(StrEnum):
    MAIN = "본칙"
    ADDENDUM = "부칙"
    ANNEX = "별표"
    FORM = "별지"


class StatuteRef(Struct, frozen=True, tag="statute", tag_field="kind", omit_defaults=True):
    """A provision under the official name of its law. For a 별표 or 별지, `article` is that annex's number."""

    law: str
    article: Numbered | None = None
    pinpoint: Pinpoint = WHOLE
    part: Part = Part.MAIN

    @property
    def authority(self) -> "StatuteRef":
        """The article without its pinpoint."""
        return StatuteRef(self.law, self.article, part=self.part)

    def __str__(self) -> str:
        words = [self.law] if self.part is Part.MAIN else [self.law, self.part.value]
        if self.article:
            words.append(self.article.spell("조") if self.part in (Part.MAIN, Part.ADDENDUM) else str(self.article))
        if self.pinpoint != WHOLE:
            words.append(str(self.pinpoint))
        return " ".join(words)


class CaseNumber(Struct, frozen=True, order=True, array_like=True):
    """`year` has four digits: 93다2629 has 1993, and 4291민상407 keeps its 단기 year."""

    year: int
    code: str
    serial: int

    @property
    def filing_year(self) -> int:
        return self.year - DANGI_OFFSET if 4278 <= self.year <= 4299 else self.year

    def __str__(self) -> str:
        year = f"{self.year % 100:02}" if 1900 <= self.year <= 1999 else self.year
        return f"{year}{self.code}{self.serial}"


class DecisionRef(Struct, frozen=True, tag="decision", tag_field="kind"):
    """A lower court's number is unique only within that court, so the court is part of the identity."""

    court: str
    number: CaseNumber

    @property
    def authority(self) -> "DecisionRef":
        """A decision is cited whole."""
        return self

    def __str__(self) -> str:
        return f"{self.court} {self.number}"


Ref = StatuteRef | DecisionRef
