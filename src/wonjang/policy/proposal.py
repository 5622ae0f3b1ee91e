"""What an agent hands over. It changes nothing until the substrate applies it."""

from secrets import token_hex

from msgspec import Struct, json

from wonjang.policy.confidence import Signals
from wonjang.policy.people import REVIEWER
from wonjang.policy.routing import Assessment, Stakes

RELEASE_ANSWER = "release_answer"
RELEASE_MEMO = "release_memo"


class Change(Struct, frozen=True):
    """`payload` is JSON text: it cannot be altered in place, and what is approved is exactly what is applied."""

    kind: str
    payload: str

    @classmethod
    def of(cls, kind: str, value: object) -> "Change":
        return cls(kind, json.encode(value).decode())


class Release(Struct, frozen=True):
    """The least that the payload of a released answer or memo holds; other fields are kept as they are."""

    answer: str


class Evidence(Struct, frozen=True):
    """A ledger entry that the decision rests on. Only `sha256` enters the log."""

    id: str
    ref: str
    sha256: str
    version: str = ""


class Versions(Struct, frozen=True, kw_only=True):
    model: str = ""
    prompt: str = ""
    corpus: str = ""


class Proposal(Struct, frozen=True, kw_only=True):
    """`assessment` and `permission` are only the agent's statement: the substrate works both out again.

    `draft` is whatever JSON text the proposer needs to rerun its deterministic steps. `outcome` enters the log as it is, so
    it holds only fixed codes, such as "timeout".
    """

    decision_id: str
    question: str
    change: Change
    signals: Signals
    stakes: Stakes = Stakes()
    assessment: Assessment | None = None
    permission: str = REVIEWER
    rationale: str = ""
    evidence: tuple[Evidence, ...] = ()
    versions: Versions = Versions()
    draft: str = ""
    outcome: str = ""


def new_decision_id() -> str:
    return token_hex(10)
