"""Gated runs between two calls, stored so that any server can continue one."""

import re
import secrets
import time

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, delete, false, insert, select, update

from wonjang.errors import ConflictError, LimitError, NotFoundError
from wonjang.policy.people import ASKER, Person
from wonjang.substrate.database import Database
from wonjang.substrate.tables import runs

# A run holds a client's question, so one that is abandoned does not stay.
KEPT_SECONDS = 24 * 60 * 60
LARGEST_STATE = 16_000_000
_ID = re.compile(r"[0-9a-f]{32}")


class Run(Struct, frozen=True):
    id: str
    version: int
    state: bytes


class Runs:
    """A run is its owner's alone: to anyone else it does not exist."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, person: Person, state: bytes) -> Run:
        person.require(ASKER)
        run = Run(secrets.token_hex(16), 1, state)
        with self._database.writing() as connection:
            drop_expired(connection)
            connection.execute(insert(runs).values(id=run.id, owner=person.name, **_columns(run)))
        return run

    def load(self, person: Person, run_id: str) -> Run:
        with self._database.reading() as connection:
            row = connection.execute(select(runs).where(_own(person, run_id))).first()
        if row is None:
            raise NotFoundError("그런 실행이 없거나 보관 기간(24시간)이 지났습니다.")
        return Run(row.id, row.version, row.state)

    def save(self, person: Person, run: Run, state: bytes) -> Run:
        """Refused if the run was saved since it was loaded: load it again and repeat the move."""
        saved = Run(run.id, run.version + 1, state)
        unchanged = _own(person, run.id) & (runs.c.version == run.version)
        with self._database.writing() as connection:
            if connection.execute(update(runs).where(unchanged).values(_columns(saved))).rowcount:
                return saved
        self.load(person, run.id)
        raise ConflictError("그 사이 다른 호출이 이 실행을 진행했습니다. 다시 시도하세요.")


def drop_expired(connection: Connection) -> None:
    connection.execute(delete(runs).where(~_fresh()))


def _fresh() -> ColumnElement[bool]:
    return runs.c.saved > int(time.time()) - KEPT_SECONDS


def _own(person: Person, run_id: str) -> ColumnElement[bool]:
    return (runs.c.id == run_id) & (runs.c.owner == person.name) & _fresh() if _ID.fullmatch(run_id) else false()


def _columns(run: Run) -> dict[str, object]:
    if len(run.state) > LARGEST_STATE:
        raise LimitError(f"한 실행의 상태는 {LARGEST_STATE:,}바이트까지 저장할 수 있습니다.")
    return {"version": run.version, "saved": int(time.time()), "state": run.state}
