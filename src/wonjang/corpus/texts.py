"""What a reader of some file format hands to the importer."""

from msgspec import Struct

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
    annexes: bytes = b""  # the 첨부파일 list, in legalize-kr's YAML


Record = StatuteText | Decision
