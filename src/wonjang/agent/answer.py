"""What `ask` and `memo` return. `msgspec.to_builtins(answer)` is the JSON of `wonjang ask --json`."""

from datetime import date

from msgspec import Struct, json

from wonjang.agent.consulting import ModelCall
from wonjang.evidence.ledger import Bit, Claim
from wonjang.evidence.moves import Event
from wonjang.evidence.review import Flaw
from wonjang.policy.confidence import Part
from wonjang.policy.proposal import Proposal
from wonjang.policy.risk import Risk
from wonjang.policy.routing import Route


class Authority(Struct, frozen=True):
    """One citation, made by code from the fields of a ledger entry."""

    entry: str
    ref: str
    citation: str
    title: str
    version: str
    url: str
    warning: str = ""  # what qualifies a source that still stands: a part struck down, an amendment to come


class Excerpt(Struct, frozen=True):
    citation: str
    text: str


class AnswerClaim(Struct, frozen=True):
    """`quote` is the whole passage that the sentence rests on, with its exceptions.

    Unless `verified`, nothing was found wrong with the sentence, but neither was it shown to follow from the quote.
    """

    text: str
    refs: tuple[str, ...]
    quote: str
    verified: bool
    authorities: tuple[Authority, ...]  # the one that holds the quote comes first
    section: int = 0
    items: tuple[Excerpt, ...] = ()  # where the sentence rests on a lead-in: each 호 under it, the quoted one included

    @property
    def as_drafted(self) -> Claim:
        return Claim(self.text, tuple(authority.entry for authority in self.authorities), self.quote)


class LedgerLine(Struct, frozen=True):
    """`note` says why an entry that is not `active` cannot be cited."""

    id: str
    ref: str
    sha256: str
    title: str
    citation: str
    version: str
    url: str
    state: Bit
    active: bool
    note: str


class Repaired(Struct, frozen=True):
    """What the drafter wrote and what became of it. `before` is unverified, so it is never part of the answer's text."""

    kind: str
    before: str
    after: str | None
    flaws: tuple[Flaw, ...]


class Content(Struct, frozen=True, kw_only=True):
    """The payload of a proposal: all that a reviewer approves."""

    answer: str
    question: str = ""
    claims: tuple[AnswerClaim, ...] = ()
    ledger: tuple[LedgerLine, ...] = ()
    unverified: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()  # those of `unverified` that are printed before the answer
    repairs: tuple[Repaired, ...] = ()
    issues: tuple[str, ...] = ()  # a memo's section titles
    remarks: tuple[str, ...] = ()  # a reviewer's own words, which cite nothing
    as_of: date | None = None
    corpus_date: date | None = None
    sample: bool = False
    risk: Risk | None = None
    model: str | None = None  # the one that wrote the sentences; None where they are quotations
    provisional: bool = False  # answered on the light path, with its later check still to come
    trace: tuple[Event, ...] = ()  # hits are named by ref and title
    model_calls: tuple[ModelCall, ...] = ()


class Answer(Content, frozen=True, kw_only=True):
    """`answer` opens with `label` until it is released. While `withheld`, the content is left out."""

    decision_id: str
    hash: str
    route: Route
    confidence: float
    confidence_parts: tuple[Part, ...] = ()
    reasons: tuple[str, ...] = ()
    state: str
    label: str
    withheld: bool = False
    supersedes: str | None = None


def content_of(proposal: Proposal) -> Content:
    return json.decode(proposal.change.payload, type=Content)
