"""Gated runs for someone else's agent. The state is in the database, so any server can take the next call."""

import hashlib
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Literal, TypeVar, overload

from msgspec import Struct, json
from msgspec.structs import replace

from wonjang.agent.answer import Answer
from wonjang.agent.draft import Draft
from wonjang.agent.tools import Attest, Exclude, Read, Requery, Search, Settled, ToolReply, close
from wonjang.errors import ConflictError, InputError, LimitError, WonjangError
from wonjang.evidence.gate import Gate
from wonjang.evidence.moves import CLOSED, Body, Event, Mandate, Refusal, Results
from wonjang.evidence.sources import Hit
from wonjang.law.dates import read_day
from wonjang.policy.people import Person
from wonjang.policy.routing import Route
from wonjang.service.asking import Asking, answer_of
from wonjang.surrogates import encodable

if TYPE_CHECKING:
    from wonjang.service.office import Wonjang

Reply = TypeVar("Reply")
Call = Search | Requery | Read | Attest | Exclude

MOST_MOVES = 1000
MOST_TRIES = 64  # of one move. Clients send a turn's calls in parallel, and each round lets one of them through.


class Started(Struct, frozen=True):
    """`hits` are those of a first search, made with the question itself."""

    run: str
    as_of: date
    corpus_date: date | None
    sample: bool
    hits: tuple[Hit, ...]
    owed: tuple[str, ...]


class Standing(Struct, frozen=True):
    run: str
    closed: bool
    owed: tuple[str, ...]
    citable: tuple[str, ...]
    trace: tuple[Event, ...]


class _HandIn(Struct, frozen=True):
    """The same draft is a new proposal once more has been read, so the count of moves is part of its key."""

    digest: str
    moves: int


class _Stored(Struct, frozen=True):
    question: str
    as_of: date
    matter: str | None
    sample: bool
    gate: Gate
    handed_in: _HandIn | None = None  # the draft that closed the run
    v: Literal[1] = 1


class Runs:
    """One person's runs. Whoever drives them acts as an agent, who can ask and never approve."""

    def __init__(self, office: "Wonjang", person: Person | None = None) -> None:
        self._office, self._store = office, office.desk.runs
        self._person = (person or office.person).as_agent()

    def start(self, question: str, as_of: date | str | None = None, matter: str | None = None) -> Started:
        day, asking = read_day(as_of), Asking(self._office, self._person, matter)
        gate, listed = asking.tools(day).search(asking.begin(question, day), question)
        stored = _Stored(question, day, matter, self._office.sample, gate)
        run = self._store.start(self._person, json.encode(stored))
        hits = listed.hits if isinstance(listed, Results) else ()
        return Started(run.id, day, self._office.corpus.date, stored.sample, hits, gate.owed_ids)

    @overload
    def move(self, run_id: str, call: Search | Requery) -> Results | Refusal: ...
    @overload
    def move(self, run_id: str, call: Read) -> Body | Refusal: ...
    @overload
    def move(self, run_id: str, call: Attest | Exclude) -> Settled | Refusal: ...

    def move(self, run_id: str, call: Call) -> ToolReply:
        encodable(call)

        def make(stored: _Stored) -> tuple[_Stored, ToolReply]:
            if stored.handed_in:
                return stored, CLOSED
            gate, reply = Asking(self._office, self._person).tools(stored.as_of).call(stored.gate, call)
            return replace(stored, gate=gate), reply

        return self._change(run_id, make)[1]

    def finalize(self, run_id: str, draft: Draft) -> Answer | Mandate | Refusal:
        """Sending the same draft again returns the same decision. A draft that is rejected leaves the run open."""
        encodable(draft)
        digest = hashlib.sha256(json.encode(draft)).hexdigest()
        stored, objection = self._change(run_id, lambda stored: _hand_in(stored, draft, digest))
        if objection:
            return objection
        handed_in = stored.handed_in
        key = f"run:{run_id}:{json.encode(handed_in).decode()}"

        def reopen(stored: _Stored) -> tuple[_Stored, None]:
            return replace(stored, handed_in=None) if stored.handed_in == handed_in else stored, None

        try:
            outcome = self._decide(stored, draft, key)
        except WonjangError:
            if not self._office.desk.submitted(self._person, key):
                self._change(run_id, reopen)
            raise
        if isinstance(outcome, Answer) and (outcome.route is not Route.REJECTED or not draft.claims):
            # From here the desk holds the question, where it can be erased.
            self._change(run_id, lambda stored: (replace(stored, question="", matter=None, gate=Gate()), None))
        else:
            self._change(run_id, reopen)
        return outcome

    def status(self, run_id: str) -> Standing:
        stored = json.decode(self._store.load(self._person, run_id).state, type=_Stored)
        citable = tuple(entry.source.id for entry in stored.gate.ledger.active)
        return Standing(run_id, stored.handed_in is not None, stored.gate.owed_ids, citable, stored.gate.trace)

    def _decide(self, stored: _Stored, draft: Draft, key: str) -> Answer | Mandate | Refusal:
        if earlier := self._office.desk.submitted(self._person, key):
            return answer_of(earlier)
        asking = Asking(self._office, self._person, stored.matter)
        return asking.finalize(stored.question, stored.as_of, stored.gate, draft, key)[1]

    def _change(self, run_id: str, make: Callable[[_Stored], tuple[_Stored, Reply]]) -> tuple[_Stored, Reply]:
        for _ in range(MOST_TRIES):
            run = self._store.load(self._person, run_id)
            before = json.decode(run.state, type=_Stored)
            if before.sample != self._office.sample:
                raise InputError("가상 자료로 시작한 조사와 실제 법령으로 시작한 조사는 서로 이어 갈 수 없습니다.")
            after, reply = make(before)
            if len(after.gate.trace) > MOST_MOVES:
                raise LimitError(f"한 조사에서 도구는 {MOST_MOVES:,}번까지 부를 수 있습니다.")
            try:
                if after is not before:
                    self._store.save(self._person, run, json.encode(after))
            except ConflictError:
                continue
            return after, reply
        raise ConflictError("이 조사에 호출이 한꺼번에 몰렸습니다. 다시 시도하세요.")


def _hand_in(stored: _Stored, draft: Draft, digest: str) -> tuple[_Stored, Mandate | Refusal | None]:
    """Shuts the run to other calls first, so that no search can add a debt while the draft is being verified."""
    if stored.handed_in:
        return stored, None if stored.handed_in.digest == digest else CLOSED
    gate, objection = close(stored.gate, answering=bool(draft.claims))
    if objection:
        return replace(stored, gate=gate), objection
    return replace(stored, handed_in=_HandIn(digest, len(stored.gate.trace))), None
