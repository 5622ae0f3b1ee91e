"""The Read-Gate: no answer until what was found is read, excluded or released.

A gate is a value. Each move returns the next gate and a reply, so a run can be stored between calls.
"""

import hashlib
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wonjang.evidence.delivery import choose_passages, why_dry
from wonjang.evidence.ledger import Bit, Call, Entry, Ledger
from wonjang.evidence.moves import CLOSED, OWED, TRANSITIONS, Body, Cause, Event, Mandate, Move, Phase, Refusal, Results
from wonjang.evidence.sources import Hit, Source
from wonjang.evidence.wording import squeeze

SHORTEST_REASON = 4  # characters without spaces


class GatePolicy(Struct, frozen=True):
    reads: int = 5  # the most bits that one search sets
    threshold: float = 0.0  # a scored hit below this gets no bit
    blocking: bool = True  # False lets a low-risk run answer first and settle the rest afterwards
    read_tokens: int | None = 1500  # the budget of one read; None sends the whole body


class Found(Struct, frozen=True, array_like=True):
    hit: Hit
    query: str
    bit: Bit


class Gate(Struct, frozen=True):
    policy: GatePolicy = GatePolicy()
    found: dict[str, Found] = {}
    ledger: Ledger = Ledger()
    trace: tuple[Event, ...] = ()
    phase: Phase = Phase.GATHERING

    @property
    def owed(self) -> tuple[Hit, ...]:
        """The hits whose bit is not settled."""
        return tuple(found.hit for found in self.found.values() if found.bit in OWED)

    @property
    def owed_ids(self) -> tuple[str, ...]:
        return tuple([hit.id for hit in self.owed])

    def search(self, query: str, hits: Sequence[Hit]) -> tuple["Gate", Results | Refusal]:
        """Records a result list, best first. Bits that are already owed stay owed."""
        if refusal := self._closed():
            return self._refuse(Move.SEARCH, query, refusal)
        return self._list(Move.SEARCH, query, hits, self.found)

    def requery(self, query: str, hits: Sequence[Hit]) -> tuple["Gate", Results | Refusal]:
        """Trades the owed bits for those of a different query. A query that brings none releases none."""
        if refusal := self._closed() or self._repeats(query):
            return self._refuse(Move.REQUERY, query, refusal)
        released = {key: _moved(found, Move.REQUERY) for key, found in self.found.items()}
        traded, results = self._list(Move.REQUERY, query, hits, released)
        return (traded, results) if results.owed else self._list(Move.REQUERY, query, hits, self.found)

    def open(self, source: Source) -> tuple["Gate", Body | Refusal]:
        """Sends a body to a reader who must then `attest` it. Until then its entry is not active."""
        return self._deliver(Move.OPEN, source)

    def read(self, source: Source) -> tuple["Gate", Body | Refusal]:
        """Reads on the drafter's behalf. Never offer this move to a model: the caller must pass the body on."""
        return self._deliver(Move.READ, source)

    def attest(self, hit_id: str, requirement: str, quote: str) -> tuple["Gate", Refusal | None]:
        """Sets the bit if the requirement and the quote can only have come from the body."""
        if refusal := self.refusal_of(Move.ATTEST, hit_id) or self._dry(hit_id, requirement, quote):
            return self._refuse(Move.ATTEST, hit_id, refusal)
        return self._move(Event(Move.ATTEST, hit_id, requirement), self.ledger.of_source(hit_id)), None

    def exclude(self, hit_id: str, reason: str) -> tuple["Gate", Refusal | None]:
        if refusal := self.refusal_of(Move.EXCLUDE, hit_id):
            return self._refuse(Move.EXCLUDE, hit_id, refusal)
        if len(squeeze(reason)) < SHORTEST_REASON:
            refusal = Refusal(Cause.NO_REASON, f"제외하는 이유를 {SHORTEST_REASON}자 이상 적어야 합니다.")
            return self._refuse(Move.EXCLUDE, hit_id, refusal)
        return self._move(Event(Move.EXCLUDE, hit_id, reason), self.ledger.of_source(hit_id)), None

    def finalize(self) -> tuple["Gate", Mandate | Refusal | None]:
        """Asks leave to answer. None means that it is given."""
        if refusal := self._closed():
            return self._refuse(Move.FINALIZE, "", refusal)
        owed = self.owed
        may_defer = not self.policy.blocking and self.phase is Phase.GATHERING
        if not self.ledger.active or (owed and not may_defer):
            return self._mandate(Move.FINALIZE, owed)
        phase = Phase.PROVISIONAL if owed else Phase.ANSWERED
        return replace(self, phase=phase, trace=(*self.trace, Event(Move.FINALIZE))), None

    def abstain(self, reason: str = "") -> tuple["Gate", Mandate | Refusal | None]:
        """Saying that nothing was found also waits for what was found to be settled."""
        if refusal := self._closed():
            return self._refuse(Move.ABSTAIN, "", refusal)
        if owed := self.owed:
            return self._mandate(Move.ABSTAIN, owed)
        return replace(self, phase=Phase.ABSTAINED, trace=(*self.trace, Event(Move.ABSTAIN, detail=reason))), None

    def refusal_of(self, move: Move, hit_id: str) -> Refusal | None:
        """Why this move on this hit would be refused. Ask before fetching a body for an id that a model gave."""
        if refusal := self._closed():
            return refusal
        found = self.found.get(hit_id)
        if found is None:
            return Refusal(Cause.UNKNOWN_ID, "검색 결과에 없는 id입니다. 먼저 검색하고, 결과의 id를 그대로 적으세요.")
        if (found.bit, move) not in TRANSITIONS:
            problem = "이미 제외한 자료입니다." if found.bit is Bit.EXCLUDED else "본문을 먼저 열어야 합니다."
            return Refusal(Cause.OUT_OF_ORDER, problem)
        return None

    def refuse(self, move: Move, hit_id: str) -> tuple["Gate", Refusal | None]:
        """Like `refusal_of`, and records the attempt in the trace."""
        refusal = self.refusal_of(move, hit_id)
        return self._refuse(move, hit_id, refusal) if refusal else (self, None)

    def _list(self, move: Move, query: str, hits: Sequence[Hit], known: dict[str, Found]) -> tuple["Gate", Results]:
        found, policy = dict(known), self.policy
        for rank, hit in enumerate(hits):
            earlier = found.get(hit.id)
            listed = _shown_again(earlier, hit) if earlier else Found(hit, query, Bit.LISTED)
            relevant = rank < policy.reads and (hit.score is None or hit.score >= policy.threshold)
            found[hit.id] = _moved(listed, Move.SEARCH) if relevant else listed
        event = Event(move, query, found=tuple([hit.id for hit in hits]))
        gate = replace(self, found=found, ledger=_in_step(self.ledger, found), trace=(*self.trace, event))
        return gate, Results(tuple(hits), gate.owed_ids)

    def _deliver(self, move: Move, source: Source) -> tuple["Gate", Body | Refusal]:
        if refusal := self.refusal_of(move, source.id):
            return self._refuse(move, source.id, refusal)
        found = self.found[source.id]
        # A second read pages through the text first recorded, so that its hash stays true.
        entry = self.ledger.of_source(source.id) or Entry(
            id=f"E{len(self.ledger.entries) + 1}",
            source=source,
            sha256=hashlib.sha256(source.text.encode(errors="surrogatepass")).hexdigest(),
            call=Call(len(self.trace), move.value, found.query),
            state=found.bit,
            delivered=(),
        )
        held, budget = entry.source, self.policy.read_tokens
        chosen = choose_passages(held.passages, entry.delivered, found.query, budget)
        chosen = chosen or choose_passages(held.passages, (), found.query, budget)
        entry = replace(entry, delivered=tuple(sorted({*entry.delivered, *chosen})))
        sent = tuple([held.passages[index] for index in chosen])
        withheld = len(held.passages) - len(entry.delivered)
        about = (held.citation, held.version, held.identity.get("warning", ""))
        body = Body(held.id, entry.id, held.ref, held.title, sent, withheld, held.caveat, *about)
        return self._move(Event(move, source.id), entry), body

    def _move(self, event: Event, entry: Entry | None) -> "Gate":
        moved = _moved(self.found[event.subject], event.move)
        ledger = self.ledger
        if entry:
            entries = {known.id: known for known in ledger.entries} | {entry.id: replace(entry, state=moved.bit)}
            ledger = Ledger(tuple(entries.values()))
        return replace(self, found=self.found | {event.subject: moved}, ledger=ledger, trace=(*self.trace, event))

    def _closed(self) -> Refusal | None:
        closed = self.phase in (Phase.ANSWERED, Phase.ABSTAINED)
        return CLOSED if closed else None

    def _repeats(self, query: str) -> Refusal | None:
        asked = {_gist(event.subject) for event in self.trace if event.move in (Move.SEARCH, Move.REQUERY)}
        if _gist(query) in asked or not _gist(query):
            return Refusal(Cause.SAME_QUERY, "앞서 쓴 것과 다른 검색어가 필요합니다.")
        return None

    def _dry(self, hit_id: str, requirement: str, quote: str) -> Refusal | None:
        entry, hit = self.ledger.of_source(hit_id), self.found[hit_id].hit
        sent = [entry.source.passages[index].text for index in entry.delivered] if entry else []
        problem = why_dry(
            requirement, quote, sent, entry.source.text if entry else "", f"{hit.id} {hit.title} {hit.note}"
        )
        return Refusal(Cause.DRY_READ, problem) if problem else None

    def _refuse(self, move: Move, subject: str, refusal: Refusal) -> tuple["Gate", Refusal]:
        event = Event(move, subject, refusal.message, refused=refusal.cause)
        return replace(self, trace=(*self.trace, event)), refusal

    def _mandate(self, move: Move, owed: tuple[Hit, ...]) -> tuple["Gate", Mandate]:
        if owed:
            message = f"아직 읽지 않은 자료가 {len(owed)}건 있습니다. 읽거나, 이유를 적어 제외하거나, 다른 검색어로 다시 찾으세요."
            mandate = Mandate(Cause.UNREAD, message, owed, ("read", "attest", "exclude", "requery"))
        else:
            message = "근거로 삼을 수 있는 자료를 읽지 않았습니다. 더 찾아 읽거나 답변을 보류하세요."
            mandate = Mandate(Cause.NOTHING_READ, message, (), ("search", "read", "finalize"))
        event = Event(move, detail=message, found=tuple([hit.id for hit in owed]), refused=mandate.cause)
        return replace(self, trace=(*self.trace, event)), mandate


def _moved(found: Found, move: Move) -> Found:
    bit = TRANSITIONS.get((found.bit, move))
    return Found(found.hit, found.query, bit) if bit else found


def _shown_again(earlier: Found, hit: Hit) -> Found:
    """Whatever any list showed of a hit is remembered, so that it cannot pass for a reading."""
    shown = f"{earlier.hit.title} {earlier.hit.note}"
    news = [text for text in (hit.title, hit.note) if text not in shown]
    return replace(earlier, hit=replace(earlier.hit, note=" ".join([earlier.hit.note, *news]))) if news else earlier


def _in_step(ledger: Ledger, found: dict[str, Found]) -> Ledger:
    """Carries each hit's bit over to its entry."""
    return Ledger(tuple([replace(entry, state=found[entry.source.id].bit) for entry in ledger.entries]))


def _gist(query: str) -> str:
    return "".join(filter(str.isalnum, query.casefold()))
