"""What the rules found, in the words that a lawyer reads."""

from typing import assert_never

from wonjang.checking.codes import Code
from wonjang.checking.phrasing import clipped, with_particle
from wonjang.checking.report import Finding
from wonjang.grounding.grounds import Flaw, Objection

LONGEST_QUOTE = 200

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


def not_established(passage: str | None) -> Finding:
    if passage is None:
        return Finding.of(Code.SUPPORT_NOT_ESTABLISHED, "본문이 자료에 없어 문장의 내용과 맞는지 확인하지 못했습니다.")
    message = "원문이 이 문장을 뒷받침하는지 확인하지 못했습니다. 가장 가까운 부분과 견주어 보십시오."
    return Finding.of(Code.SUPPORT_NOT_ESTABLISHED, message, source_says=clipped(passage))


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
