"""From a question to a proposal, as a fixed list of plain functions.

    input guard → gather evidence → DRAFT → output guard → verify → repair → arbitrate → confidence → route → propose

The first three are here, and the rest in `conclusion`. Only DRAFT asks a model to decide anything.
"""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wonjang.agent import capabilities
from wonjang.agent.answer import content_of
from wonjang.agent.cautions import cautions
from wonjang.agent.conclusion import conclude
from wonjang.agent.consulting import Consultation
from wonjang.agent.context import Context, Inquiry
from wonjang.agent.draft import Draft
from wonjang.agent.drafting import draft_with_model, expect_provisions
from wonjang.agent.gathering import gather
from wonjang.agent.intake import Intake, guard_input
from wonjang.agent.looking_up import look_up, quote_looked_up
from wonjang.agent.models.interface import Failure, Trouble
from wonjang.agent.quoting import quote
from wonjang.agent.record import OUTSIDE_AGENT, Record, Section, Setback, record_of
from wonjang.agent.research import research
from wonjang.agent.tools import LegalTools, close, gate_policy
from wonjang.checking.report import Status
from wonjang.errors import InputError
from wonjang.evidence.gate import Gate
from wonjang.evidence.moves import Event, Mandate, Phase, Refusal
from wonjang.policy.proposal import Proposal

_ANNEX = re.compile(r"(?<![가-힣\[])별표(?: ?\d+(?:의\d+)?)?")
MOST_DOUBTS = 5
SEVERAL_STEPS = 3  # from this many, a question goes to the research loop unasked


class Gathered(Struct, frozen=True):
    """After a `failure`, the model is not called again: the answer is made of quotations and goes to a person."""

    gate: Gate
    failure: Failure | None = None
    abandoned: tuple[Event, ...] = ()


def decide(inquiry: Inquiry, context: Context) -> Proposal:
    intake = guard_input(inquiry, context.corpus.names)
    consultation = _consultation(intake, context)
    gathered = gather_evidence(intake, consultation, context)
    section, failure = draft(intake.query, intake, gathered, consultation, context)
    gate = gathered.gate
    if gate.phase is Phase.GATHERING:
        gate, _ = close(gate, answering=bool(section.draft.claims))
    record = make_record(intake, gate, [section], context, consultation, failure)
    return conclude(inquiry.decision_id, replace(record, abandoned=gathered.abandoned), context)


def gather_evidence(intake: Intake, consultation: Consultation | None, context: Context) -> Gathered:
    context.progress("법령과 판례를 찾아 읽는 중")
    if intake.light:
        return Gathered(look_up(intake.query, intake.inquiry.as_of, intake.risk, context))
    if consultation is None:
        return Gathered(gather_for(intake.query, intake, context))
    if consultation.capability.tools:
        gate, failure = research(intake, consultation, context)
        return Gathered(gather_for(intake.query, intake, context), failure, gate.trace) if failure else Gathered(gate)
    expected = expect_provisions(consultation, intake.briefing)
    if not isinstance(expected, Failure):
        return Gathered(gather_for(intake.query, intake, context, expected))
    # The queries are only an aid, so a model that garbles them may still draft.
    failure = None if expected.trouble is Trouble.INVALID_OUTPUT else expected
    return Gathered(gather_for(intake.query, intake, context), failure)


def gather_for(query: str, intake: Intake, context: Context, expected: Sequence[str] = ()) -> Gate:
    policy = gate_policy(intake.risk, intake.steps)
    if context.drafter is None:
        policy = replace(policy, read_tokens=None)  # the budget is for a model's sake
    return gather(query, intake.inquiry.as_of, context.corpus, context.searcher, policy, expected)


def draft(
    query: str, intake: Intake, gathered: Gathered, consultation: Consultation | None, context: Context
) -> tuple[Section, Failure | None]:
    if intake.light:
        return Section(quote_looked_up(query, gathered.gate, context.corpus.names)), None
    failure = gathered.failure
    if consultation and not failure:
        context.progress("초안을 쓰는 중")
        drafted = draft_with_model(consultation, intake.briefing, gathered.gate.ledger)
        if isinstance(drafted, Draft):
            return Section(drafted, consultation.model), None
        failure = drafted
    return Section(quote(query, gathered.gate, context.searcher)), failure


