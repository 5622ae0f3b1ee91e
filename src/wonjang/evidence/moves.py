"""The Read-Gate's legal moves as data, and what it answers and records."""

from enum import StrEnum

from msgspec import Struct

from wonjang.evidence.ledger import Bit
from wonjang.evidence.sources import Hit, Passage


class Move(StrEnum):
    SEARCH = "search"
    REQUERY = "requery"
    OPEN = "open"
    ATTEST = "attest"
    READ = "read"  # the gate or plain code reads, so there is nobody to doubt
    EXCLUDE = "exclude"
    FINALIZE = "finalize"
    ABSTAIN = "abstain"


OWED = frozenset({Bit.UNREAD, Bit.OPENED})

# What a move does to one hit. Opening, attesting, reading or excluding is refused where it has no row.
# SEARCH is a search that ranks the hit as relevant; REQUERY is a different query that brings other bits.
TRANSITIONS: dict[tuple[Bit, Move], Bit] = {
    (Bit.LISTED, Move.SEARCH): Bit.UNREAD,
    (Bit.LISTED, Move.OPEN): Bit.OPENED,
    (Bit.LISTED, Move.READ): Bit.READ,
    (Bit.LISTED, Move.EXCLUDE): Bit.EXCLUDED,
    (Bit.UNREAD, Move.OPEN): Bit.OPENED,
    (Bit.UNREAD, Move.READ): Bit.READ,
    (Bit.UNREAD, Move.EXCLUDE): Bit.EXCLUDED,
    (Bit.UNREAD, Move.REQUERY): Bit.RELEASED,
    (Bit.OPENED, Move.OPEN): Bit.OPENED,
    (Bit.OPENED, Move.ATTEST): Bit.READ,
    (Bit.OPENED, Move.READ): Bit.READ,
    (Bit.OPENED, Move.EXCLUDE): Bit.EXCLUDED,
    (Bit.OPENED, Move.REQUERY): Bit.RELEASED,
    (Bit.READ, Move.OPEN): Bit.READ,
    (Bit.READ, Move.ATTEST): Bit.READ,
    (Bit.READ, Move.READ): Bit.READ,
    (Bit.READ, Move.EXCLUDE): Bit.EXCLUDED,
    (Bit.EXCLUDED, Move.OPEN): Bit.OPENED,
    (Bit.RELEASED, Move.SEARCH): Bit.UNREAD,
    (Bit.RELEASED, Move.OPEN): Bit.OPENED,
    (Bit.RELEASED, Move.READ): Bit.READ,
    (Bit.RELEASED, Move.EXCLUDE): Bit.EXCLUDED,
}


class Phase(StrEnum):
    GATHERING = "gathering"
    PROVISIONAL = "provisional"  # answered at low risk, with bits still to settle
    ANSWERED = "answered"
    ABSTAINED = "abstained"


class Cause(StrEnum):
    CLOSED = "closed"
    UNKNOWN_ID = "unknown_id"
    OUT_OF_ORDER = "out_of_order"
    SAME_QUERY = "same_query"
    NO_REASON = "no_reason"
    DRY_READ = "dry_read"
    UNREAD = "unread"
    NOTHING_READ = "nothing_read"


class Refusal(Struct, frozen=True, tag="refusal", tag_field="kind"):
    """A move that changed nothing but the trace."""

    cause: Cause
    message: str


CLOSED = Refusal(Cause.CLOSED, "이미 끝난 조사입니다. 새로 시작하세요.")


class Mandate(Struct, frozen=True, tag="mandate", tag_field="kind"):
    """The Read-Mandate: the refusal of an early finalize, with what is unread and the tools that can settle it."""

    cause: Cause
    message: str
    unread: tuple[Hit, ...]
    next_moves: tuple[str, ...]


class Results(Struct, frozen=True, tag="results", tag_field="kind"):
    """`owed` is every id that must be settled before an answer, from earlier searches too."""

    hits: tuple[Hit, ...]
    owed: tuple[str, ...]


class Body(Struct, frozen=True, omit_defaults=True, tag="body", tag_field="kind"):
    """`withheld` counts the passages that did not fit. Opening the hit again sends more."""

    id: str
    entry: str
    ref: str
    title: str
    passages: tuple[Passage, ...]
    withheld: int
    caveat: str | None
    citation: str = ""
    version: str = ""
    warning: str = ""  # what qualifies a source that can still be cited


class Event(Struct, frozen=True, omit_defaults=True):
    """One line of the trace."""

    move: Move
    subject: str = ""  # the query, or the hit's id
    detail: str = ""  # the reason, the requirement, or why the move was refused
    found: tuple[str, ...] = ()
    refused: Cause | None = None
