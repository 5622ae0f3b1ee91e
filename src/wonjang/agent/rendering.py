"""An answer as plain text, for a person."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from wonjang.agent.answer import AnswerClaim, Authority, Content, Excerpt
from wonjang.evidence.review import UNSETTLED
from wonjang.evidence.wording import shared_opening, squeeze
from wonjang.law.dates import spell_date

SAMPLE_NOTICE = "[가상] 시험용으로 지어낸 자료입니다. 실제 법령이나 판례가 아닙니다."
QUOTED = "질문과 관련된 법령과 판례의 원문을 골라 그대로 옮겼습니다. 사안에 대한 판단은 아닙니다."
ABSTAINED = (
    "답변을 보류합니다. 보유한 법령과 판례에서 이 질문에 답할 근거를 찾지 못했습니다.\n"
    "법률 질문이라면 누가, 무엇을, 어떻게 했는지를 더 구체적으로 적어 주십시오."
)
NOT_FOUND = "답변을 보류합니다. 찾으시는 조문이나 판례를 기준일에 유효한 근거로 확인하지 못했습니다."
BLOCKED = "답변을 보류합니다. 초안에서 검증을 통과한 문장이 너무 적습니다."
GROUNDS, REMARKS, NOT_CONFIRMED = "근거", "검토자 의견(검증하지 않음)", "확인하지 못한 것"
READ_FIRST = "먼저 알아 둘 것"
SHORTEST_LEAD_IN = 15
_LEAD_IN = re.compile(r".*(?:다\.|각 목.*?(?:경우|때)(?!\S))")


class Footnote(Struct, frozen=True):
    """One source, with the passages of it that the sentences rest on."""

    number: int
    authority: Authority
    claims: tuple[AnswerClaim, ...]


def render_answer(content: Content, *, blocked: bool = False) -> str:
    notes = footnotes(content.claims)
    sources = ["\n".join(_source_lines(note)) for note in notes]
    first = _listed(READ_FIRST, content.cautions)
    if not content.claims:
        looked_up = content.risk and content.risk.stake == "lookup"
        body = [BLOCKED if blocked else NOT_FOUND if looked_up else ABSTAINED, first]
    elif content.model is None:
        body = [first, QUOTED, *sources]
    else:
        body = [
            first,
            "\n".join(sentence(claim, notes) for claim in content.claims),
            f"{GROUNDS}\n" + "\n\n".join(sources),
        ]
    blocks = [
        SAMPLE_NOTICE if content.sample else "",
        *body,
        _listed(REMARKS, content.remarks),
        _listed(NOT_CONFIRMED, gaps(content)),
        dateline(content),
    ]
    return "\n\n".join(filter(None, blocks))


def footnotes(claims: Sequence[AnswerClaim]) -> tuple[Footnote, ...]:
    """One for each source, in the order of first use."""
    by_entry: dict[str, list[Authority]] = {}
    for claim in claims:
        for authority in claim.authorities:
            by_entry.setdefault(authority.entry, []).append(authority)
    return tuple(
        Footnote(number, _common(cited), tuple(claim for claim in claims if claim.authorities[0].entry == entry))
        for number, (entry, cited) in enumerate(by_entry.items(), start=1)
    )


def sentence(claim: AnswerClaim, notes: Sequence[Footnote]) -> str:
    entries = {authority.entry for authority in claim.authorities}
    marks = "".join(f"[{note.number}]" for note in notes if note.authority.entry in entries)
    return f"{claim.text} {marks}" if claim.verified else f"{claim.text} {marks} {UNSETTLED}"


def heading(authority: Authority) -> str:
    return f"{authority.citation} ({authority.title})" if authority.title else authority.citation


def passages(note: Footnote) -> Iterator[str]:
    """Each passage under its place in the source. The 호 of one 항 share their lead-in, which is printed once."""
    excerpts = {
        excerpt.text: excerpt.citation
        for claim in note.claims
        for excerpt in claim.items or [Excerpt(claim.authorities[0].citation, claim.quote)]
    }
    doubtful = {squeeze(claim.text) for claim in note.claims if not claim.verified}
    marked = (
        Excerpt(
            citation.removeprefix(note.authority.citation).strip(),
            f"{text} {UNSETTLED}" if squeeze(text) in doubtful else text,
        )
        for text, citation in excerpts.items()
    )
    return _under_lead_ins(marked)


def _under_lead_ins(excerpts: Iterable[Excerpt]) -> Iterator[str]:
    """The 목 of one 호 share a second lead-in."""
    for _, run in groupby(excerpts, key=lambda excerpt: excerpt.text[:SHORTEST_LEAD_IN]):
        group = list(run)
        if shared := lead_in([one.text for one in group]):
            yield _placed(shared_opening(one.citation for one in group), shared)
            yield from _under_lead_ins(Excerpt(one.citation, one.text[len(shared) :].strip()) for one in group)
        else:
            yield from (_placed(one.citation, one.text) for one in group)


def _placed(place: str, text: str) -> str:
    return f"({place}) {text}" if place else text


def caution(authority: Authority) -> str:
    return authority.warning and f"주의: {authority.warning}"


def gaps(content: Content) -> list[str]:
    """What was not confirmed, less the warnings that are printed first or beside their sources."""
    printed = tuple(f": {one.warning}" for claim in content.claims for one in claim.authorities if one.warning)
    return [line for line in content.unverified if not line.endswith(printed) and line not in content.cautions]


def dateline(content: Content) -> str:
    held = f"{spell_date(content.corpus_date)} 기준" if content.corpus_date else "날짜 미상"
    return f"기준일 {spell_date(content.as_of) if content.as_of else '미상'} · 보유 자료 {held}"


def _source_lines(note: Footnote) -> Iterator[str]:
    source = note.authority
    yield f"[{note.number}] {heading(source)}"
    lines = (caution(source), *passages(note), source.version and f"— {source.version}", source.url)
    yield from (f"    {line}" for line in lines if line)


def _common(cited: Sequence[Authority]) -> Authority:
    """The narrowest citation that covers them all: 제1항 and 제3항 of one article give the article."""
    first = cited[0]
    citation = shared_opening(one.citation for one in cited)
    ref = shared_opening(one.ref for one in cited)
    return replace(first, ref=ref, citation=citation)


def lead_in(quotes: Sequence[str]) -> str:
    """What several passages all begin with: whole sentences, or the condition that 각 목 complete."""
    shared = shared_opening(quotes) if len(quotes) > 1 else ""
    return found[0] if (found := _LEAD_IN.match(shared)) else ""


def _listed(title: str, lines: Sequence[str]) -> str:
    return "\n".join([title, *(f"- {line}" for line in lines)]) if lines else ""
