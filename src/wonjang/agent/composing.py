"""From reviewed claims to the content of an answer. Every citation is taken from the ledger here."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from wonjang.agent.answer import AnswerClaim, Authority, Content, Excerpt, LedgerLine, Repaired
from wonjang.agent.memo_layout import lay_out, to_markdown
from wonjang.agent.record import Record
from wonjang.agent.rendering import lead_in, render_answer
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Bit, Cited, Entry, Ledger
from wonjang.evidence.moves import Event, Move, Phase
from wonjang.evidence.review import Review, Reviewed
from wonjang.evidence.wording import bigrams, share_found
from wonjang.law.dates import FRESH_FOR, spell_date

USES_THE_ITEM = 0.5  # the share of a 호's own wording in a sentence that is about that 호
_ITEM = re.compile(r" 제\d+호(?:의\d+)?(?: .목)?\Z")
_REPAIRS = {
    "rebind": "근거를 잘못 단 문장 {}개는 맞는 근거로 바꿨습니다.",
    "correct": "원문과 다르게 쓴 문장 {}개는 원문대로 고쳤습니다.",
    "requote": "검증을 통과하지 못한 문장 {}개는 원문으로 바꿨습니다.",
    "drop": "근거가 확인되지 않은 문장 {}개는 뺐습니다.",
}
_STATES = {Bit.EXCLUDED: "제외했습니다.", Bit.RELEASED: "검색어를 바꾸어 읽기를 마치지 않았습니다."}
_WRITTEN_IN_DOUBT = "오류를 찾지는 못했으나 맞다고 확인하지도 못했습니다. 원문과 견주어 보십시오."
_QUOTED_IN_DOUBT = "원문 그대로이나, 기준일에 그대로 효력이 있는지는 확인하지 못했습니다."
_NO_GROUNDS = "질문에 답할 근거를 확인하지 못했습니다. 그런 법이 없다는 뜻은 아닙니다."
_NOT_COVERED = (
    "구체적인 사실관계에 이 근거가 그대로 적용되는지, 찾지 못한 특별법이나 판례가 있는지는 확인하지 못했습니다."
)


def compose(record: Record, reviews: tuple[Review, ...]) -> Content:
    gate = record.gate
    claims = tuple(dict.fromkeys(_claims(reviews, gate.ledger)))
    repairs = tuple(
        Repaired(
            str(one.repair.__struct_config__.tag), one.draft.text, one.claim.text if one.claim else None, one.flaws
        )
        for review in reviews
        for one in review.claims
        if one.repair
    )
    cautions = tuple(dict.fromkeys((*record.cautions, *_barred_leaders(gate, claims))))
    content = Content(
        answer="",
        question=record.question,
        claims=claims,
        ledger=tuple(ledger_line(entry) for entry in gate.ledger.entries),
        unverified=tuple(dict.fromkeys((*cautions, *_unverified(record, reviews, claims, repairs)))),
        cautions=cautions,
        repairs=repairs,
        issues=tuple(section.title for section in record.sections) if record.memo else (),
        remarks=record.remarks,
        as_of=record.as_of,
        corpus_date=record.corpus_date,
        sample=record.sample,
        risk=record.risk,
        model=next((section.author for section in record.sections if section.author), None),
        provisional=gate.phase is Phase.PROVISIONAL,
        trace=(*record.abandoned, *named_trace(gate)),
        model_calls=record.calls,
    )
    if record.memo:
        return replace(content, answer=to_markdown(lay_out(content)))
    return replace(content, answer=render_answer(content, blocked=any(review.blocked for review in reviews)))


def named_trace(gate: Gate) -> tuple[Event, ...]:
    """The trace with each hit called by its title, since ids mean nothing to a reader."""

    def name(hit_id: str) -> str:
        return found.hit.title if (found := gate.found.get(hit_id)) else hit_id

    return tuple(
        replace(
            event,
            subject=event.subject if event.move in (Move.SEARCH, Move.REQUERY) else name(event.subject),
            found=tuple(map(name, event.found)),
        )
        for event in gate.trace
    )


def _claims(reviews: tuple[Review, ...], ledger: Ledger) -> Iterator[AnswerClaim]:
    for section, review in enumerate(reviews):
        for reviewed in () if review.blocked else review.claims:
            yield from _claim(reviewed, section, ledger)


def _authority(cited: Cited) -> Authority:
    source = cited.entry.source
    warning = source.identity.get("warning", "")
    return Authority(cited.entry.id, cited.ref, cited.citation, source.title, source.version, source.url, warning)


def _claim(reviewed: Reviewed, section: int, ledger: Ledger) -> Iterator[AnswerClaim]:
    cited = sorted(ledger.cited(reviewed.claim), key=lambda one: one.passage is None) if reviewed.claim else []
    if reviewed.claim and cited and (passage := cited[0].passage):
        first, *others = map(_authority, cited)
        items = _items_under_lead_in(reviewed.claim.text, cited[0])
        if items:
            first = replace(first, ref=_ITEM.sub("", first.ref), citation=_ITEM.sub("", first.citation))
        authorities = (first, *others)
        refs = tuple(authority.ref for authority in authorities)
        yield AnswerClaim(reviewed.claim.text, refs, passage.text, reviewed.supported, authorities, section, items)


def _items_under_lead_in(sentence: str, cited: Cited) -> tuple[Excerpt, ...]:
    """Every 호 carries its lead-in. A sentence that uses only the lead-in must not be cited to whichever one was quoted."""
    if not cited.passage or not _ITEM.search(cited.ref):
        return ()
    items = [one for one in cited.entry.citable if _ITEM.sub("", one.ref) == _ITEM.sub("", cited.ref)]
    own_words = cited.passage.text.removeprefix(lead_in([one.text for one in items]))
    if len(items) < 2 or share_found(bigrams(own_words), sentence) >= USES_THE_ITEM:
        return ()
    return tuple(Excerpt(one.citation or one.ref, one.text) for one in items)


def ledger_line(entry: Entry) -> LedgerLine:
    source = entry.source
    barred = source.caveat or next((passage.caveat for passage in source.passages if passage.caveat), None)
    note = "" if entry.active else barred or _STATES.get(entry.state, "인용할 수 있는 본문이 없습니다.")
    citation = source.citation or source.ref
    return LedgerLine(
        entry.id,
        source.ref,
        entry.sha256,
        source.title,
        citation,
        source.version,
        source.url,
        entry.state,
        entry.active,
        note,
    )


def _unverified(
    record: Record, reviews: tuple[Review, ...], claims: tuple[AnswerClaim, ...], repairs: tuple[Repaired, ...]
) -> Iterator[str]:
    yield from (setback.message for setback in record.troubles)
    if record.edited:
        yield from (f"고친 글의 오류: {flaw.message}" for repair in repairs for flaw in repair.flaws)
    else:
        yield from (_REPAIRS[kind].format(count) for kind, count in Counter(one.kind for one in repairs).items())
    if unsettled := sum(not claim.verified for claim in claims):
        quoted = not record.edited and not any(section.author for section in record.sections)
        yield f"‘확인 필요’로 표시한 {unsettled}곳은 {_QUOTED_IN_DOUBT if quoted else _WRITTEN_IN_DOUBT}"
    for section, review in zip(record.sections, reviews, strict=True):
        where = f"{section.title}: " if record.memo else ""
        if record.memo and review.blocked:
            yield f"{where}검증을 통과한 문장이 너무 적어 초안을 싣지 않았습니다."
        for note in section.draft.unverified:
            yield f"{where}초안 작성자가 근거를 찾지 못했다고 밝힌 사항 — {note}" if section.author else note
    yield from _source_warnings(record.gate.ledger, claims)
    yield from record.notes
    if record.corpus_date and record.as_of - record.corpus_date > FRESH_FOR:
        yield f"보유 자료는 {spell_date(record.corpus_date)}까지의 것이어서, 그 뒤의 개정과 판례는 확인하지 못했습니다."
    if record.risk.stake != "lookup":
        yield _NOT_COVERED if claims else _NO_GROUNDS
    elif not (claims or record.notes or record.gate.ledger.entries):
        yield _NO_GROUNDS


def _source_warnings(ledger: Ledger, claims: tuple[AnswerClaim, ...]) -> Iterator[str]:
    cited = {authority.entry for claim in claims for authority in claim.authorities}
    for entry in ledger.entries:
        source = entry.source
        if entry.id in cited and (warning := source.identity.get("warning")):
            yield f"{source.ref}: {warning}"
        elif source.caveat and entry.state is Bit.READ:
            yield _barred(entry)


def _barred_leaders(gate: Gate, claims: tuple[AnswerClaim, ...]) -> Iterator[str]:
    """That the very source asked about no longer stands is itself the answer, so it is not left for the end."""
    cited = {authority.entry for claim in claims for authority in claim.authorities}
    scores = {entry.id: gate.found[entry.source.id].hit.score or 0.0 for entry in gate.ledger.entries}
    best = max((scores[key] for key in cited), default=0.0)
    for entry in gate.ledger.entries:
        if entry.source.caveat and entry.state is Bit.READ and scores[entry.id] >= best:
            yield _barred(entry)


def _barred(entry: Entry) -> str:
    return f"{entry.source.ref}: {entry.source.caveat} 그래서 근거로 쓰지 않았습니다."
