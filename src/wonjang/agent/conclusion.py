"""The deterministic tail of the flow: output guard → verify → repair → arbitrate → confidence → route → propose.

Every answer passes through here, whoever drafted it.
"""

import re
from functools import partial
from itertools import accumulate

import msgspec
from msgspec.structs import replace

from wonjang.agent.answer import Content
from wonjang.agent.composing import compose
from wonjang.agent.context import Context
from wonjang.agent.opinions import Minutes
from wonjang.agent.output_guard import guard_output, verifier
from wonjang.agent.record import Record, Section, Setback, record_of
from wonjang.errors import ModelError, RefusedError
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Bit, Claim, Ledger
from wonjang.evidence.moves import OWED, Phase
from wonjang.evidence.repairs import Drop, Place, Requote, apply_repair
from wonjang.evidence.review import Flaw, Review, Reviewed, Verifier, assess, review_draft
from wonjang.policy import routing
from wonjang.policy.confidence import Signals
from wonjang.policy.proposal import RELEASE_ANSWER, RELEASE_MEMO, Change, Evidence, Proposal, Versions
from wonjang.policy.risk import RiskLevel

_LEANS_BACK = re.compile(
    r"다만|단,|그러[나므]|그렇|하지만|따라서|그래서|[이그](?:때|는|를|에|와|러한|런)?[ ,](?!법|영)|위 |해당 "
)
_LOST_ANTECEDENT = Flaw("lost_antecedent", "이 문장이 가리키는 앞 문장이 검증을 통과하지 못해 빠졌습니다.")


def conclude(decision_id: str, record: Record, context: Context) -> Proposal:
    require_leave(record)
    record = guard_sections(record, context)
    record, reviews = verify_and_repair(record, context)
    record = arbitrate(decision_id, record, reviews, context)
    return propose(decision_id, record, reviews, context)


def replay(proposal: Proposal, context: Context) -> Proposal:
    """The same steps on the recorded draft. No model is called: the judge's and arbiter's opinions are on record."""
    return conclude(proposal.decision_id, record_of(proposal), replace(context, judge=None, arbiter=None))


def require_leave(record: Record) -> None:
    """No caller can get a claim past a gate that has not opened."""
    gate = record.gate
    deferred = gate.phase is Phase.PROVISIONAL and record.risk.level is RiskLevel.LOW
    opened = deferred or (gate.phase is Phase.ANSWERED and not gate.owed)
    if not opened and any(section.draft.claims for section in record.sections):
        raise RefusedError("찾은 자료를 모두 읽거나 제외하기 전에는 답변할 수 없습니다.")


def guard_sections(record: Record, context: Context) -> Record:
    sections = (
        replace(section, draft=guard_output(section.draft, context.corpus.names)) if section.author else section
        for section in record.sections
    )
    return replace(record, sections=tuple(sections))


def verify_and_repair(record: Record, context: Context) -> tuple[Record, tuple[Review, ...]]:
    context.progress("문장마다 원문과 대조하는 중")
    name = context.judge.name if context.judge else record.judge
    minutes = Minutes(name, record.judged, context.judge)
    checker = context.checker_with([minutes] if name else [])
    verify = verifier(checker, context.corpus.names, record.gate.ledger, record.as_of)
    reviews = tuple(_review(section, record, verify) for section in record.sections)
    troubles = (
        (Setback("judge_failed", f"문장 판정을 마치지 못했습니다. {minutes.failure}"),) if minutes.failure else ()
    )
    return replace(record, judge=name, judged=minutes.heard, troubles=(*record.troubles, *troubles)), reviews


def arbitrate(decision_id: str, record: Record, reviews: tuple[Review, ...], context: Context) -> Record:
    if not context.arbiter or not routing.needs_arbiter(decision_id, _stakes(record), context.policy):
        return record
    claims = compose(record, reviews).claims
    if not claims:
        return record
    context.progress("교차 검토하는 중")
    evidence = tuple(f"{claim.refs[0]}: {claim.quote}" for claim in claims)
    try:
        opinion = context.arbiter.review(record.question, "\n".join(claim.text for claim in claims), evidence)
    except ModelError as error:
        setback = Setback("arbiter_failed", f"교차 검토를 하지 못했습니다. {error}")
        return replace(record, troubles=(*record.troubles, setback))
    return replace(record, arbiter=opinion)


