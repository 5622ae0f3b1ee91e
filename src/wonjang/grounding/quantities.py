"""Periods, amounts, rates, ages and counts, read from any spelling into values that can be compared."""

import re
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct, structs

from wonjang.citations.forms import Span


class Unit(StrEnum):
    """Weeks are counted in days and years in months. 30일 and 1개월 stay apart, as they do in law."""

    MINUTE = "분"
    DAY = "일"
    MONTH = "개월"
    WON = "원"
    RATIO = "비율"
    MULTIPLE = "배"
    AGE = "세"
    PERSON = "명"
    TIMES = "회"
    INSTALMENT = "기"
    METRE = "미터"
    SQUARE_METRE = "제곱미터"
    KILOGRAM = "킬로그램"


PERIODS = frozenset({Unit.MINUTE, Unit.DAY, Unit.MONTH})


class Bound(StrEnum):
    AT_LEAST = "이상"
    OVER = "초과"
    AT_MOST = "이하"
    UNDER = "미만"


class Quantity(Struct, frozen=True, gc=False):
    """`span` and `written` cover the figure and its unit, without the bound."""

    value: Fraction
    unit: Unit
    written: str
    span: Span
    bound: Bound | None = None

    @property
    def amount(self) -> tuple[Fraction, Unit]:
        """Equal for every spelling of the same figure."""
        return self.value, self.unit

    def measures_like(self, other: "Quantity") -> bool:
        """Whether one could have been written in place of the other."""
        return self.unit is other.unit or (self.unit in PERIODS and other.unit in PERIODS)


_UNITS: dict[str, tuple[Unit, Fraction]] = {
    spelling: (unit, Fraction(size))
    for spellings, unit, size in (
        ("분", Unit.MINUTE, "1"),
        ("시간", Unit.MINUTE, "60"),
        ("일 영업일", Unit.DAY, "1"),
        ("주 주일", Unit.DAY, "7"),
        ("월 개월 달", Unit.MONTH, "1"),
        ("년 개년", Unit.MONTH, "12"),
        ("원", Unit.WON, "1"),
        ("% ％ 퍼센트 프로 푼", Unit.RATIO, "1/100"),
        ("할", Unit.RATIO, "1/10"),
        ("배", Unit.MULTIPLE, "1"),
        ("세 살", Unit.AGE, "1"),
        ("명 인 사람", Unit.PERSON, "1"),
        ("회 차례 번", Unit.TIMES, "1"),
        ("기", Unit.INSTALMENT, "1"),
        ("미터 m", Unit.METRE, "1"),
        ("센티미터 cm", Unit.METRE, "1/100"),
        ("킬로미터 km", Unit.METRE, "1000"),
        ("제곱미터 ㎡", Unit.SQUARE_METRE, "1"),
        ("킬로그램 kg", Unit.KILOGRAM, "1"),
        ("톤", Unit.KILOGRAM, "1000"),
    )
    for spelling in spellings.split()
}
_DIGIT_WORDS = {word: value for value, word in enumerate("일이삼사오육칠팔구", start=1)}
_SMALL_POWERS = {"십": 10, "백": 100, "천": 1000}
_LARGE_POWERS = {"만": 10**4, "억": 10**8, "조": 10**12}
_NATIVE = {"한": 1, "두": 2, "세": 3, "석": 3, "네": 4, "넉": 4, "다섯": 5, "여섯": 6, "일곱": 7, "여덟": 8, "아홉": 9}
_NATIVE_TENS = {"열": 10, "스무": 20, "스물": 20, "서른": 30}
_WORDS: dict[str, tuple[Unit, Fraction]] = {
    "하루": (Unit.DAY, Fraction(1)),
    "이틀": (Unit.DAY, Fraction(2)),
    "사흘": (Unit.DAY, Fraction(3)),
    "나흘": (Unit.DAY, Fraction(4)),
    "닷새": (Unit.DAY, Fraction(5)),
    "일주일": (Unit.DAY, Fraction(7)),
    "열흘": (Unit.DAY, Fraction(10)),
    "보름": (Unit.DAY, Fraction(15)),
    "반년": (Unit.MONTH, Fraction(6)),
    "절반": (Unit.RATIO, Fraction(1, 2)),
    "반수": (Unit.RATIO, Fraction(1, 2)),
    "과반": (Unit.RATIO, Fraction(1, 2)),
}

