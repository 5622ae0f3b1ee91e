"""The research loop, for questions where the next search depends on what was read."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from wonjang.agent.consulting import Consultation
from wonjang.agent.context import Context
from wonjang.agent.drafting import LONGEST_QUERY
from wonjang.agent.intake import Intake
from wonjang.agent.models.interface import Failure, Json
from wonjang.agent.models.schemas import one_of, record, several, text
from wonjang.agent.tools import LegalTools, ToolCall, ToolReply, gate_policy
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Bit
from wonjang.evidence.moves import Body, Mandate, Move, Phase, Refusal

MOST_CALLS = 10  # in one step


class _Step(Struct):
    calls: Annotated[tuple[ToolCall, ...], Meta(min_length=1, max_length=MOST_CALLS)]


def research(
    intake: Intake, consultation: Consultation, context: Context, *, enforced: bool = True
) -> tuple[Gate, Failure | None]:
    """Returns a gate that has opened, or the gate as it stood at the failure. Only the caps end a model that stalls.

    The first search is made by code, so the model starts out owing a reading and cannot simply skip the search.
    Unless `enforced`, a finalize ends the loop whatever is owed. The gate then stays shut, so that serves only to measure.
    """
    tools = LegalTools(context.corpus, context.searcher, intake.inquiry.as_of)
    allowed = consultation.capability.tools
    gate, _ = tools.search(Gate(gate_policy(intake.risk, intake.steps)), intake.query)
    replies: list[tuple[ToolCall, ToolReply | None]] = []
    while gate.phase is Phase.GATHERING:
        context.progress(f"조사 {len(consultation.calls) + 1}단계(읽은 자료 {len(gate.ledger.active)}건)")
        data = intake.briefing | _situation(gate, replies) | {"steps_left": consultation.steps_left - 1}
        step = consultation.ask("research", data, step_schema(gate, allowed), _Step)
        if isinstance(step, Failure):
            return gate, step
        replies = []
        for call in step.calls:
            gate, reply = tools.call(gate, call) if call.tool in allowed else (gate, None)
            replies.append((call, reply))
            if isinstance(reply, Mandate) and not enforced:
                return gate, None
            if isinstance(reply, Mandate) and context.force_reads:
                gate, _ = tools.force_reads(gate)
                gate, _ = tools.call(gate, call)
            if gate.phase is not Phase.GATHERING:
                break
    return gate, None


def step_schema(gate: Gate, allowed: tuple[str, ...]) -> Json:
    """Offers only the tools that the capability allows, and only on hits where the gate would take the move."""

    def on_hits(move: Move, **fields: Json) -> Json | None:
        ids = [hit_id for hit_id in gate.found if gate.refusal_of(move, hit_id) is None]
        return {"id": one_of(ids), **fields} if ids else None

    arguments: dict[str, Json | None] = {
        "search": {"query": text(LONGEST_QUERY)},
        "read": on_hits(Move.OPEN),
        "attest": on_hits(Move.ATTEST, requirement=text(200), quote=text(1500)),
        "exclude": on_hits(Move.EXCLUDE, reason=text(100)),
        "requery": {"query": text(LONGEST_QUERY)},
        "finalize": {},
    }
    calls = [record(tool=one_of([tool]), **fields) for tool in allowed if (fields := arguments[tool]) is not None]
    return record(calls=several({"anyOf": calls}, MOST_CALLS, least=1))


def _situation(gate: Gate, replies: list[tuple[ToolCall, ToolReply | None]]) -> Json:
    """The state of the run and not its history, so the request does not grow with every step."""
    just_sent = {reply.id for _, reply in replies if isinstance(reply, Body)}
    opened = [
        {
            "id": entry.source.id,
            "passages": [entry.source.passages[index].text for index in entry.delivered],
            "withheld": len(entry.source.passages) - len(entry.delivered),
            "caveat": entry.source.caveat,
        }
        for entry in gate.ledger.entries
        if entry.state is Bit.OPENED or entry.source.id in just_sent
    ]
    attested = (event for event in gate.trace if event.move is Move.ATTEST and not event.refused)
    return {
        "hits": [
            {"id": found.hit.id, "title": f"{found.hit.title} {found.hit.note}".strip(), "state": found.bit.value}
            for found in gate.found.values()
        ],
        "owed": list(gate.owed_ids),
        "notes": [{"id": event.subject, "requirement": event.detail} for event in attested],
        "opened": opened,
        "replies": [_outcome(call, reply) for call, reply in replies],
    }


def _outcome(call: ToolCall, reply: ToolReply | None) -> Json:
    about = {key: value for key, value in msgspec.to_builtins(call).items() if key in ("tool", "id", "query")}
    if reply is None:
        return about | {"refused": "이 작업에서는 쓸 수 없는 도구입니다."}
    return about | {"refused": reply.message} if isinstance(reply, Mandate | Refusal) else about
