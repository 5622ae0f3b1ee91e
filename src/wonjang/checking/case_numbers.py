"""What a citation of a decision shows by itself, and which held case a wrong number may be a slip for."""

from collections.abc import Iterator
from datetime import date
from string import digits

from wonjang.checking.codes import Code
from wonjang.checking.phrasing import with_particle
from wonjang.checking.report import Finding
from wonjang.citations.cases import CONSTITUTIONAL_COURT_FOUNDED, can_have_number, implied_court
from wonjang.citations.forms import DecisionCitation
from wonjang.corpus.store import Corpus
from wonjang.law.refs import CONSTITUTIONAL_COURT, CaseNumber, DecisionRef

# Among the lower courts, the codes that a court of each kind has never used.
_NOT_HEARD_AT = {
    "고등법원": (
        "가합",
        "가단",
        "가소",
        "고합",
        "고단",
        "고정",
        "고약",
        "구합",
        "구단",
        "드합",
        "드단",
        "느합",
        "느단",
        "허",
    ),
    "지방법원": ("누", "루", "허"),
    "행정법원": ("누", "루", "허", "가합", "가단", "가소", "나", "고합", "고단", "고정", "노"),
}


def impossibilities(citation: DecisionCitation, today: date) -> Iterator[Finding]:
    number = citation.numbers[0]
    code = with_particle(f"사건부호 ‘{number.code}’", "은/는")
    if citation.decided:
        day, written = citation.decided.as_date(), str(citation.decided)
        if day is None:
            yield Finding.of(Code.DATE_IMPOSSIBLE, f"달력에 없는 날짜입니다: {written}", written=written)
        elif day > today:
            yield Finding.of(Code.DATE_IMPOSSIBLE, f"아직 오지 않은 날짜입니다: {written}", written=written)
        elif day.year < number.filing_year <= today.year:
            message = f"{number.filing_year}년에 접수된 사건을 그보다 앞선 {written}에 재판할 수는 없습니다."
            yield Finding.of(Code.DATE_IMPOSSIBLE, message, written=written)
    if number.filing_year > today.year:
        message = f"사건번호의 접수 연도({number.filing_year}년)가 아직 오지 않았습니다."
        yield Finding.of(Code.NUMBER_IMPOSSIBLE, message, written=str(number))
    elif number.serial == 0:
        yield Finding.of(Code.NUMBER_IMPOSSIBLE, "사건의 일련번호는 0일 수 없습니다.", written=str(number))
    elif citation.court == CONSTITUTIONAL_COURT and number.filing_year < CONSTITUTIONAL_COURT_FOUNDED:
        message = f"헌법재판소가 생기기 전인 {number.filing_year}년의 사건번호입니다."
        yield Finding.of(Code.NUMBER_IMPOSSIBLE, message, written=str(number))
    elif citation.court and not can_have_number(citation.court, number):
        user = implied_court(number) or "하급심"
        message = f"{code} {citation.court} 사건이 아니라 {user} 사건에 붙습니다."
        yield Finding.of(Code.COURT_MISMATCH, message, written=citation.court, source_says=user)
    elif citation.court and number.code in _NOT_HEARD_AT.get(citation.court.split()[0][-4:], ()):
        message = f"{code} {citation.court} 사건에 붙지 않습니다."
        yield Finding.of(Code.COURT_MISMATCH, message, written=citation.court)


def mistyped_from(corpus: Corpus, citation: DecisionCitation) -> DecisionRef | None:
    """A held decision of the same court and day whose number differs by one slip of the hand."""
    day = citation.decided.as_date() if citation.decided else None
    for number in _slips(citation.numbers[0]) if day and citation.court else ():
        for decision in corpus.decisions_numbered(number):
            if (decision.court, decision.decided) == (citation.court, day):
                return DecisionRef(decision.court, number)
    return None


def _slips(number: CaseNumber) -> list[CaseNumber]:
    serial = str(number.serial)
    serials = []
    for at in range(len(serial)):
        head, tail = serial[:at], serial[at + 1 :]
        serials += [head + tail, head + tail[:1] + serial[at] + tail[1:], *(head + digit + tail for digit in digits)]
    years = (CaseNumber(number.year + step, number.code, number.serial) for step in (-1, 1))
    return [*years, *(CaseNumber(number.year, number.code, int(each)) for each in dict.fromkeys(serials) if each)]
