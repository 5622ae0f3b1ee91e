"""Reads the 부칙 of one act."""

import re

from wonjang.corpus.articles import parse_article
from wonjang.law.dates import printed_day
from wonjang.law.refs import Numbered
from wonjang.law.statutes import Addendum

# 부칙(민사집행법) <제6627호,2002.1.26>. law.go.kr's own files put the other law's name last, and space the date.
_HEADING = re.compile(
    r"\s*부\s*칙 *(?:\(?(?P<law>[^<\n]*)\))? *"
    r"(?:<[^\d<>\n]*(?:(?P<number>\d+(?:-\d+)?) ?호)?,? *(?:(?P<year>\d{4})\D+(?P<month>\d\d?)\D+(?P<day>\d\d?))?[^<>\n]*>)?"
    r"(?: *\((?P<law_after>[^\n]*)\)(?=\n))?"
)
# An article of the 부칙 itself has a title or is left out (생략). Other lines that open with 제N조 quote an amendment.
_ARTICLE = re.compile(
    r"^\s*제(?P<number>\d{1,3})조(?:의(?P<branch>\d{1,2}))?(?= ?[(【]| ?삭제|[^\n\"]{0,20}생략\s*$| [이본] ?[법영령규])",
    re.MULTILINE,
)


def parse_addendum(printed: str, *, first_article_only: bool = False) -> Addendum:
    heading = _HEADING.match(printed)
    body = printed[heading.end() :] if heading else printed
    starts = _article_starts(body)
    pieces = [body[start:end] for start, end in zip([0, *starts], [*starts, len(body)], strict=True)]
    pieces = [piece for piece in pieces if piece.strip()]
    articles = tuple(map(parse_article, pieces[:1] if first_article_only else pieces))
    if not heading:
        return Addendum("", None, articles)
    number = (heading["number"] or "").lstrip("0")
    promulgated = printed_day(*heading.group("year", "month", "day"))
    return Addendum(number, promulgated, articles, heading["law"] or heading["law_after"])


def _article_starts(body: str) -> list[int]:
    """An article that the 부칙 writes into another law looks the same, but breaks the numbering."""
    starts, last, may_jump = [], Numbered(0), False
    for match in _ARTICLE.finditer(body):
        number = Numbered(int(match["number"]), int(match["branch"] or 0))
        if last < number and (may_jump or number.number <= last.number + 1):
            starts.append(match.start())
            last, may_jump = number, "생략" in body[match.end() : match.end() + 20]
    return starts
