"""What a citation holds, as it was written."""

from datetime import date
from enum import StrEnum

from msgspec import Struct

from wonjang.law.refs import WHOLE, CaseNumber, DecisionRef, Numbered, Part, Pinpoint, StatuteRef

Span = tuple[int, int]


class Basis(StrEnum):
    """How the reader knows which law is meant. A guess must never lead to a fault."""

    STATED = "stated"
    INHERITED = "inherited"  # a list, 같은 법, or an alias that the text defines
    GUESSED = "guessed"


class Origin(StrEnum):
    """What kind of instrument is cited. Only a statute can be expected in the corpus."""

    STATUTE = "statute"
    FOREIGN = "foreign"
    TREATY = "treaty"
    ORDINANCE = "ordinance"
    ADMINISTRATIVE_RULE = "administrative_rule"
    BILL = "bill"


class Act(Struct, frozen=True):
    """A promulgation as a bracket names it: 2018. 3. 20. 법률 제15513호."""

    promulgated: date | None = None
    kind: str | None = None
    number: str | None = None
    action: str | None = None  # 제정, 개정, 전부개정 or 폐지
    impossible_date: str | None = None  # as written, where the calendar has no such day


class VersionClaim(Struct, frozen=True):
    """The text after one act, before another, or between them. With neither, it is a bare 구."""

    after: Act | None = None
    before: Act | None = None

    @property
    def last_day(self) -> date | None:
        """The eve of the act that ended this text."""
        ended = self.before.promulgated if self.before else None
        return date.fromordinal(max(1, ended.toordinal() - 1)) if ended else None


class WrittenDate(Struct, frozen=True, array_like=True):
    """Kept as numbers, because a citation can name a day that does not exist."""

    year: int
    month: int
    day: int

    def as_date(self) -> date | None:
        try:
            return date(self.year, self.month, self.day)
        except ValueError:
            return None

    def __str__(self) -> str:
        return f"{self.year}. {self.month}. {self.day}."


class DatedEvent(Struct, frozen=True):
    """What a bracket says happened to a provision, and when: (2020. 7. 31. 신설). An unstated month or day is 0."""

    when: WrittenDate
    event: str | None  # 시행, 개정, 신설, 제정 or 공포
    of_law: bool = False  # the bracket follows the law's name, not the article


class StatuteCitation(Struct, frozen=True, tag="statute", tag_field="kind"):
    """`law` is an official name known to the reader, or None if the law could not be identified."""

    span: Span
    law: str | None
    written_law: str
    basis: Basis
    article: Numbered | None
    pinpoint: Pinpoint = WHOLE
    part: Part = Part.MAIN
    origin: Origin = Origin.STATUTE
    sentence_part: str | None = None  # 본문, 단서, 전단, 후단 …
    title: str | None = None
    version: VersionClaim | None = None
    addendum_of: Act | None = None
    label: str | None = None  # a description in brackets that claims no title: 제1항(횡령의 점)
    unexplained: str | None = None  # words before a known name that may make it an invented one
    events: tuple[DatedEvent, ...] = ()

    @property
    def ref(self) -> StatuteRef | None:
        return StatuteRef(self.law, self.article, self.pinpoint, self.part) if self.law else None


class DecisionCitation(Struct, frozen=True, tag="decision", tag_field="kind"):
    """`court` is the full official name. A field that the text does not state is None."""

    span: Span
    court: str | None
    numbers: tuple[CaseNumber, ...]
    court_basis: Basis = Basis.STATED
    decided: WrittenDate | None = None
    form: str | None = None  # 판결, 결정 or 명령
    en_banc: bool | None = None
    opinion: str | None = None  # 다수의견, 반대의견 …
    period: WrittenDate | None = None  # a year, or a year and month, with 0 for what is not stated
    case_name: str | None = None  # [손해배상(기)]

    @property
    def ref(self) -> DecisionRef | None:
        return DecisionRef(self.court, self.numbers[0]) if self.court else None


class OtherKind(StrEnum):
    INCOMPLETE = "incomplete"  # 2019다XXXXX, 제○조
    UNREADABLE = "unreadable"  # 제3-5조, 제750조의0
    DIVISION = "division"  # 상법 제3편
    RULING = "ruling"  # 해석례, 조심, 노동위원회
    ADMINISTRATIVE_RULE = "administrative_rule"
    FOREIGN = "foreign"


class OtherCitation(Struct, frozen=True, tag="other", tag_field="kind"):
    """Looks like a citation, but is neither a provision nor a court's decision that can be looked up."""

    span: Span
    what: OtherKind
    number: str | None = None  # the 안건번호 of a 법령해석례: 20-0359

    @property
    def ref(self) -> None:
        return None


Citation = StatuteCitation | DecisionCitation | OtherCitation


def is_of_the_day(citation: Citation) -> bool:
    """Whether it means the text in force: not a named version, a 부칙 or a 별표, which share its numbers."""
    return not isinstance(citation, StatuteCitation) or (citation.version is None and citation.part is Part.MAIN)
