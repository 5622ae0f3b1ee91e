"""Provisions and decisions cut into the smallest claims that are still true when read alone."""

import re
from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from wonjang.citations.opinions import by_opinion, deciding_view, opens_with_heading
from wonjang.citations.sentences import sentence_spans
from wonjang.law.decisions import Decision
from wonjang.law.refs import WHOLE, Pinpoint
from wonjang.law.statutes import Article, Clause


class Section(StrEnum):
    PROVISION = "조문"
    ISSUE = "판시사항"
    HOLDING = "판결요지"
    REASONS = "이유"


class AtomicClaim(Struct, frozen=True, gc=False):
    """`parts` are verbatim runs of the source: the lead-ins that the claim depends on, then its own words."""

    parts: tuple[str, ...]
    pinpoint: Pinpoint = WHOLE
    section: Section = Section.PROVISION
    point: str | None = None  # the number of a headnote: "1" for [1], "가" for 가.
    minority: str | None = None  # the kind of separate opinion, such as 반대의견; None where the court itself speaks
    refers_to: tuple[int, ...] = ()  # the 항 of the same article that it names, as 전항 or 제1항

    @property
    def text(self) -> str:
        return " ".join(self.parts)

    @property
    def point_number(self) -> int:
        """가 is 1; 0 where the headnotes are not numbered."""
        point = self.point or "0"
        return int(point) if point.isdigit() else _LETTERS.index(point) + 1


# 제1항 or 전항 of this article: not one that follows another article's number or 같은 조.
_OWN_PARAGRAPH = re.compile(
    r"(?P<elsewhere>(?:조(?:의\d+)?|같은 조) ?(?:제\d+항(?:부터|까지|[ㆍ,]| 및| 또는| 내지)? ?)+)"
    r"|제(?P<first>\d+)항(?:(?:부터| 내지) ?제(?P<last>\d+)항)?"
    r"|(?<![가-힣])전(?P<back>\d?)항"
)
_LETTERS = "가나다라마바사아자차카타파하"
# [1] anywhere; 가. or 1. only where a sentence could begin. The Constitutional Court's text has no line breaks.
_POINT = re.compile(
    rf"\[(\d{{1,2}})\]|(?:^|(?<=다\.)|(?<=[극례]\))|(?<=사례))\s*([{_LETTERS}]|\d{{1,2}})\.(?!\s*\d+\.)",
    re.MULTILINE,
)
_QUALIFIES_PREVIOUS = re.compile(r"다만|단,|그러나|그렇지만|하지만")
_REASONS_HEADING = re.compile(r"【\s*이\s*유\s*】")
_SHORTEST_CLAIM = 8


def article_claims(article: Article) -> tuple[AtomicClaim, ...]:
    """One claim for each 항, 호 or 목 that has nothing below it. A 단서 stays with its 본문, a 호 with its lead-in."""
    claims = []
    lead_ins: list[Clause] = []
    clauses = [clause for clause in article.clauses if clause.text and not clause.deleted]
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        lead_ins = [above for above in lead_ins if _leads_into(above, clause)]
        if following and _leads_into(clause, following):
            lead_ins.append(clause)
            continue
        parts = (*(above.text for above in lead_ins), clause.text)
        refers_to = _paragraphs_named(" ".join(parts), clause.pinpoint.paragraph)
        claims.append(AtomicClaim(parts, clause.pinpoint, refers_to=refers_to))
    return tuple(claims)


def decision_claims(decision: Decision) -> tuple[AtomicClaim, ...]:
    """The claims of the headnotes: the 판결요지, then the 판시사항. Check `minority` before quoting one as the holding."""
    issues = (
        AtomicClaim((" ".join(text.split()),), section=Section.ISSUE, point=point)
        for point, questions in headnote_points(decision.issues)
        for text in questions.split(" / ")
        if len(text.strip()) >= _SHORTEST_CLAIM
    )
    return (*_holding_claims(decision.holdings), *issues)


def reasoning_claims(decision: Decision) -> tuple[AtomicClaim, ...]:
    """The sentences of the full text. They include the facts, the parties' arguments and the court below."""
    reasons = _REASONS_HEADING.split(decision.opinion, maxsplit=1)[-1]
    return tuple(
        AtomicClaim((sentence,), section=Section.REASONS, minority=minority)
        for minority, text in by_opinion(reasons, None, deciding_view(reasons))
        for sentence in _sentences(text)
    )


def _leads_into(above: Clause, below: Clause) -> bool:
    return (
        below.pinpoint.item is not None and above.pinpoint != below.pinpoint and above.pinpoint.contains(below.pinpoint)
    )


def _paragraphs_named(text: str, own: int | None) -> tuple[int, ...]:
    named: set[int] = set()
    for match in _OWN_PARAGRAPH.finditer(text) if own else ():
        if match["first"]:
            named.update(range(int(match["first"]), int(match["last"] or match["first"]) + 1))
        elif own and not match["elsewhere"]:
            named.update(range(max(1, own - int(match["back"] or 1)), own))
    return tuple(sorted(named - {own}))


def _holding_claims(holdings: str) -> Iterator[AtomicClaim]:
    minority, deciding, ends_at = None, deciding_view(holdings), ""
    for point, headnote in headnote_points(holdings):
        # A bracketed number starts a new question; 가. and 1. also number the paragraphs of a dissent.
        opening = None if f"[{point}]" in holdings or point == ends_at else minority
        # An opinion that has a number of its own ends at the next number.
        if point and opens_with_heading(headnote):
            ends_at = str(int(point) + 1) if point.isdigit() else _LETTERS.partition(point)[2][:1]
        elif not (opening and point) or point.isdigit() == ends_at.isdigit():
            ends_at = ""
        for minority, text in by_opinion(headnote, opening, deciding):
            for sentence in _sentences(text):
                yield AtomicClaim((sentence,), section=Section.HOLDING, point=point, minority=minority)


def headnote_points(text: str) -> Iterator[tuple[str | None, str]]:
    point, start = None, 0
    for match in _POINT.finditer(text):
        yield point, text[start : match.start()]
        point, start = match[1] or match[2], match.end()
    yield point, text[start:]


def _sentences(text: str) -> list[str]:
    """Sentences, each with those after it that take something back."""
    sentences: list[str] = []
    for start, end in sentence_spans(text):
        sentence = " ".join(text[start:end].split())
        if sentences and _QUALIFIES_PREVIOUS.match(sentence):
            sentences[-1] += f" {sentence}"
        elif len(sentence) >= _SHORTEST_CLAIM:
            sentences.append(sentence)
    return sentences
