"""A decision is its records in the log, and the text that they vouch for."""

from datetime import datetime
from enum import StrEnum
from typing import Literal, TypeVar

from msgspec import Struct, json

from wonjang.policy.proposal import Proposal, Release
from wonjang.policy.routing import Assessment, Route
from wonjang.substrate.actions import RELEASES
from wonjang.substrate.records import Applied, Approved, Decided, Declined, Erased, Event, Failed, Record, Superseded

Kind = TypeVar("Kind", bound=Event)


class State(StrEnum):
    HELD = "held"
    APPROVED = "approved"  # and not yet applied
    APPLIED = "applied"
    REJECTED = "rejected"  # by the checks
    DECLINED = "declined"  # by a person
    FAILED = "failed"
    SUPERSEDED = "superseded"
    WITHDRAWN = "withdrawn"  # erased while it was held


LABELS = {
    State.HELD: "미검토 초안",
    State.APPROVED: "승인됨(적용 대기)",
    State.APPLIED: "승인됨",
    State.REJECTED: "검증 미통과",
    State.DECLINED: "반려됨",
    State.FAILED: "적용 실패",
    State.SUPERSEDED: "정정으로 대체됨",
    State.WITHDRAWN: "검토 전 삭제됨",
}
AUTO_LABEL = "자동 승인됨(사람의 검토 없음)"
DAMAGED_LABEL = "손상됨(글이 기록과 다름)"
_STATE_AFTER = {
    Approved: State.APPROVED,
    Applied: State.APPLIED,
    Declined: State.DECLINED,
    Failed: State.FAILED,
    Superseded: State.SUPERSEDED,
}
_STATE_ON_ROUTE = {Route.AUTO: State.APPROVED, Route.REJECTED: State.REJECTED}


class Submission(Struct, frozen=True):
    """The erasable text of a decision. Its keyed hash is the proposal's hash."""

    proposal: Proposal
    assessment: Assessment
    matter: str | None
    v: Literal[1] = 1

    @property
    def text(self) -> str:
        change = self.proposal.change
        return json.decode(change.payload, type=Release).answer if change.kind in RELEASES else change.payload


class History(Struct, frozen=True):
    """All that is stored about one decision. It is never handed out: `access.show` makes a Decision of it."""

    id: str
    decided: Decided
    records: tuple[Record, ...]
    submission: Submission | None
    notes: tuple[str, ...] = ()
    damaged: bool = False

    @property
    def state(self) -> State:
        state = _STATE_ON_ROUTE.get(self.decided.route, State.HELD)
        for record in self.records:
            state = _STATE_AFTER.get(type(record.event), state)
        return State.WITHDRAWN if state is State.HELD and self.event(Erased) else state

    @property
    def label(self) -> str:
        if self.damaged:
            return DAMAGED_LABEL
        return AUTO_LABEL if self.state is State.APPLIED and self.decided.route is Route.AUTO else LABELS[self.state]

    def event(self, kind: type[Kind]) -> Kind | None:
        return next((record.event for record in self.records if isinstance(record.event, kind)), None)

    def actor(self, *kinds: type[Event]) -> str | None:
        return next((record.actor for record in self.records if isinstance(record.event, kinds)), None)


class Decision(Struct, frozen=True, kw_only=True):
    """A decision as one person may see it. `text` is the answer or memo, or the JSON of a user's own action.

    `text` and `proposal` are None when they are `withheld` from this person, or `erased`.
    """

    id: str
    hash: str
    kind: str
    state: State
    label: str
    route: Route
    confidence: float
    permission: str
    owner: str
    created: datetime
    editors: tuple[str, ...]
    reviewer: str | None
    corrects: str | None
    superseded_by: str | None
    withheld: bool
    erased: bool
    question: str | None
    matter: str | None
    assessment: Assessment | None
    proposal: Proposal | None
    text: str | None
    notes: tuple[str, ...]


class Memory(Struct, frozen=True):
    """An answer released into a matter. It is context for the next question, never evidence."""

    decision_id: str
    question: str
    answer: str