def make_record(
    intake: Intake,
    gate: Gate,
    sections: Sequence[Section],
    context: Context,
    consultation: Consultation | None = None,
    failure: Failure | None = None,
) -> Record:
    troubles = (
        (Setback(failure.trouble.value, f"{failure.message} 모델의 초안 대신 원문을 실었습니다."),) if failure else ()
    )
    return Record(
        question=intake.question,
        as_of=intake.inquiry.as_of,
        corpus_date=context.corpus.date,
        sample=context.corpus.sample,
        risk=intake.risk,
        gate=gate,
        sections=tuple(sections),
        notes=(*_doubts_about(intake, gate, context), *intake.facts.notes, *_annexes_left_out(sections)),
        cautions=cautions(intake, gate, sections, context.corpus),
        troubles=(*troubles, *(Setback("source_unavailable", cause) for cause in intake.inquiry.outages)),
        calls=tuple(consultation.calls) if consultation else (),
        model=consultation.model if consultation else "",
    )


def begin(inquiry: Inquiry, context: Context) -> Gate:
    """The gate for someone else's agent, which always blocks. Its moves are those of `LegalTools`."""
    intake = guard_input(inquiry, context.corpus.names)
    return Gate(gate_policy(intake.risk, intake.steps))


def finalize(inquiry: Inquiry, gate: Gate, draft: Draft, context: Context) -> tuple[Gate, Proposal | Mandate | Refusal]:
    """The tail of the flow alone, for a draft that someone else's agent wrote. A claim may name a source by id or ref."""
    intake = guard_input(inquiry, context.corpus.names)
    gate, objection = close(gate, answering=bool(draft.claims))
    if objection:
        return gate, objection
    entries = {name: entry.id for entry in gate.ledger.entries for name in (entry.source.ref, entry.source.id)}
    claims = (
        replace(claim, evidence=tuple(entries.get(name, name) for name in claim.evidence)) for claim in draft.claims
    )
    section = Section(replace(draft, claims=tuple(claims)), OUTSIDE_AGENT)
    record = replace(make_record(intake, gate, [section], context), model=OUTSIDE_AGENT)
    return gate, conclude(inquiry.decision_id, record, context)


def check_later(decision_id: str, proposal: Proposal, context: Context) -> Proposal | None:
    """Reads what the light path left owed. Returns the answer that must supersede it, or None if it stands."""
    record = record_of(proposal)
    if record.gate.phase is not Phase.PROVISIONAL:
        return None
    gate = look_up(record.question, record.as_of, record.risk, context)
    gate, _ = LegalTools(context.corpus, context.searcher, record.as_of).force_reads(gate)
    section = Section(quote_looked_up(record.question, gate, context.corpus.names))
    gate, _ = close(gate, answering=bool(section.draft.claims))
    again = replace(record, gate=gate, sections=(section,), corpus_date=context.corpus.date)
    full = conclude(decision_id, again, replace(context, arbiter=None))
    given, now = (content_of(one).claims for one in (proposal, full))
    return None if given == now else full


def _doubts_about(intake: Intake, gate: Gate, context: Context) -> list[str]:
    """A question that rests on a citation that is wrong, or cannot be checked, is told so.

    A source that was read speaks for itself, and a clause of an attached file is no citation.
    """
    explained = {entry.source.ref for entry in gate.ledger.entries if entry.source.caveat}
    report = context.checker_with([]).check(intake.question, intake.inquiry.as_of, support=False)
    return [
        f"질문에 적힌 ‘{' '.join(citation.written.split())}’: {finding.message}"
        for citation in report.citations
        if citation.status in (Status.FAULT, Status.UNCHECKED)
        if citation.written not in explained and not intake.facts.has_clause(citation.written)
        for finding in citation.findings
        if finding.level.value == citation.status.value
    ][:MOST_DOUBTS]


def _annexes_left_out(sections: Sequence[Section]) -> list[str]:
    quotes = (claim.quote for section in sections for claim in section.draft.claims)
    named = dict.fromkeys(annex for quote in quotes for annex in _ANNEX.findall(quote))
    return (
        [f"조문이 가리키는 {', '.join(named)}의 내용은 싣지 못했습니다. 기준과 금액은 원문에서 확인하십시오."]
        if named
        else []
    )


def _consultation(intake: Intake, context: Context) -> Consultation | None:
    deep = intake.inquiry.deep
    if deep and context.drafter is None:
        raise InputError("심층 조사에는 모델이 필요합니다. --model 또는 설정의 model을 지정하세요.")
    if context.drafter is None or intake.light:
        return None
    researching = intake.steps >= SEVERAL_STEPS if deep is None else deep
    return Consultation(context.drafter, capabilities.RESEARCH if researching else capabilities.ANSWER, intake.names)