def propose(decision_id: str, record: Record, reviews: tuple[Review, ...], context: Context) -> Proposal:
    content = compose(record, reviews)
    signals, stakes = _signals(record, reviews, content), _stakes(record)
    assessment = routing.assess(signals, stakes, context.policy)
    cited = {authority.entry for claim in content.claims for authority in claim.authorities}
    prompts = ",".join(dict.fromkeys(call.prompt for call in record.calls))
    return Proposal(
        decision_id=decision_id,
        question=record.question,
        change=Change.of(RELEASE_MEMO if record.memo else RELEASE_ANSWER, content),
        signals=signals,
        stakes=stakes,
        assessment=assessment,
        rationale=f"자료 {len(content.ledger)}건을 열어 {len(cited)}건을 근거로 삼았습니다. {record.risk.reason}",
        evidence=tuple(
            Evidence(line.id, line.ref, line.sha256, line.version) for line in content.ledger if line.id in cited
        ),
        versions=Versions(model=record.model, prompt=prompts, corpus=context.corpus.version),
        outcome=",".join(_outcomes(record, reviews, content)),
        draft=msgspec.json.encode(record).decode(),
    )


def read_coverage(gate: Gate) -> float:
    # What the light path still owes is read by its later check.
    due = [key for key, found in gate.found.items() if found.bit is not Bit.LISTED and found.bit not in OWED]
    return sum(gate.ledger.of_source(key) is not None for key in due) / len(due) if due else 0.0


def _review(section: Section, record: Record, verify: Verifier) -> Review:
    claims = review_draft(section.draft.claims, record.gate.ledger, verify).claims
    if record.edited:
        claims = tuple(Reviewed(one.draft, one.flaws, Drop(), None, False) if one.flaws else one for one in claims)
    elif section.author:
        claims = tuple(accumulate(claims, partial(_after, record.gate.ledger, verify)))
    return Review(
        tuple(replace(one, claim=_narrowed(one.claim, record, verify)) if one.claim else one for one in claims)
    )


def _after(ledger: Ledger, verify: Verifier, before: Reviewed, one: Reviewed) -> Reviewed:
    """With the sentence before it gone, a 다만 or an 이 기간 would seem to speak of another. The passage takes its place."""
    if before.claim or not one.claim or not _LEANS_BACK.match(one.claim.text):
        return one
    flaws = (*one.flaws, _LOST_ANTECEDENT)
    [(entry, passage), *_] = [(source.entry, source.passage) for source in ledger.cited(one.claim) if source.passage]
    repair = Requote(Place(entry.id, entry.citable.index(passage)))
    claim = apply_repair(repair, one.claim, ledger)
    if claim and assess(claim, ledger, verify).supported:
        return Reviewed(one.draft, flaws, repair, claim, True)
    return Reviewed(one.draft, flaws, Drop(), None, False)


def _narrowed(claim: Claim, record: Record, verify: Verifier) -> Claim:
    """A source that the sentence can do without is not cited, or it would look as if it had been checked too."""
    ledger = record.gate.ledger
    cited = ledger.cited(claim)
    if len(cited) < 2:
        return claim
    holder = next(source for source in cited if source.passage)
    whole = assess(claim, ledger, verify)
    for spare in (source.entry.id for source in cited if source is not holder):
        without = replace(claim, evidence=tuple(entry for entry in claim.evidence if entry != spare))
        if assess(without, ledger, verify) == whole:
            claim = without
    return claim


def _signals(record: Record, reviews: tuple[Review, ...], content: Content) -> Signals:
    gate = record.gate
    verified = sum(claim.verified for claim in content.claims)
    reviewed = [one for review in reviews for one in review.claims]
    cited = {authority.entry for claim in content.claims for authority in claim.authorities}
    scores = [gate.found[entry.source.id].hit.score for entry in gate.ledger.entries if entry.id in cited]
    ratings = [section.draft.self_rating for section in record.sections if section.draft.self_rating is not None]
    return Signals(
        verified=verified,
        unsettled=len(content.claims) - verified + (len(record.remarks) if content.claims else 0),
        faulty=sum(bool(one.flaws) for one in reviewed) if record.edited else 0,
        repaired=sum(bool(one.repair and one.claim) for one in reviewed),
        dropped=sum(one.claim is None for one in reviewed),
        read_coverage=read_coverage(gate),
        retrieval_strength=min(max((score or 0.0 for score in scores), default=0.0), 1.0),
        model_signal=min(ratings, default=None),
        arbiter=record.arbiter,
    )


def _outcomes(record: Record, reviews: tuple[Review, ...], content: Content) -> list[str]:
    ending = "answered" if content.claims else "blocked" if any(review.blocked for review in reviews) else "abstained"
    return [ending, *(setback.code for setback in record.troubles)]


def _stakes(record: Record) -> routing.Stakes:
    return routing.Stakes(
        high_risk=record.risk.level is RiskLevel.HIGH,
        risk_reason=record.risk.reason,
        as_of=record.as_of,
        corpus_date=record.corpus_date,
        needs_person=tuple(setback.message for setback in record.troubles),
    )
