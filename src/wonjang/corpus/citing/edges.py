"""What one decision cites, read with the one citation reader."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date

from msgspec import Struct

from wonjang.citations.cases import read_case_numbers
from wonjang.citations.forms import Basis, Citation, DecisionCitation, Origin, StatuteCitation
from wonjang.citations.names import LawNames, name_key
from wonjang.citations.reader import read_citations
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, CaseNumber, Numbered, Part


class ArticleEdge(Struct, frozen=True):
    law: str  # its `name_key`
    article: Numbered
    paragraph: int  # 0 where none is cited
    point: int  # the number of the 판시사항 that cites it; 0 where there is none
    headnote: bool  # listed in 참조조문 or 심판대상조문
    old: bool  # cited as 구 법
    moved: bool  # the headnote points to another article as today's, or says that it is gone
    day: date | None  # a day on which the law bore that name


class CaseEdge(Struct, frozen=True):
    court: str
    number: CaseNumber
    decided: date | None
    form: str | None
    en_banc: bool


# [1] or [1][3] in front of the entries that belong to those 판시사항; older headnotes have 가. or 가.나.
_POINTS = re.compile(r"(?:\[\d{1,2}\][\s,]*)+|(?:^|(?<=[/\n]))\s*(?:[가나다라마바사아자차카타파하]\.\s*)+")
_POINT_LETTERS = "가나다라마바사아자차카타파하"
# (현행 제35조 제2항 참조), (현행 삭제); it may hold a bracket such as (가)목.
_POINTER = re.compile(r"\(\s*현행(?:[^()]|\([^()]*\))*\)")
# (2011헌가31) after a party, or "나. 2011헌가31 사건" on a line of its own.
_CONSTITUTIONAL_NUMBERS = r"\d{2,4}헌[가마바]\d+(?:[,ㆍ·] ?(?:\d{2,4}헌[가마바])?\d+)*"
_MERGED_CASE = re.compile(
    rf"(?<=[가-힣○])\(({_CONSTITUTIONAL_NUMBERS})\)(?=[,\s]*(?:\n|[가-힣]+법원))"
    rf"|^\s*(?:\(\d+\)|[가-하\d]\.) ?({_CONSTITUTIONAL_NUMBERS})(?: 사건)?\s*?(?=\n)",
    re.MULTILINE,
)
_FACTS_END = 6000


def read_edges(decision: Decision, names: LawNames) -> tuple[set[ArticleEdge], set[CaseEdge]]:
    articles = {
        *_listed_articles(decision.cited_provisions, decision, names),
        *_listed_articles(decision.reviewed_provisions, decision, names),
    }
    # Headnotes repeat the opinion, and 참조조문 lists what they cite, so they are read only for want of both.
    prose = decision.opinion or ("" if articles else f"{decision.issues}\n{decision.holdings}")
    in_prose = read_citations(prose, names) if prose else ()
    listed = {(edge.law, edge.article, edge.paragraph) for edge in articles}
    for citation in in_prose:
        edge = _article_edge(citation, decision)
        if edge and (edge.law, edge.article, edge.paragraph) not in listed:
            articles.add(edge)
    cited_cases = read_citations(decision.cited_cases, names) if decision.cited_cases else ()
    return articles, {*_case_edges([*cited_cases, *in_prose], decision), *_merged_cases(decision)}


def _merged_cases(decision: Decision) -> Iterator[CaseEdge]:
    """The Constitutional Court's record gives one number, and the others only beside the parties and as headings."""
    if decision.court != CONSTITUTIONAL_COURT or not decision.numbers[0].code.endswith(("가", "마", "바")):
        return
    for match in _MERGED_CASE.finditer(decision.opinion, 0, _FACTS_END):
        for number in read_case_numbers(match[1] or match[2]):
            if number not in decision.numbers:
                yield CaseEdge(decision.court, number, decision.decided, decision.kind, en_banc=False)


def _listed_articles(text: str, decision: Decision, names: LawNames) -> Iterator[ArticleEdge]:
    if not text:
        return
    marks = list(_POINTS.finditer(text))
    mark_starts = [mark.start() for mark in marks]
    pointers = [pointer.span() for pointer in _POINTER.finditer(text)] if "현행" in text else []
    cited = read_citations(text, names)
    for citation, following in zip(cited, [*cited[1:], None], strict=False):
        start, end = citation.span
        mark = bisect_right(mark_starts, start) - 1
        current = any(first < end <= last for first, last in pointers)
        until = following.span[0] if following else len(text)
        moved = not current and any(start < first <= until for first, _ in pointers)
        for point in _point_numbers(marks[mark][0]) if mark >= 0 else (0,):
            if edge := _article_edge(citation, decision, point=point, current=current, moved=moved):
                yield edge


def _point_numbers(mark: str) -> list[int]:
    numbers = [int(number) for number in re.findall(r"\d+", mark)]
    return numbers or [_POINT_LETTERS.index(letter) + 1 for letter in mark if letter in _POINT_LETTERS]


def _article_edge(
    citation: Citation, decision: Decision, *, point: int | None = None, current: bool = False, moved: bool = False
) -> ArticleEdge | None:
    if not isinstance(citation, StatuteCitation) or not citation.law or not citation.article:
        return None
    if citation.part is not Part.MAIN or citation.origin is not Origin.STATUTE:
        return None
    # In a bare list the last law named is the one meant; in prose it is only a guess.
    if point is None and citation.basis is Basis.GUESSED:
        return None
    version = None if current else citation.version
    return ArticleEdge(
        name_key(citation.law),
        citation.article,
        citation.pinpoint.paragraph or 0,
        point or 0,
        headnote=point is not None,
        old=version is not None and (version.before is not None or version.after is None),
        moved=moved,
        day=(version.last_day if version else None) or decision.decided,
    )


def _case_edges(citations: Sequence[Citation], decision: Decision) -> Iterator[CaseEdge]:
    for citation in citations:
        if not isinstance(citation, DecisionCitation):
            continue
        decided = citation.decided.as_date() if citation.decided else None
        for number in citation.numbers:
            court = CONSTITUTIONAL_COURT if number.code.startswith("헌") else citation.court
            if court and not (court == decision.court and number in decision.numbers):
                yield CaseEdge(court, number, decided, citation.form, bool(citation.en_banc))
