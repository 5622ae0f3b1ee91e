"""Court decisions."""

from datetime import date

from msgspec import Struct

from wonjang.law.refs import CaseNumber, DecisionRef


class Decision(Struct, frozen=True):
    """A section that the source lacks is empty."""

    id: str
    court: str
    numbers: tuple[CaseNumber, ...]  # every merged number, the leading one first
    decided: date | None
    title: str  # 사건명
    url: str = ""
    kind: str | None = None  # 판결, 결정 or 명령, where known
    en_banc: bool | None = None  # None where the source does not tell
    issues: str = ""  # 판시사항
    holdings: str = ""  # 판결요지 or 결정요지
    reviewed_provisions: str = ""  # 심판대상조문
    cited_provisions: str = ""  # 참조조문
    cited_cases: str = ""  # 참조판례
    opinion: str = ""  # 판례내용 or 전문

    @property
    def ref(self) -> DecisionRef:
        return DecisionRef(self.court, self.numbers[0])
