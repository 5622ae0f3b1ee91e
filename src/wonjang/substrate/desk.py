"""The only way from a proposal to its effect. One desk serves many threads, and many desks one database."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection

from wonjang.errors import ConflictError, InputError, LimitError, PermissionDeniedError
from wonjang.policy.people import ADMIN, ASKER, AUDITOR, Person
from wonjang.policy.proposal import Proposal
from wonjang.policy.routing import Policy
from wonjang.substrate import access
from wonjang.substrate.actions import RELEASES, Action
from wonjang.substrate.clerk import Clerk, Reverifier
from wonjang.substrate.database import Database
from wonjang.substrate.decisions import Decision, History, Memory, State, Submission
from wonjang.substrate.files import Files, matter_name, no_such_decision
from wonjang.substrate.keys import find_key_file
from wonjang.substrate.log import Log
from wonjang.substrate.records import Approved, Declined, PolicyChanged, Superseded
from wonjang.substrate.tables import decisions

if TYPE_CHECKING:
    from wonjang.substrate.audit import Audit
    from wonjang.substrate.runs import Runs
    from wonjang.substrate.tokens import Tokens

MOST_LISTED = 1000
SHORTEST_HASH = 12


class Desk:
    def __init__(
        self,
        home: Path,
        database_url: str | None = None,
        reverifier: Reverifier | None = None,
        actions: Iterable[Action[Any]] = (),
        *,
        key_file: str | Path | None = None,
    ) -> None:
        self.database = Database(home, database_url)
        self._log = Log(self.database, find_key_file(home, key_file))
        self._files = Files(self._log.keys)
        self._clerk = Clerk(self._log, self._files, reverifier)
        for action in actions:
            self.register(action)

    @cached_property
    def log(self) -> "Audit":
        from wonjang.substrate.audit import Audit

        return Audit(self._log, self._files, self._clerk)

    @cached_property
    def tokens(self) -> "Tokens":
        from wonjang.substrate.tokens import Tokens

        return Tokens(self._log, self._clerk)

    @cached_property
    def runs(self) -> "Runs":
        from wonjang.substrate.runs import Runs

        return Runs(self.database)

    def register(self, action: Action[Any]) -> None:
        self._clerk.register(action)

    def close(self) -> None:
        self.database.close()

    def policy(self) -> Policy:
        with self.database.reading() as connection:
            return self._log.head(connection).policy

    def change_policy(self, person: Person, *, basis: str = "", **changes: float | bool) -> Policy:
        """`basis` enters the log as it is, so it must say nothing of any matter."""
        person.require(ADMIN)
        with self._log.writing() as entry:
            before = entry.head.policy
            policy = before.changed(**changes)
            if policy != before:
                event = PolicyChanged(before=before.version, policy_version=policy.version, policy=policy, basis=basis)
                entry.append(person, None, event)
        return policy

    def submit(
        self, person: Person, proposal: Proposal, matter: str | None = None, *, key: str | None = None
    ) -> Decision:
        """Routes and records a proposal, and applies it if no person is needed. Nothing is returned unless it is logged.

        A second call with the same idempotency `key`, or the same proposal, returns the first decision.
        """
        person.require(ASKER)
        matter = None if matter is None else matter_name(matter)
        request_key = None if key is None else self._files.request_key(person, key)
        with self._log.writing() as entry:
            if history := self._files.earlier(entry.connection, proposal.decision_id, request_key):
                _require_same_request(history, person, proposal, matter)
            else:
                history = self._clerk.decide(entry, person, proposal, matter, request_key=request_key)
        return access.show(person, self._finish(person, history), entry.head.policy)

    def submit_answer(
        self, person: Person, proposal: Proposal, matter: str | None = None, *, key: str | None = None
    ) -> Decision:
        if proposal.change.kind not in RELEASES:
            raise InputError(f"답변이나 메모가 아닙니다: {proposal.change.kind}")
        return self.submit(person, proposal, matter, key=key)

    def supersede(self, person: Person, decision_id: str, proposal: Proposal) -> Decision:
        """Replaces an answer that a later check found wrong. The old one leaves its matter's memory."""
        with self._log.writing() as entry:
            old = self._load(entry.connection, person, decision_id)
            if person.name != old.decided.owner:
                access.require_reviewer(person, old)
            if (done := old.event(Superseded)) and done.by == proposal.decision_id:
                history = self._files.load(entry.connection, done.by)
            else:
                history = self._clerk.decide(entry, person, proposal, _correctable(old).matter, old=old)
                self._files.add(entry, person, old, Superseded(by=history.id))
        return access.show(person, self._finish(person, history), entry.head.policy)

    def edit(self, person: Person, decision_id: str, hash: str, text: str) -> Decision:
        """The edit is verified again as a new proposal. If it fails, the old one stands; it is never auto."""
        with self.database.reading() as connection:
            old = self._reviewable(connection, person, decision_id, hash)
            if access.is_withheld(person, old, self._log.head(connection).policy):
                raise PermissionDeniedError("정책에 따라 승인 전에는 볼 수 없는 글이므로 고칠 수도 없습니다.")
        # Outside the transaction, since verifying may take a while.
        proposal = self._clerk.revise(_correctable(old).proposal, text)
        with self._log.writing() as entry:
            old = self._files.load(entry.connection, decision_id)
            history = self._clerk.decide(entry, person, proposal, _correctable(old).matter, old=old, edited=True)
            if history.state is not State.REJECTED:
                self._files.add(entry, person, old, Superseded(by=history.id))
        return access.show(person, history, entry.head.policy)

    def approve(self, person: Person, decision_id: str, hash: str, note: str = "") -> Decision:
        """`hash` is that of the proposal that the person read. Their retry finishes the work and repeats none of it."""
        with self._log.writing() as entry:
            history = self._reviewable(entry.connection, person, decision_id, hash)
            if history.actor(Approved) != person.name or history.state is State.SUPERSEDED:
                _require_held(history)
                access.require_approver(person, history, entry.head.policy)
                history = self._files.add(entry, person, history, Approved(proposal=history.decided.proposal), note)
                if self._clerk.action(history.decided.change).kind in RELEASES:
                    history = self._files.release(entry, person, history)
        return access.show(person, self._finish(person, history), entry.head.policy)

    def decline(self, person: Person, decision_id: str, hash: str, note: str = "") -> Decision:
        with self._log.writing() as entry:
            history = self._reviewable(entry.connection, person, decision_id, hash)
            if history.actor(Declined) != person.name:
                _require_held(history)
                history = self._files.add(entry, person, history, Declined(proposal=history.decided.proposal), note)
        return access.show(person, history, entry.head.policy)

    def resume(self, person: Person) -> list[Decision]:
        """Applies what was approved before a crash. Call it at start-up, once the actions are registered.

        A handler that fails holds up no other: its error is raised once the rest have been tried.
        """
        waiting = [
            found
            for found in self.decisions(person, state=State.APPROVED, limit=MOST_LISTED)
            if found.kind in self._clerk.actions
        ]
        with ExitStack() as stack:  # runs every callback, the last first, whatever each raises
            for decision in waiting:
                stack.callback(self._clerk.apply, person, decision.id)
        return [self.get(person, decision.id) for decision in waiting]

    def get(self, person: Person, decision_id: str) -> Decision:
        with self.database.reading() as connection:
            return access.show(person, self._load(connection, person, decision_id), self._log.head(connection).policy)

    def submitted(self, person: Person, key: str) -> Decision | None:
        """What an idempotency key already stands for, so that a retry need not run the agent again."""
        with self.database.reading() as connection:
            history = self._files.earlier(connection, None, self._files.request_key(person, key))
            return access.show(person, history, self._log.head(connection).policy) if history else None

    def decisions(
        self,
        person: Person,
        *,
        state: State | str | None = None,
        matter: str | None = None,
        before: str | None = None,
        limit: int = 50,
    ) -> list[Decision]:
        """Those that the person may see, newest first. `before` is the last id of the previous page."""
        if not 1 <= limit <= MOST_LISTED:
            raise LimitError(f"한 번에 1건부터 {MOST_LISTED}건까지 볼 수 있습니다: {limit}")
        conditions: list[ColumnElement[bool]] = []
        if not person.has(AUDITOR, ADMIN):
            conditions.append((decisions.c.owner == person.name) | decisions.c.permission.in_(person.roles))
        if state:
            conditions.append(decisions.c.status == State(state).value)
        if matter is not None:
            conditions.append(decisions.c.matter == self._files.matter_key(matter))
        with self.database.reading() as connection:
            if before:
                conditions.append(decisions.c.seq < self._load(connection, person, before).records[0].seq)
            found = self._files.load_all(connection, self._files.find(connection, *conditions, limit=limit))
            policy = self._log.head(connection).policy
        seen = [access.show(person, history, policy) for history in found if access.may_see(person, history)]
        return [decision for decision in seen if state in (None, decision.state)]

    def memory(self, person: Person, matter: str | None, limit: int = 5) -> tuple[Memory, ...]:
        """The matter's latest released answers that the person may see, oldest first."""
        released = [] if matter is None else self.decisions(person, state=State.APPLIED, matter=matter, limit=limit)
        return tuple(
            Memory(decision.id, decision.question or "", text)
            for decision in reversed(released)
            if decision.kind in RELEASES and (text := decision.text)
        )

    def parties(self, person: Person, matter: str | None, add: Iterable[str] = ()) -> tuple[str, ...]:
        """The names to mask in a matter, whoever gave them. They are for masking only: do not show them."""
        person.require(ASKER)
        names = tuple(add)
        if matter is None:
            return names
        if names:
            with self._log.writing() as entry:
                self._files.add_parties(entry, matter, names)
        with self.database.reading() as connection:
            return tuple(sorted(self._files.parties(connection, matter)))

    def _finish(self, person: Person, history: History) -> History:
        return self._clerk.apply(person, history.id) if history.state is State.APPROVED else history

    def _load(self, connection: Connection, person: Person, decision_id: str) -> History:
        history = self._files.load(connection, decision_id)
        if not access.may_see(person, history):
            raise no_such_decision(decision_id)
        return history

    def _reviewable(self, connection: Connection, person: Person, decision_id: str, hash: str) -> History:
        history = self._load(connection, person, decision_id)
        access.require_reviewer(person, history)
        if len(hash) < SHORTEST_HASH:
            raise InputError(f"제안의 해시를 앞 {SHORTEST_HASH}자 이상 적어야 합니다.")
        if not history.decided.proposal.startswith(hash.lower()):
            raise ConflictError("해시가 이 제안의 것이 아닙니다. 제안을 다시 읽고 그 해시를 적으세요.")
        return history


def _require_held(history: History) -> None:
    if history.state is not State.HELD:
        raise ConflictError(f"검토를 기다리는 제안이 아닙니다(현재: {history.label}).")


def _correctable(history: History) -> Submission:
    """An answer can be corrected after its release. Money that has moved cannot."""
    if not (history.state is State.APPLIED and history.decided.change in RELEASES):
        _require_held(history)
    if history.submission is None:
        raise ConflictError("글이 삭제된 결정은 고칠 수 없습니다.")
    return history.submission


def _require_same_request(history: History, person: Person, proposal: Proposal, matter: str | None) -> None:
    """A retry may have run the model again, so an answer may differ; an action's change may not."""
    first = history.submission
    same = history.decided.owner == person.name and history.decided.change == proposal.change.kind
    if same and first:
        exact = history.id == proposal.decision_id or proposal.change.kind not in RELEASES
        asked = (first.proposal.question, first.proposal.stakes.as_of, first.matter)
        same = asked == (proposal.question, proposal.stakes.as_of, matter)
        same = same and (not exact or first.proposal.change == proposal.change)
    if not same:
        raise ConflictError("같은 멱등 키나 결정 번호가 이미 다른 요청에 쓰였습니다.")
