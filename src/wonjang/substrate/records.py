"""What the log says. No record holds text that a person wrote or read: only keyed hashes of it."""

from datetime import datetime
from functools import cache
from importlib.metadata import version
from typing import Literal

from msgspec import Struct

from wonjang.policy.proposal import Versions
from wonjang.policy.routing import Policy, Route

GENESIS = "0" * 64


@cache
def software_version() -> str:
    return version("wonjang")


class _Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Decided(_Event, frozen=True, kw_only=True):
    """`proposal` is the hash that an approval is bound to. `only_threshold`: nothing but confidence barred auto."""

    proposal: str
    input: str
    change: str
    permission: str
    owner: str
    versions: Versions
    software: str = ""  # wonjang's own version
    policy_version: str
    policy: Policy
    evidence: tuple[str, ...]
    confidence: float
    factors: dict[str, float]
    route: Route
    outcome: str = ""
    only_threshold: bool = False
    matter: str | None = None
    corrects: str | None = None
    editors: tuple[str, ...] = ()


class Approved(_Event, frozen=True):
    proposal: str
    note: str | None = None


class Declined(_Event, frozen=True):
    proposal: str
    note: str | None = None


class Applied(_Event, frozen=True):
    proposal: str
    note: str | None = None


class Failed(_Event, frozen=True):
    """A rule or the handler refused a change that had been approved."""

    proposal: str
    note: str | None = None


class Superseded(_Event, frozen=True):
    by: str


class Erased(_Event, frozen=True):
    pass


class PolicyChanged(_Event, frozen=True, tag="policy_changed"):
    before: str
    policy_version: str
    policy: Policy
    basis: str = ""


class TokenCreated(_Event, frozen=True, tag="token_created"):
    token: str
    name: str
    roles: tuple[str, ...]


class TokenRevoked(_Event, frozen=True, tag="token_revoked"):
    token: str


Event = (
    Decided | Approved | Declined | Applied | Failed | Superseded | Erased | PolicyChanged | TokenCreated | TokenRevoked
)


class Record(Struct, frozen=True, kw_only=True):
    """Its hash is the SHA-256 of its JSON text as stored, and the next record's `prev`."""

    v: Literal[1] = 1
    seq: int
    prev: str
    at: datetime
    actor: str
    via: str
    decision_id: str | None
    event: Event
