"""The gated legal tools. The research loop, the MCP server and the HTTP server all use these.

They keep no state: each takes a gate and returns the next one with a reply, so a run can be stored between calls.
"""

from datetime import date
from itertools import chain
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct

from wonjang.agent.gathering import listed
from wonjang.checking.sources import read_source
from wonjang.corpus.search.hits import RELEVANT, Kind
from wonjang.evidence.gate import Gate, GatePolicy
from wonjang.evidence.moves import Body, Mandate, Move, Refusal, Results
from wonjang.evidence.sources import Hit, Source
from wonjang.policy.risk import Risk, RiskLevel

if TYPE_CHECKING:
    from wonjang.corpus.search.searcher import Searcher
    from wonjang.corpus.store import Corpus

LISTED_HITS: dict[Kind, int] = {"statute": 6, "decision": 4}
FEWEST_READS, USUAL_READS, MOST_READS = 3, 5, 8
Words = Annotated[str, Meta(max_length=20_000)]


class _Call(Struct, frozen=True, tag_field="tool", tag=str.lower):
    @property
    def tool(self) -> str:
        return str(self.__struct_config__.tag)


class Search(_Call, frozen=True):
    query: Words


class Requery(_Call, frozen=True):
    query: Words


class Read(_Call, frozen=True):
    id: Words


class Attest(_Call, frozen=True):
    id: Words
    requirement: Words
    quote: Words


class Exclude(_Call, frozen=True):
    id: Words
    reason: Words


class Finalize(_Call, frozen=True):
    """Asks leave to draft. An agent that hands in its own draft goes through `flow.finalize`."""


ToolCall = Search | Requery | Read | Attest | Exclude | Finalize


class Settled(Struct, frozen=True, tag="settled", tag_field="kind"):
    """The move was accepted. `owed` is what must still be settled before an answer."""

    owed: tuple[str, ...]


ToolReply = Results | Body | Settled | Mandate | Refusal


def gate_policy(risk: Risk, steps: int = 1) -> GatePolicy:
    """The more that is at stake and the more that is asked, the more hits must be read."""
    reads = FEWEST_READS if risk.level is RiskLevel.LOW else min(USUAL_READS + steps - 1, MOST_READS)
    return GatePolicy(reads=reads, threshold=RELEVANT)


class LegalTools:
    def __init__(self, corpus: "Corpus", searcher: "Searcher", as_of: date) -> None:
        self._corpus, self._searcher, self._as_of = corpus, searcher, as_of

    def call(self, gate: Gate, call: ToolCall) -> tuple[Gate, ToolReply]:
        match call:
            case Search(query):
                return self.search(gate, query)
            case Requery(query):
                return self.requery(gate, query)
            case Read(hit_id):
                return self.read(gate, hit_id)
            case Attest(hit_id, requirement, quote):
                return self.attest(gate, hit_id, requirement, quote)
            case Exclude(hit_id, reason):
                return self.exclude(gate, hit_id, reason)
            case Finalize():
                return _settled(*close(gate, answering=bool(gate.ledger.active or gate.owed)))

    def search(self, gate: Gate, query: str) -> tuple[Gate, Results | Refusal]:
        return gate.search(query, self._hits(query))

    def requery(self, gate: Gate, query: str) -> tuple[Gate, Results | Refusal]:
        return gate.requery(query, self._hits(query))

    def read(self, gate: Gate, hit_id: str) -> tuple[Gate, Body | Refusal]:
        """Sends the body. It cannot be cited until it is attested."""
        gate, refusal = gate.refuse(Move.OPEN, hit_id)
        return (gate, refusal) if refusal else gate.open(self._source(gate, hit_id))

    def attest(self, gate: Gate, hit_id: str, requirement: str, quote: str) -> tuple[Gate, ToolReply]:
        return _settled(*gate.attest(hit_id, requirement, quote))

    def exclude(self, gate: Gate, hit_id: str, reason: str) -> tuple[Gate, ToolReply]:
        return _settled(*gate.exclude(hit_id, reason))

    def force_reads(self, gate: Gate, hits: tuple[Hit, ...] | None = None) -> tuple[Gate, tuple[Body, ...]]:
        """The gate reads what is owed. Never offer this as a tool: the caller must put the bodies before the drafter."""
        bodies = []
        for hit in gate.owed if hits is None else hits:
            gate, body = gate.read(self._source(gate, hit.id))
            bodies.append(body)
        return gate, tuple(body for body in bodies if isinstance(body, Body))

    def _hits(self, query: str) -> tuple[Hit, ...]:
        if not any(map(str.isalnum, query)):
            return ()
        # Each kind has its share, or the many decisions on a subject would crowd out its few provisions.
        found = (self._searcher.search(query, as_of=self._as_of, kind=kind, k=k) for kind, k in LISTED_HITS.items())
        return listed(sorted(chain(*found), key=lambda hit: -hit.score))

    def _source(self, gate: Gate, hit_id: str) -> Source:
        if entry := gate.ledger.of_source(hit_id):
            return entry.source
        # A stored run can outlive the corpus that it searched.
        title = gate.found[hit_id].hit.title
        gone = Source(hit_id, title, "", "", (), caveat="지금의 보유 자료에는 본문이 없습니다.")
        return read_source(self._corpus, hit_id, self._as_of) or gone


def close(gate: Gate, *, answering: bool) -> tuple[Gate, Mandate | Refusal | None]:
    """Asks the gate's leave to answer, or to abstain. None means that it is given."""
    return gate.finalize() if answering else gate.abstain()


def _settled(gate: Gate, objection: Mandate | Refusal | None) -> tuple[Gate, ToolReply]:
    return gate, objection or Settled(gate.owed_ids)
