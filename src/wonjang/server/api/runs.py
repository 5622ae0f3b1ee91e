"""The Read-Gate around the caller's own agent. Any server can take the next call of a run."""

from msgspec import Struct

from wonjang.agent.answer import Answer
from wonjang.agent.draft import Draft
from wonjang.agent.tools import ToolReply
from wonjang.evidence.moves import Mandate, Refusal
from wonjang.server.routing import Body, Call, Day, Routes
from wonjang.service import runs

routes = Routes("runs")


class RunRequest(Body, frozen=True):
    question: str
    as_of: Day = None
    matter: str | None = None


class Outcome(Struct, frozen=True):
    """One of the two is null."""

    answer: Answer | None = None
    objection: Mandate | Refusal | None = None


@routes.route("POST", "/runs")
def start_run(call: Call, body: RunRequest) -> runs.Started:
    """Starts a run with a first search. Needs `asker`."""
    return call.office.runs(call.person).start(body.question, body.as_of, body.matter)


@routes.route("GET", "/runs/{run_id}")
def show_run(call: Call, run_id: str) -> runs.Standing:
    """What is still owed a reading, and what may be cited. A run is its owner's alone."""
    return call.office.runs(call.person).status(run_id)


@routes.route("POST", "/runs/{run_id}/moves")
def move(call: Call, run_id: str, body: runs.Call) -> ToolReply:
    """One search, requery, read, attest or exclude. The gate's refusal is a reply, not an error."""
    return call.office.runs(call.person).move(run_id, body)


@routes.route("POST", "/runs/{run_id}/finalize", streams=True)
def finalize(call: Call, run_id: str, body: Draft) -> Outcome:
    """Verifies a draft and files it, or says what is unread. The same draft again returns the same decision."""
    outcome = call.office.runs(call.person).finalize(run_id, body)
    return Outcome(answer=outcome) if isinstance(outcome, Answer) else Outcome(objection=outcome)
