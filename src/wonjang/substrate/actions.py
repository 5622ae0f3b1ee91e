"""The kinds of change that the desk can apply: the two built in, and users' own."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import DecodeError, json, structs

from wonjang.errors import InputError, SetupError
from wonjang.policy.confidence import Signals
from wonjang.policy.people import REVIEWER
from wonjang.policy.proposal import RELEASE_ANSWER, RELEASE_MEMO, Change, Proposal, Release, new_decision_id
from wonjang.policy.routing import Assessment, Policy, Stakes, assess

if TYPE_CHECKING:
    from sqlalchemy import Connection

Value = TypeVar("Value")
RELEASES = (RELEASE_ANSWER, RELEASE_MEMO)


@dataclass(frozen=True)
class Application:
    """What a handler writes through `connection` commits with the log record, and so happens exactly once.

    An outside system may be called again after a crash: give it `key`, which never changes, as its idempotency key.
    """

    key: str
    connection: "Connection"


@dataclass(frozen=True)
class Action(Generic[Value]):
    """A rule returns its objection, or None. A handler returns a receipt or None, or raises RefusedError."""

    kind: str
    type: type[Value]
    handler: Callable[[Value, Application], str | None]
    permission: str = REVIEWER
    rules: Sequence[Callable[[Value], str | None]] = ()
    high_risk: bool | Callable[[Value], bool] = True

    def __post_init__(self) -> None:
        if any(map(inspect.iscoroutinefunction, (self.handler, self.high_risk, *self.rules))):
            raise SetupError(f"{self.kind}의 handler, rules, high_risk는 async가 아닌 함수여야 합니다.")

    def propose(self, value: object, request: str, **details: Any) -> Proposal:
        """`value` is what the model produced; `details` are further fields of the proposal, such as `rationale`."""
        fields: dict[str, Any] = {"signals": Signals(), "stakes": Stakes(high_risk=False), **details}
        return Proposal(
            decision_id=new_decision_id(),
            question=request,
            change=Change(self.kind, json.encode(value, enc_hook=_from_pydantic).decode()),
            permission=self.permission,
            **fields,
        )

    def read(self, change: Change) -> Value:
        try:
            return json.decode(change.payload, type=self.type, dec_hook=_to_pydantic)
        except DecodeError as error:
            raise InputError(f"{self.kind} 변경의 형식이 맞지 않습니다: {error}") from error

    def objections(self, value: Value) -> tuple[str, ...]:
        said = [objection for rule in self.rules if (objection := rule(value)) is not None]
        # A predicate would be read backwards: its False would be no objection.
        if not all(isinstance(objection, str) for objection in said):
            raise SetupError(f"{self.kind}의 규칙은 참이나 거짓이 아니라, 반대하는 이유나 None을 돌려주어야 합니다.")
        return tuple(filter(None, said))

    def is_risky(self, value: Value) -> bool:
        """A function that forgets to answer has not called it safe."""
        risky = self.high_risk(value) if callable(self.high_risk) else self.high_risk
        return risky is None or bool(risky)

    def assess(self, proposal: Proposal, policy: Policy) -> Assessment:
        """Whatever the proposal says of itself, the type, the rules and the risk are checked here."""
        if self.kind in RELEASES:
            self.read(proposal.change)
            return assess(proposal.signals, proposal.stakes, policy)
        try:
            value = self.read(proposal.change)
        except InputError as error:
            # A model's malformed output is a decision to record, not a fault of the caller.
            objections: tuple[str, ...] = (str(error),)
            passed, risky = 0, True
        else:
            objections, risky = self.objections(value), self.is_risky(value)
            passed = 1 + len(self.rules) - len(objections)
        told = proposal.signals
        signals = structs.replace(told, verified=told.verified + passed, faulty=told.faulty + len(objections))
        found = assess(signals, structs.replace(proposal.stakes, high_risk=proposal.stakes.high_risk or risky), policy)
        return structs.replace(found, reasons=(*found.reasons, *objections))


def _from_pydantic(model: Any) -> object:
    return model.model_dump(mode="json", by_alias=True)


def _to_pydantic(model: Any, fields: object) -> object:
    return model.model_validate(fields)


# A release has no effect but its record: a matter is the releases that name it.
BUILT_IN = tuple(Action(kind, Release, lambda *_: None) for kind in RELEASES)
