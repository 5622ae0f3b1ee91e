"""What a reader of some file format hands to the importer."""

from datetime import date

from msgspec import Struct

from wonjang.corpus.official import Remarks
from wonjang.law.decisions import Decision
from wonjang.law.refs import Numbered
from wonjang.law.statutes import Version


class StatuteText(Struct, frozen=True):
    """One version of a law, cut into pieces of UTF-8 and otherwise as printed.

    Most pieces repeat from version to version, so each is stored once and parsed only when it is asked for.
    """

    version: Version
    articles: tuple[tuple[Numbered, bytes], ...]  # each opens with its number: 제3조(제목) ① …
    addenda: tuple[bytes, ...] = ()  # each opens with 부칙 <제3379호,1981.3.5>
    headings: tuple[tuple[int, str], ...] = ()  # a 편, 장, 절 or 관, and the index of the first article under it
    annexes: bytes = b""  # the 첨부파일 list in legalize-kr's YAML, or a JSON list of `Annex`
    remarks: Remarks | None = None
    short_name: str = ""


class Interpretation(Struct, frozen=True):
    """A 법령해석례 of 법제처."""

    number: str  # 20-0359
    title: str
    answered: date | None
    question: str
    answer: str
    reasons: str
    url: str


class ShortNames(Struct, frozen=True):
    """Official short names, each with the name of its law."""

    names: dict[str, str]


class Synced(Struct, frozen=True):
    """Says that all the "laws", "prec" or "detc" that the service listed up to that day were asked for."""

    what: str
    day: date


Record = StatuteText | Decision | Interpretation | ShortNames | Synced
