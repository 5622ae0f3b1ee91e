"""What the rules found, in the words that a lawyer reads."""

from typing import assert_never

from wonjang.checking.codes import Code
from wonjang.checking.found import Found, FoundArticle
from wonjang.checking.phrasing import act_of, clipped, with_particle
from wonjang.checking.report import Finding
from wonjang.corpus.provisions import Revision
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.law.dates import spell_date
from wonjang.law.refs import StatuteRef

LONGEST_QUOTE = 200
NO_TEXT = Finding.of(Code.SUPPORT_NOT_ESTABLISHED, "본문이 자료에 없어 문장의 내용과 맞는지 확인하지 못했습니다.")
APPLIED = Finding.of(
    Code.SUPPORT_NOT_ESTABLISHED,
    "사안에 적용한 문장이어서 원문만으로는 맞는지 알 수 없습니다. 알맞은 근거인지 확인하십시오.",
)
TOO_LONG = Finding.of(Code.SUPPORT_NOT_ESTABLISHED, "문장이 너무 길어 원문과 견주어 보지 못했습니다.")

_CODES = {
    Flaw.QUANTITY: Code.QUANTITY_MISMATCH,
    Flaw.BOUND: Code.BOUND_MISMATCH,
    Flaw.QUOTATION: Code.QUOTATION_ALTERED,
    Flaw.TERM: Code.TERM_SWAPPED,
    Flaw.POLARITY: Code.POLARITY_REVERSED,
    Flaw.MODALITY: Code.MODALITY_CHANGED,
}


def quoted(words: str, particles: str = "") -> str:
    text = f"‘{clipped(words, LONGEST_QUOTE)}’"
    return with_particle(text, particles) if particles else text


def objection_finding(objection: Objection, *, firm: bool) -> Finding:
    written, says = objection.written, objection.source_says
    if says is None:
        message = f"문장의 {quoted(written, '은/는')} 원문에서 찾을 수 {'없습니다' if firm else '없었습니다'}."
    else:
        sides = (
            f"문장에는 {quoted(written, '이라고/라고')} 적었으나 원문에는 {quoted(says, '이라고/라고')} 되어 있습니다."
        )
        message = f"{_what_differs(objection.flaw)} {sides}" if firm else f"{sides} 같은 뜻인지 확인하십시오."
    return Finding.of(
        _CODES[objection.flaw] if firm else Code.WORDING_DIFFERS, message, written=written, source_says=says
    )


def outdated(objection: Objection, amended: Revision) -> Finding:
    now = (
        f"기준일의 원문에는 {quoted(objection.source_says, '이라고/라고')} 되어 있습니다"
        if objection.source_says
        else "기준일의 원문에는 없습니다"
    )
    message = (
        f"{quoted(objection.written, '은/는')} 개정 전의 수치입니다. "
        f"{spell_date(amended.starts)} 시행된 개정({act_of(amended.version)})으로 바뀌어 {now}."
    )
    return Finding.of(Code.QUANTITY_OUTDATED, message, written=objection.written, source_says=objection.source_says)


def wrong_place(cited: StatuteRef, better: StatuteRef, passage: str, *, firm: bool) -> Finding:
    if firm:
        opening = f"이 내용은 {with_particle(cited.pinpoint, '이/가')} 아니라 {better.pinpoint}에 있습니다"
    else:
        opening = f"{cited.pinpoint}보다 {with_particle(better.pinpoint, '이/가')} 이 문장에 더 가깝습니다"
    code = Code.WRONG_PARAGRAPH if firm else Code.SUPPORT_NOT_ESTABLISHED
    return Finding.of(code, f"{opening}: {quoted(passage)}", source_says=clipped(passage), suggestion=str(better))


def minority(kind: str, passage: str, *, firm: bool) -> Finding:
    if firm:
        message = f"법원의 판단이 아니라 {kind}의 내용입니다: {quoted(passage)}"
    else:
        message = f"가장 가까운 부분이 {kind}입니다. 법원의 판단도 같은지 확인하십시오: {quoted(passage)}"
    return Finding.of(Code.DISSENT_AS_HOLDING if firm else Code.MINORITY_OPINION, message, source_says=clipped(passage))


def off_point(found: Found, passage: str, better: str | None = None, its_passage: str = "") -> Finding:
    source = "조문은" if isinstance(found, FoundArticle) else "판례는" if found.decision.opinion else "판례의 요지는"
    message = f"인용한 {source} 이 문장과 다른 내용입니다. 가장 가까운 부분도 {quoted(passage)}입니다."
    if better:
        message += f" {with_particle(better, '이/가')} 더 가깝습니다: {quoted(its_passage)}"
    return Finding.of(Code.OFF_POINT, message, source_says=clipped(passage), suggestion=better)


def topic_elsewhere(topic: str, title: str, better: StatuteRef) -> Finding:
    message = f"인용한 조문의 제목은 {quoted(title)}이고, {quoted(topic, '은/는')} {better}의 제목입니다. 조문 번호를 확인하십시오."
    return Finding.of(Code.TITLE_DIFFERS, message, written=topic, source_says=title, suggestion=str(better))


def not_established(judge_failure: str | None = None) -> Finding:
    message = "원문이 이 문장을 뒷받침하는지 확인하지 못했습니다. 가장 가까운 부분과 견주어 보십시오."
    if judge_failure:
        message += f" 판정 모델은 답하지 못했습니다: {judge_failure}"
    return Finding.of(Code.SUPPORT_NOT_ESTABLISHED, message)


def cleared_by(judge: str) -> Finding:
    return Finding.of(Code.SUPPORT_BY_MODEL, f"원문이 이 문장을 뒷받침한다는 판단에 모델({judge})의 의견을 썼습니다.")


def _what_differs(flaw: Flaw) -> str:
    match flaw:
        case Flaw.QUANTITY:
            return "수치가 다릅니다."
        case Flaw.BOUND:
            return "수치의 범위가 다릅니다."
        case Flaw.QUOTATION:
            return "인용문이 원문과 다릅니다."
        case Flaw.TERM:
            return "용어가 다릅니다."
        case Flaw.POLARITY:
            return "결론이 원문과 반대입니다."
        case Flaw.MODALITY:
            return "의무인지 재량인지가 원문과 다릅니다."
        case _:
            assert_never(flaw)
