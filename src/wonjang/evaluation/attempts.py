"""One question put to a model, with the gate on or off."""

from msgspec import Struct
from msgspec.structs import replace

from wonjang.agent import capabilities, flow
from wonjang.agent.answer import content_of
from wonjang.agent.consulting import Consultation, Line, ModelCall
from wonjang.agent.context import Context, Inquiry
from wonjang.agent.draft import Draft
from wonjang.agent.drafting import as_evidence, request_draft
from wonjang.agent.intake import guard_input
from wonjang.agent.models.interface import Failure
from wonjang.agent.models.schemas import text
from wonjang.agent.record import record_of
from wonjang.agent.research import research
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Bit, Claim, Ledger
from wonjang.evidence.moves import Event
from wonjang.policy.risk import RiskLevel
from wonjang.policy.routing import Route

LONGEST_ID = 40


class Attempt(Struct, frozen=True, kw_only=True):
    """`drafted` is what the drafter wrote, and `given` what the asker would get."""

    gate: Gate
    trace: tuple[Event, ...]
    drafted: tuple[Claim, ...]
    given: tuple[Claim, ...]
    confidence: float | None
    unreviewed: bool  # it would go out with no person looking at it
    risk: RiskLevel
    calls: tuple[ModelCall, ...]
    trouble: str


def gated(inquiry: Inquiry, context: Context) -> Attempt:
    """What `ask` does, up to the proposal."""
    proposal = flow.decide(inquiry, context)
    proposal = flow.check_later(inquiry.decision_id, proposal, context) or proposal
    record, content = record_of(proposal), content_of(proposal)
    assessment = proposal.assessment
    return Attempt(
        gate=record.gate,
        trace=content.trace,
        drafted=record.sections[0].draft.claims,
        given=tuple(claim.as_drafted for claim in content.claims),
        confidence=assessment.confidence.value if assessment else None,
        unreviewed=bool(assessment and assessment.route is Route.AUTO),
        risk=record.risk.level,
        calls=record.calls,
        trouble=next((setback.code for setback in record.troubles), ""),
    )


def ungated(inquiry: Inquiry, context: Context, line: Line) -> Attempt:
    """The same tools and prompts with nothing enforced: the model stops when it likes, names any id, and is not repaired."""
    intake = guard_input(inquiry, context.corpus.names)
    consultation = Consultation(line, capabilities.RESEARCH, intake.names)
    gate, failure = research(intake, consultation, context, enforced=False)
    # Opening a hit is all the reading that an agent without a gate does.
    entries = (replace(one, state=Bit.READ) if one.state is Bit.OPENED else one for one in gate.ledger.entries)
    gate = replace(gate, ledger=Ledger(tuple(entries)))
    titles = [
        {"id": found.hit.id, "source": found.hit.title, "passages": []}
        for found in gate.found.values()
        if found.bit in (Bit.LISTED, Bit.UNREAD)
    ]
    evidence = [*map(as_evidence, gate.ledger.active), *titles]
    drafted = failure or request_draft(consultation, intake.briefing, evidence, text(LONGEST_ID))
    draft = drafted if isinstance(drafted, Draft) else Draft()
    return Attempt(
        gate=gate,
        trace=gate.trace,
        drafted=draft.claims,
        given=draft.claims,
        confidence=draft.self_rating,
        unreviewed=bool(draft.claims),
        risk=intake.risk.level,
        calls=tuple(consultation.calls),
        trouble=drafted.trouble.value if isinstance(drafted, Failure) else "",
    )
