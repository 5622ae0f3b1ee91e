"""What an auditor does with the log, and what an admin may erase beside it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, json
from sqlalchemy import Connection, Row, delete, select

from wonjang.errors import ConflictError, InputError, LimitError, NotFoundError, SetupError, StateError
from wonjang.policy.calibration import Calibration, Outcome, calibrate
from wonjang.policy.people import ADMIN, AUDITOR, Person
from wonjang.substrate.checkpoints import Checkpoint, public_key, sign_checkpoint
from wonjang.substrate.clerk import Clerk
from wonjang.substrate.decisions import State
from wonjang.substrate.exports import export_line
from wonjang.substrate.files import Files, no_such_decision
from wonjang.substrate.log import Log, read_record
from wonjang.substrate.records import Approved, Decided, Declined, Erased, Record, Superseded, software_version
from wonjang.substrate.runs import drop_expired
from wonjang.substrate.tables import decisions, log, parties
from wonjang.substrate.triggers import missing_triggers
from wonjang.substrate.verification import BrokenChainError, Verification, Walk

MOST_SHOWN = 10_000
_ROWS_AT_ONCE = 1000
_EMPTY = "기록이 하나도 없습니다. 있어야 한다면 데이터베이스가 지워졌거나 다른 홈 폴더나 주소를 보고 있는 것입니다."


class Replay(Struct, frozen=True):
    """`differences` names what came out otherwise: change, evidence, signals, confidence or route."""

    decision_id: str
    same: bool
    differences: tuple[str, ...]
    corpus_then: str
    corpus_now: str
    software_then: str
    software_now: str


class Audit:
    def __init__(self, log: Log, files: Files, clerk: Clerk) -> None:
        self._log = log
        self._files = files
        self._clerk = clerk

    def show(
        self, person: Person, decision_id: str | None = None, *, before: int | None = None, limit: int = 20
    ) -> list[Record]:
        """The latest records, or one decision's, oldest first."""
        person.require(AUDITOR, ADMIN)
        if not 1 <= limit <= MOST_SHOWN:
            raise LimitError(f"한 번에 1건부터 {MOST_SHOWN}건까지 볼 수 있습니다: {limit}")
        query = select(log.c.record).order_by(log.c.seq.desc()).limit(limit)
        with self._log.database.reading() as connection:
            if decision_id is not None:
                return list(self._files.load(connection, decision_id, damaged=True).records)
            texts = connection.execute(query if before is None else query.where(log.c.seq < before)).scalars().all()
        return [read_record(text) for text in reversed(texts)]

    def checkpoint(self, person: Person) -> Checkpoint:
        person.require(AUDITOR, ADMIN)
        with self._log.database.reading() as connection:
            return self._checkpoint(connection)

    def export(self, person: Person) -> Iterator[str]:
        """Lines without their ends."""
        person.require(AUDITOR, ADMIN)
        return self._export()

    def verify(self, person: Person, checkpoints: Sequence[Checkpoint] = ()) -> Verification:
        person.require(AUDITOR, ADMIN)
        walk = Walk()
        try:
            with self._log.database.reading() as connection:
                walk.expect(checkpoints, public_key(self._log.keys))
                for seq, decision_id, kind, record, hash in _rows(connection):
                    link = walk.step(str(record).encode(), hash)
                    if (link.seq, link.decision_id, link.event.kind) != (seq, decision_id, kind):
                        raise BrokenChainError(f"{link.seq}번 기록의 색인 열이 내용과 다릅니다. 고쳐진 기록입니다.")
                head = self._log.head(connection)
                walk.end(head.seq, head.hash)
                missing = missing_triggers(connection)
        except (BrokenChainError, StateError, SetupError) as problem:
            return walk.result(problem)
        warnings = [f"수정과 삭제를 막는 트리거가 없습니다: {name}" for name in missing]
        return walk.result(warnings=warnings if walk.seq else [*warnings, _EMPTY])

    def replay(self, person: Person, decision_id: str) -> Replay:
        """Reruns every step but the model's on the recorded draft, under the recorded policy."""
        person.require(AUDITOR, ADMIN)
        with self._log.database.reading() as connection:
            history = self._files.load(connection, decision_id)
        if history.submission is None:
            raise ConflictError("글이 삭제된 결정은 다시 실행할 수 없습니다.")
        decided, then = history.decided, history.submission.proposal
        now = self._clerk.replay(then)
        assessment = self._clerk.action(decided.change).assess(now, decided.policy)
        compared = {
            "change": now.change == then.change,
            "evidence": tuple(evidence.sha256 for evidence in now.evidence) == decided.evidence,
            "signals": now.signals == then.signals,
            "confidence": assessment.confidence.value == decided.confidence,
            "route": assessment.route == decided.route,
        }
        differences = tuple(name for name, same in compared.items() if not same)
        versions = (then.versions.corpus, now.versions.corpus, decided.software, software_version())
        return Replay(decision_id, not differences, differences, *versions)

    def erase(self, person: Person, decision_id: str | None = None, *, matter: str | None = None) -> list[str]:
        """Erases the text of a decision with its corrections, which repeat it, or of a whole matter. Returns the ids."""
        person.require(ADMIN)
        with self._log.writing() as entry:
            connection = entry.connection
            found = self._chosen(connection, decision_id, matter)
            histories = [self._files.load(connection, id, damaged=True) for id in found]
            if waiting := [history.id for history in histories if history.state is State.APPROVED]:
                raise ConflictError(f"승인되어 적용을 기다리는 결정이 있어 지우지 않았습니다: {waiting[0]}")
            for history in histories:
                if not history.event(Erased):
                    self._files.erase(entry, person, history)
            key = histories[0].decided.matter if matter is None else self._files.matter_key(matter)
            if key and not self._files.holds_text(connection, key):
                connection.execute(delete(parties).where(parties.c.matter == key))
            drop_expired(connection)
        self._log.database.scrub()
        return list(found)

    def calibrate(self, person: Person, *, error_rate: float = 0.05, confidence: float = 0.95) -> Calibration:
        """Only proposes: `Desk.change_policy` puts a threshold into force."""
        person.require(AUDITOR, ADMIN)
        with self._log.database.reading() as connection:
            policy = self._log.head(connection).policy
            return calibrate(_outcomes(connection), policy, error_rate, confidence)

    def _chosen(self, connection: Connection, decision_id: str | None, matter: str | None) -> Sequence[str]:
        if decision_id is not None and matter is None:
            origin = self._files.origin(connection, self._files.load(connection, decision_id, damaged=True).id)
            if found := self._files.find(connection, decisions.c.origin == origin):
                return found
            raise no_such_decision(decision_id)
        if matter is not None and decision_id is None:
            found = self._files.find(connection, decisions.c.matter == self._files.matter_key(matter))
            if found or self._files.parties(connection, matter):
                return found
            raise NotFoundError(f"그런 사건이 없습니다: {matter}")
        raise InputError("결정 번호와 사건 이름 가운데 하나만 지정하세요.")

    def _checkpoint(self, connection: Connection) -> Checkpoint:
        head = self._log.head(connection)
        return sign_checkpoint(self._log.keys, head.seq, head.hash)

    def _export(self) -> Iterator[str]:
        with self._log.database.reading() as connection:
            yield json.encode(self._checkpoint(connection)).decode()
            for row in _rows(connection):
                yield export_line(row.record, row.hash)


def _rows(connection: Connection) -> Iterator[Row[int, str | None, str, str, str]]:
    with connection.execute(select(log).order_by(log.c.seq).execution_options(yield_per=_ROWS_AT_ONCE)) as rows:
        yield from rows


def _outcomes(connection: Connection) -> list[Outcome]:
    """Approved as proposed is right. Declined, edited or later corrected is wrong."""
    candidates: dict[str | None, Decided] = {}
    wrong: dict[str | None, bool] = {}
    for row in _rows(connection):
        event = read_record(row.record).event
        if isinstance(event, Decided) and event.only_threshold and not event.corrects:
            candidates[row.decision_id] = event
        elif isinstance(event, Approved | Declined | Superseded) and row.decision_id in candidates:
            wrong[row.decision_id] = not isinstance(event, Approved)
    return [
        Outcome(made.confidence, wrong[id], made.input, (made.change, made.versions.model, made.versions.prompt))
        for id, made in candidates.items()
        if id in wrong
    ]