# Spaces are written [ ] because these pieces go into verbose patterns.
_DIGITS = r"\d{1,15}(?:,\d{3}){0,5}(?:\.\d{1,6})?"
# 30, 1,000만, 1억 5천만. 조 counts only before 원 or a smaller power, since it is also an article.
_FIGURE = rf"{_DIGITS}(?:[ ]?(?:[십백천만억]|조(?=[ ]?원|[ ]?\d+[천백억]))(?:[ ]?{_DIGITS})?){{0,8}}"
# 일천만, 삼십. A lone syllable such as 이 or 사 is far more often a word.
_SPELT_FIGURE = r"(?:[일이삼사오육칠팔구]?[십백천만억][ ]?){1,8}[일이삼사오육칠팔구]?"
_QUANTITY = re.compile(
    rf"""
    (?P<date>\d{{4}}\ ?년(?:\ ?\d\d?월(?:\ ?\d\d?일)?)?|\d\d?월\ ?(?:\d\d?|말)일|\d{{4}}\.\ ?\d\d?\.\ ?\d\d?)
    | (?<![\d.,])(?<!(?<![가-힣])제)(?:
        (?P<denominator>{_FIGURE}|(?<![가-힣])[백천만])\ ?분의\ ?(?P<numerator>{_FIGURE})
        | (?P<above>\d{{1,3}})/(?P<below>\d{{1,4}})(?![\d/])
        | (?P<figure>{_FIGURE})\ ?(?P<unit>{"|".join(sorted(_UNITS, key=len, reverse=True))})(?![a-z])
    )
    | (?<![가-힣\d])(?:
        (?!만일|만\ ?[일년])(?P<spelt>{_SPELT_FIGURE}|[일삼오육칠팔](?=\ ?(?:년|개월)))\ ?(?P<spelt_unit>원|년|개월|일)
        | (?=[가-힣])(?!한\ ?사람)(?P<tens>{"|".join(_NATIVE_TENS)})?(?P<ones>{"|".join(_NATIVE)})?(?<=[가-힣])
          \ ?(?P<native_unit>달|배|번|차례|명|사람|살|시간|주)
          (?=$|[^가-힣]|[이가을를은는의에도만간씩로까치분]|으로|부터)
        | (?P<word>{"|".join(_WORDS)})
    )
    """,
    re.VERBOSE,
)
# The unit syllable is only the start of another word: 3 기타, 2 인정, 5 원칙.
_OTHER_WORD = re.compile(
    r"기[타간관재준록업본일]|인[정가도용지수]|원[칙고심본]|(?<![만억천백0] )(?<![만억천백0])원인|주[택식된장소요의주]|세[대무금액]|회[사계원의생]|배[상우당]"
    r"|일[반정방체시]|일부(?!터)|명[령의시백]|분[기할야]|번[지호째]|할 수"
)
_FIGURE_TOKEN = re.compile(rf"{_DIGITS}|[가-힣]")
_YEARLY = re.compile(r"[연년] ?$")  # 연 5분 is a rate of interest, not five minutes
_NOT = r"[가-힣]{0,4}[ ]?(?:못|않|아니|안[ ]|수[는도]?[ ]없)"
# What follows a figure, in order of precedence: "넘지 못한다" is an upper limit although 넘다 is "over".
_BOUND_AFTER = re.compile(
    rf"""(?:간|분|수)?[을를이가에의]?\ ?(?:
        (?P<AT_MOST>이하|이내|내(?![가-힣])|내[에로의]|안[에으]|한도|범위|(?:초과|넘){_NOT})
        | (?P<AT_LEAST>이상) | (?P<OVER>초과|넘) | (?P<UNDER>미만|미달|못\ 미|안\ [되된])
    )""",
    re.VERBOSE,
)
_BOUND_BEFORE = re.compile(r"(?:(?P<AT_MOST>최대|최장|최고|길어도)|(?P<AT_LEAST>최소|최저|적어도))한? ?$")


def read_quantities(text: str) -> list[Quantity]:
    """Every figure with a unit, in order. Dates and the numbers of provisions are not quantities."""
    found: list[Quantity] = []
    for match in _QUANTITY.finditer(text):
        if amount := _amount(match):
            quantity = Quantity(*amount, match[0], match.span(), _bound(match))
            if found and _continues(found[-1], quantity, text):
                head = found.pop()
                span = head.span[0], quantity.span[1]
                whole = text[span[0] : span[1]]
                quantity = structs.replace(quantity, value=head.value + quantity.value, written=whole, span=span)
            found.append(quantity)
    return found


def _amount(match: re.Match[str]) -> tuple[Fraction, Unit] | None:
    if match["date"]:
        return None
    if match["word"]:
        unit, value = _WORDS[match["word"]]
        return value, unit
    if denominator := match["denominator"] or match["below"]:
        parts = _value(denominator)
        return (_value(match["numerator"] or match["above"]) / parts, Unit.RATIO) if parts else None
    if match["native_unit"]:
        unit, size = _UNITS[match["native_unit"]]
        return size * (_NATIVE_TENS.get(match["tens"], 0) + _NATIVE.get(match["ones"], 0)), unit
    group = "unit" if match["unit"] else "spelt_unit"
    if _OTHER_WORD.match(match.string, match.start(group)) and not match.string.startswith("주의 ", match.start(group)):
        return None
    yearly = match[group] == "분" and _YEARLY.search(match.string, max(0, match.start() - 2), match.start())
    unit, size = _UNITS["푼" if yearly else match[group]]
    return size * _value(match["figure"] or match["spelt"]), unit


def _value(figure: str) -> Fraction:
    if figure.isdecimal():
        return Fraction(int(figure))
    total = group = pending = Fraction(0)
    for token in _FIGURE_TOKEN.findall(figure):
        if token in _LARGE_POWERS:
            total += (group + pending or 1) * _LARGE_POWERS[token]
            group = pending = Fraction(0)
        elif token in _SMALL_POWERS:
            group += (pending or 1) * _SMALL_POWERS[token]
            pending = Fraction(0)
        else:
            pending = Fraction(_DIGIT_WORDS.get(token) or token.replace(",", ""))
    return total + group + pending


def _bound(match: re.Match[str]) -> Bound | None:
    if match["word"] == "과반":
        return Bound.OVER
    text, start = match.string, match.start()
    found = _BOUND_AFTER.match(text, match.end()) or _BOUND_BEFORE.search(text, max(0, start - 5), start)
    return Bound[found.lastgroup] if found and found.lastgroup else None


def _continues(head: Quantity, tail: Quantity, text: str) -> bool:
    """1년 6개월 and 2할 5푼 are one figure each."""
    adjacent = text[head.span[1] : tail.span[0]] in ("", " ")
    return adjacent and head.unit is tail.unit and head.written[-1] in "년할간" and tail.value < head.value
