"""The service's list of a law's texts: one row for each day on which some act changes it."""

from collections.abc import Iterable, Sequence
from datetime import date

from msgspec import Struct, structs

from wonjang.corpus.lawgokr.client import Client
from wonjang.corpus.lawgokr.replies import Node
from wonjang.corpus.lawgokr.statutes import is_repeal, official_name, read_law
from wonjang.corpus.official import Listed, Remarks
from wonjang.corpus.texts import StatuteText
from wonjang.errors import SourceError
from wonjang.law.dates import spell_date

ALL_TIMES = "1,2,3"  # past, upcoming and current
_MOST_PAGES = 30


class Row(Struct, frozen=True, order=True):
    """In their order, the last row that has started on a day gives the text of that day."""

    effective: date
    promulgated: date
    digits: int
    number: str
    serial: str
    law_id: str
    name: str
    short_name: str
    repeals: bool

    @property
    def act(self) -> tuple[date, int, str]:
        """Orders acts by promulgation."""
        return self.promulgated, self.digits, self.number

    def __str__(self) -> str:
        return f"{self.name} 제{self.number}호({spell_date(self.promulgated)} 공포)"


def read_rows(listed: Iterable[Node]) -> list[Row]:
    return sorted(set(map(_row, listed)))


def history_of(client: Client, law_id: str) -> list[Row]:
    rows = [
        row for row in read_rows(client.rows("eflaw", _MOST_PAGES, LID=law_id, nw=ALL_TIMES)) if row.law_id == law_id
    ]
    if not rows:
        raise SourceError("법제처가 이 법령의 연혁 목록을 주지 않았습니다.")
    return rows


def in_force(rows: Sequence[Row], day: date) -> Row | None:
    return max((row for row in rows if row.effective <= day), default=None)


def fetch_text(client: Client, row: Row, rows: Iterable[Row], today: date, *, consolidated: bool) -> StatuteText:
    """The service answers some wrong requests with the current text, so what comes is compared with what was asked."""
    target, day = ("eflaw", {"efYd": f"{row.effective:%Y%m%d}"}) if consolidated else ("law", {})
    reply = client.record(target, MST=row.serial, **day)
    if reply is None:
        raise SourceError(f"법제처의 목록에는 있으나 본문을 받지 못했습니다: {row}")
    text = read_law(reply, consolidated=consolidated)
    got = text.version
    same_day = got.effective == row.effective or not consolidated
    if not same_day or (got.law_id, got.promulgated, got.act_number) != (row.law_id, row.promulgated, row.number):
        raise SourceError(f"법제처가 요청한 것과 다른 본문을 보냈습니다: {row}")
    schedule = tuple(sorted({Listed(each.effective, each.promulgated, each.number) for each in rows}))
    return structs.replace(text, remarks=structs.replace(text.remarks or Remarks(), schedule=schedule, confirmed=today))


def _row(listed: Node) -> Row:
    promulgated, number = listed.required_day("공포일자"), listed.text("공포번호").lstrip("0")
    return Row(
        effective=listed.day("시행일자") or promulgated,
        promulgated=promulgated,
        digits=len(number),
        number=number,
        serial=listed.number("법령일련번호"),
        law_id=listed.number("법령ID").zfill(6),
        name=official_name(listed.text("법령명한글")),
        short_name=official_name(listed.text("법령약칭명")),
        repeals=is_repeal(listed.text("제개정구분명")),
    )
