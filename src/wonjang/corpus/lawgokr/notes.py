"""The note that 법제처 prints under an article which the Constitutional Court struck down."""

import re

from msgspec import Struct

from wonjang.citations.cases import read_case_numbers
from wonjang.law.dates import printed_day
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT

# [단순위헌, 2014헌바148, 2018.8.30 민법 … 헌법에 위반된다.] A note that the article was since amended has no case number.
_NOTE = re.compile(
    r"^\[(?:(?P<ruling>[가-힣 ]{2,12}), ?)?(?P<numbers>\d{2,4} ?헌[가-힣] ?\d.*?)[, ]+"
    r"(?P<year>\d{4})\. ?(?P<month>\d\d?)\. ?(?P<day>\d\d?)[., ]*(?P<order>[\s\S]*?헌법에[\s\S]*?)\]$",
    re.MULTILINE,
)


class Noted(Struct, frozen=True):
    """`by` holds only what the note tells: its opinion is the 주문."""

    by: Decision
    ruling: str
    order: str


def ruling_notes(remarks: str) -> list[str]:
    return [note[0] for note in _NOTE.finditer(remarks) if read_case_numbers(note["numbers"])]


def read_note(printed: str) -> Noted:
    """`printed` is one of `ruling_notes`."""
    note = _NOTE.match(printed)
    assert note
    numbers = read_case_numbers(note["numbers"])
    decided = printed_day(*note.group("year", "month", "day"))
    opinion = f"【주 문】\n{note['order']}\n【이 유】"
    by = Decision(f"note-{numbers[0]}", CONSTITUTIONAL_COURT, numbers, decided, "", kind="결정", opinion=opinion)
    return Noted(by, note["ruling"] or "", note["order"])
