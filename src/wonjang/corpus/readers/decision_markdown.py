"""Reads a decision in the Markdown of precedent-kr (either layout) or constitution-kr."""

import re

from wonjang.citations.cases import read_case_numbers
from wonjang.citations.courts import official_court
from wonjang.corpus.links import SITE
from wonjang.corpus.readers.front_matter import FrontMatter
from wonjang.errors import DocumentError
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT, CaseNumber

_SECTION = re.compile(r"\n## (판시사항|판결요지|결정요지|심판대상조문|참조조문|참조판례|판례내용|전문) *\n")
# The closing formula tells a 판결 from a 결정: "주문과 같이 판결한다".
_CLOSING_FORMULA = re.compile(r"주문과 ?같이 ?(판결|결정|명령)")
# Only the full bench of the Supreme Court prints separate opinions.
_SEPARATE_OPINION = re.compile(r"[\[(【] ?(?:다수 ?의견|대법[관원][^\]\n]{0,120}(?:반대|별개|보충) ?의견)")


def read_court_decision(front: FrontMatter, body: str) -> Decision:
    serial, sections = front.required("판례일련번호"), _sections(body)
    opinion, holdings = sections.get("판례내용", ""), sections.get("판결요지", "")
    court = front.required("법원명")
    return Decision(
        id=f"prec-{serial}",
        court=official_court(court),
        numbers=_numbers(front),
        decided=front.day("선고일자"),
        title=front.text("사건명"),
        url=front.text("출처"),
        kind=form_of(opinion),
        en_banc=is_en_banc(court, holdings),
        issues=sections.get("판시사항", ""),
        holdings=holdings,
        cited_provisions=sections.get("참조조문", ""),
        cited_cases=sections.get("참조판례", ""),
        opinion=opinion,
    )


def read_constitutional_decision(front: FrontMatter, body: str) -> Decision:
    serial, sections = front.required("헌재결정례일련번호"), _sections(body)
    return Decision(
        id=f"detc-{serial}",
        court=CONSTITUTIONAL_COURT,
        numbers=_numbers(front),
        decided=front.day("종국일자"),
        title=front.text("사건명"),
        # The file's own link is a call to the API, which needs a key.
        url=constitutional_url(serial) if "상세링크" in front else "",
        kind="결정",
        issues=sections.get("판시사항", ""),
        holdings=sections.get("결정요지", ""),
        reviewed_provisions=sections.get("심판대상조문", ""),
        cited_provisions=sections.get("참조조문", ""),
        cited_cases=sections.get("참조판례", ""),
        opinion=sections.get("전문", ""),
    )


def form_of(opinion: str) -> str | None:
    formulas: list[str] = _CLOSING_FORMULA.findall(opinion)
    return formulas[-1] if formulas else None


def is_en_banc(court: str, holdings: str) -> bool | None:
    return True if court == SUPREME_COURT and _SEPARATE_OPINION.search(holdings) else None


def constitutional_url(serial: str) -> str:
    return f"{SITE}/LSW/detcInfoP.do?detcSeq={serial}"


def _sections(body: str) -> dict[str, str]:
    pieces = _SECTION.split(body)
    return {name: text.strip() for name, text in zip(pieces[1::2], pieces[2::2], strict=True)}


def _numbers(front: FrontMatter) -> tuple[CaseNumber, ...]:
    written = front.required("사건번호")
    if numbers := read_case_numbers(written):
        return numbers
    raise DocumentError(f"사건번호를 읽을 수 없습니다: {written[:60]}")
