"""Courts: their official names, and the level of each."""

import re
from enum import StrEnum

from wonjang.citations.plain import PlainText
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT


class Level(StrEnum):
    SUPREME = "supreme"
    CONSTITUTIONAL = "constitutional"
    LOWER = "lower"


_KINDS = {
    "고등법원": ("고등법원", "고법", "고판", "고결"),
    "지방법원": ("지방법원", "지법", "지판", "지결"),
    "가정법원": ("가정법원", "가법", "가판"),
    "행정법원": ("행정법원", "행법", "행판"),
    "회생법원": ("회생법원", "회법"),
}
_OFFICIAL_KIND = {short: kind for kind, shorts in _KINDS.items() for short in shorts}
_SUPREME_SPELLINGS = ("대법원", "대법", "대판", "대결", "대전판", "대전합")
_CONSTITUTIONAL_SPELLINGS = ("헌법재판소", "헌재결", "헌재", "헌결")
_SEAT = r"(?:서울|부산|대구|인천|광주|대전|울산|수원|춘천|청주|전주|창원|제주|의정부|마산|세종)(?:\s?(?:중앙|[동서남북]부|민사|형사))?"
_KIND = rf"(?:고등|지방|가정|행정|회생)\s법원|{'|'.join(_OFFICIAL_KIND)}"
# 성남지원, perhaps with a 시ㆍ군법원 under it; or a high court's outlying bench, which shares the court's numbers.
_BRANCH = r"(?P<branch>(?:\s?[가-힣]{2,3}\s?지원)?(?:\s?[가-힣]{2,3}[시군]법원)?)"
_BENCH = r"(?:\s?\([가-힣]{2}(?:재판)?부?\)|\s?(?:춘천|인천|청주|전주|제주|창원|울산)\s?(?:재판)?부)?"

# A seat that is not listed is still read, so that an invented court is reported under the name it was given.
COURT = rf"""(?:
    (?P<supreme>{"|".join(_SUPREME_SPELLINGS)})
    |(?P<constitutional>헌법\s재판소|{"|".join(_CONSTITUTIONAL_SPELLINGS)})
    |(?:(?P<seat>{_SEAT})\s?|(?<![가-힣])(?P<other_seat>[가-힣]{{2,6}}?))(?P<kind>{_KIND}){_BRANCH}{_BENCH}
    |(?P<special>특허법원|(?<![가-힣])[가-힣]{{0,8}}(?:군사법원|군법회의)|조선고등법원|(?<![가-힣])[가-힣]{{2,3}}지원)
)"""
_COURT = re.compile(COURT, re.VERBOSE)


def court_in(match: re.Match[str]) -> str:
    """The official name of the court that a pattern holding `COURT` matched."""
    if match["supreme"]:
        return SUPREME_COURT
    if match["constitutional"]:
        return CONSTITUTIONAL_COURT
    if match["special"]:
        return match["special"]
    seat = "".join((match["seat"] or match["other_seat"]).split())
    branch = "".join(match["branch"].split()).replace("지원", "지원 ")
    return f"{seat}{_OFFICIAL_KIND[''.join(match['kind'].split())]} {branch}".strip()


def official_court(written: str) -> str:
    """수원지법성남지원 is 수원지방법원 성남지원. A name that is not understood comes back trimmed."""
    plain = " ".join(PlainText(written).text.replace("\\t", " ").strip("\"' \n").split())
    match = _COURT.fullmatch(plain)
    return court_in(match) if match else plain


def level_of(court: str) -> Level:
    return {SUPREME_COURT: Level.SUPREME, CONSTITUTIONAL_COURT: Level.CONSTITUTIONAL}.get(court, Level.LOWER)
