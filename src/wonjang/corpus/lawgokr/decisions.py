"""Reads a decision or a 법령해석례 out of a reply, or out of a row of a list, which has the same fields and no text."""

import html
import re

from wonjang.citations.cases import read_case_numbers
from wonjang.citations.courts import official_court
from wonjang.corpus.lawgokr.replies import Node
from wonjang.corpus.links import SITE
from wonjang.corpus.readers.decision_markdown import constitutional_url, form_of, is_en_banc
from wonjang.corpus.texts import Interpretation
from wonjang.errors import DocumentError
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, CaseNumber

_BREAK = re.compile(r"\s*<br ?/?>[ \t]*", re.IGNORECASE)
# The tax authority's rows put the court in the number: 수원고등법원-2025-누-984.
_COURT_FIRST = re.compile(r"[가-힣]+(?:\([가-힣]+\))?(?=-?\d)")
_DATE_AFTER = re.compile(r"\(\d{4}\.[\d. ]+\)")
_FORM = re.compile(r"(?:전원합의체 ?)?(판결|결정|명령)")


def read_court_decision(reply: Node) -> Decision:
    serial = reply.number("판례정보일련번호" if "판례정보일련번호" in reply else "판례일련번호")
    in_number = _COURT_FIRST.match(reply.text("사건번호"))
    court = official_court(in_number[0] if in_number and not reply.text("법원명") else reply.required("법원명"))
    title, kind = _prose(reply, "사건명"), reply.text("판결유형")
    holdings, opinion = _prose(reply, "판결요지"), _prose(reply, "판례내용")
    return Decision(
        id=f"prec-{serial}",
        court=court,
        numbers=numbers_of(reply),
        decided=reply.day("선고일자"),
        title=title,
        url=f"{SITE}/LSW/precInfoP.do?precSeq={serial}",
        kind=form[1] if (form := _FORM.match(kind)) else form_of(opinion),
        en_banc=True if "전원합의체" in kind else is_en_banc(court, holdings),
        issues=_prose(reply, "판시사항"),
        holdings=holdings,
        cited_provisions=_prose(reply, "참조조문"),
        cited_cases=_prose(reply, "참조판례"),
        opinion=opinion,
    )


def read_constitutional_decision(reply: Node) -> Decision:
    serial = reply.number("헌재결정례일련번호")
    return Decision(
        id=f"detc-{serial}",
        court=CONSTITUTIONAL_COURT,
        numbers=numbers_of(reply),
        decided=reply.day("종국일자"),
        title=_prose(reply, "사건명"),
        url=constitutional_url(serial),
        kind="결정",
        issues=_prose(reply, "판시사항"),
        holdings=_prose(reply, "결정요지"),
        reviewed_provisions=_prose(reply, "심판대상조문"),
        cited_provisions=_prose(reply, "참조조문"),
        cited_cases=_prose(reply, "참조판례"),
        opinion=_prose(reply, "전문"),
    )


def read_interpretation(reply: Node) -> Interpretation:
    return Interpretation(
        number=reply.required("안건번호"),
        title=_prose(reply, "안건명"),
        answered=reply.day("해석일자") or reply.day("회신일자"),
        question=_prose(reply, "질의요지"),
        answer=_prose(reply, "회답"),
        reasons=_prose(reply, "이유"),
        url=f"{SITE}/LSW/expcInfoP.do?expcSeq={reply.number('법령해석례일련번호')}",
    )


def numbers_of(reply: Node) -> tuple[CaseNumber, ...]:
    written = reply.required("사건번호")
    bare = _DATE_AFTER.sub("", written)
    if court := _COURT_FIRST.match(bare):
        bare = bare[court.end() :].replace("-", "")
    if numbers := read_case_numbers(bare):
        return numbers
    raise DocumentError(f"사건번호를 읽을 수 없습니다: {written[:60]}")


def _prose(reply: Node, key: str) -> str:
    return html.unescape(_BREAK.sub("\n", reply.text(key))).strip()
