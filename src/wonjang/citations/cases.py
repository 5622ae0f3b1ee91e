"""Case numbers, and which court uses which case code in which years."""

import re

from wonjang.citations.courts import Level, level_of
from wonjang.citations.plain import PlainText
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, CaseNumber

_SUPREME_CODES = "다 다카 도 두 므 후 마 모 무 스 그 으 흐 히 추 오 감도 전도 보도 치도 감모 전모 보모 치모 감오 트 어 민상 형상 행상 민재항 형재항"
_LOWER_CODES = """가 가합 가단 가소 나 라 고 고합 고단 고정 고약 노 로 구 구합 구단 루 드 드합 드단 느 느합 느단 르 브 허
감고 감노 감로 전고 전노 전로 보고 보노 보로 치고 치노 치로 푸 크 버 서 동버 카합 카단 카명 즈합 즈단 타경 타채 타배 차 차전
회합 회단 회확 간회합 간회단 개회 개확 하합 하단 하면 하확 비합 비단 과 민공 형공 행공"""
_CONSTITUTIONAL_CODES = "헌가 헌나 헌다 헌라 헌마 헌바 헌사 헌아"
# Used at more than one level, or at different levels over the years.
_SHARED_CODES = """누 부 수 우 주 카 카기 카담 카확 카정 카임 카경 카구 카공 카소 카불 카허 즈 즈기 아 초 초기 초재 초보 초적 초사 타 타기 머 너 자 파 코
하 회 회기 하기 사 호파 호기 정로 정모 인 인라 인마 수흐 쿠 행 행항 민항 형항 민재 형비상 비상 선 특상 감 터 커 정 프"""

_LEVELS = {
    code: level
    for level, codes in (
        (Level.SUPREME, _SUPREME_CODES),
        (Level.LOWER, _LOWER_CODES),
        (Level.CONSTITUTIONAL, _CONSTITUTIONAL_CODES),
    )
    for code in codes.split()
}
KNOWN_CODES = frozenset([*_LEVELS, *_SHARED_CODES.split()])
# Administrative suits gained a third instance in March 1998, and 누 passed from the Supreme Court to the high courts.
ADMINISTRATIVE_REFORM = 1998
# Before this year the codes were assigned differently, and too few records survive to call any pairing impossible.
_CODES_SETTLED = 1970
CONSTITUTIONAL_COURT_FOUNDED = 1988

# A year, a code and a serial number: 2013다61381, 93 다 2629, 2013다 제61381호, 대법원-2015-두-12345.
NUMBER = (
    r"(?<!\d)(?P<year>\d{4}|\d\d)[\s-]?(?P<code>(?!제\d)[가-힣]{1,5}?)[\s-]?(?:(?<=\s)제)?(?P<serial>\d{1,7})(?!\d)"
)
_IN_FIELD = re.compile(rf"{NUMBER}|(?<![\d-])(?P<further>\d{{1,7}})(?!\d)")


def base_code(code: str) -> str:
    """The code without its mark of retrial: 재다 and 준재가단 are heard where 다 and 가단 are."""
    return code if code in KNOWN_CODES else code.removeprefix("준").removeprefix("재")


def is_known_code(code: str) -> bool:
    return base_code(code) in KNOWN_CODES


def case_number(year: str, code: str, serial: str) -> CaseNumber:
    """Two digits mean 19xx from 1945 on, and are otherwise an informal 20xx."""
    century = 0 if len(year) == 4 else 1900 if int(year) >= 45 else 2000
    return CaseNumber(century + int(year), code, int(serial))


def read_case_numbers(field: str) -> tuple[CaseNumber, ...]:
    """Every number in a 사건번호 field, such as `2016다37167, 37174(반소)`."""
    numbers: list[CaseNumber] = []
    for match in _IN_FIELD.finditer(PlainText(field).text):
        if match["year"]:
            numbers.append(case_number(match["year"], match["code"], match["serial"]))
        elif numbers:
            numbers.append(CaseNumber(numbers[-1].year, numbers[-1].code, int(match["further"])))
    return tuple(dict.fromkeys(numbers))


def level_using(number: CaseNumber) -> Level | None:
    """The one level of court that gave out such numbers in that year, or None if the code does not tell."""
    code = base_code(number.code)
    if code == "누" and number.filing_year != ADMINISTRATIVE_REFORM:
        return Level.SUPREME if number.filing_year < ADMINISTRATIVE_REFORM else Level.LOWER
    return _LEVELS.get(code)


def implied_court(number: CaseNumber) -> str | None:
    """The court that the code alone identifies."""
    level = level_using(number)
    return SUPREME_COURT if level is Level.SUPREME else CONSTITUTIONAL_COURT if level is Level.CONSTITUTIONAL else None


def can_have_number(court: str, number: CaseNumber) -> bool:
    """False only if the pairing is impossible, such as 대법원 with 가합, or 헌바 before the Court existed."""
    level, used_by = level_of(court), level_using(number)
    if used_by is Level.CONSTITUTIONAL:
        return level is used_by and number.filing_year >= CONSTITUTIONAL_COURT_FOUNDED
    if level is Level.CONSTITUTIONAL:
        return not is_known_code(number.code)
    return used_by in (None, level) or number.filing_year < _CODES_SETTLED
