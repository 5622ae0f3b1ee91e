"""The hash-chained log: one writer at a time, each record committed together with the change that it records."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from msgspec import DecodeError, Struct, json, structs
from sqlalchemy import Connection, insert, select, update

from wonjang.errors import SetupError, StateError
from wonjang.policy.people import Person
from wonjang.policy.routing import Policy
from wonjang.substrate import tables
from wonjang.substrate.database import Database
from wonjang.substrate.keys import Keys, create_keys, read_keys
from wonjang.substrate.records import GENESIS, Event, PolicyChanged, Record


class Head(Struct, frozen=True):
    """Sealed with the key, so that someone who has only the database can neither move it nor rewrite the chain."""

    key_id: str
    seq: int = 0
    hash: str = GENESIS
    policy: Policy = Policy()


_READ_HEAD = select(tables.head.c.state, tables.head.c.seal)
_LOCK_HEAD = _READ_HEAD.with_for_update()
_MOVE_HEAD = update(tables.head)
_APPEND = insert(tables.log)
_HEAD = json.Decoder(Head)
_RECORD = json.Decoder(Record)


class Entry:
    """One transaction's additions to the log."""

    def __init__(self, connection: Connection, head: Head) -> None:
        self.connection = connection
        self.head = head
        self.rows: list[dict[str, object]] = []

    def append(self, person: Person, decision_id: str | None, event: Event) -> Record:
        record = Record(
            seq=self.head.seq + 1,
            prev=self.head.hash,
            at=datetime.now(UTC),
            actor=person.name,
            via=person.via,
            decision_id=decision_id,
            event=event,
        )
        encoded = json.encode(record)
        policy = event.policy if isinstance(event, PolicyChanged) else self.head.policy
        self.head = structs.replace(self.head, seq=record.seq, hash=sha256(encoded).hexdigest(), policy=policy)
        row = {"seq": record.seq, "decision_id": decision_id, "kind": event.kind}
        self.rows.append(row | {"record": encoded.decode(), "hash": self.head.hash})
        return record


class Log:
    def __init__(self, database: Database, key_file: Path) -> None:
        self.database = database
        self._key_file = key_file
        with database.reading() as connection:
            begun = _has_begun(connection)
        if not begun:
            self._begin()
        self.keys: Keys = read_keys(key_file)

    def head(self, connection: Connection, *, lock: bool = False) -> Head:
        row = connection.execute(_LOCK_HEAD if lock else _READ_HEAD).first()
        if row and hmac.compare_digest(self.keys.digest("head", row.state).encode(), row.seal.encode()):
            return _HEAD.decode(row.state)
        if row and self.keys.id not in row.state:
            raise SetupError(
                f"키 파일({self._key_file})이 이 기록의 것이 아닙니다. 한 데이터베이스를 쓰는 서버는 모두 같은 키 파일을 써야 합니다."
            )
        raise StateError("기록의 끝을 가리키는 봉인이 없거나 맞지 않습니다. 데이터베이스가 바깥에서 고쳐졌습니다.")

    @contextmanager
    def writing(self) -> Iterator[Entry]:
        with self.database.writing() as connection:
            entry = Entry(connection, self.head(connection, lock=True))
            yield entry
            if entry.rows:
                connection.execute(_APPEND, entry.rows)
                connection.execute(_MOVE_HEAD, _sealed(entry.head, self.keys))

    def _begin(self) -> None:
        with self.database.writing() as connection:
            if not self.database.file:
                connection.exec_driver_sql("LOCK TABLE head IN EXCLUSIVE MODE")
            if not _has_begun(connection):
                keys = create_keys(self._key_file)
                connection.execute(insert(tables.head), {"id": 1, **_sealed(Head(keys.id), keys)})


def read_record(text: str) -> Record:
    try:
        return _RECORD.decode(text)
    except DecodeError as error:
        raise StateError(f"읽을 수 없는 기록이 있습니다. wonjang log verify로 확인하세요: {error}") from error


def _has_begun(connection: Connection) -> bool:
    """Records without a head are damage, and must not be given a fresh one."""
    return any(
        connection.execute(select(table).limit(1)).first() for table in (tables.head, tables.log, tables.decisions)
    )


def _sealed(head: Head, keys: Keys) -> dict[str, str]:
    state = json.encode(head).decode()
    return {"state": state, "seal": keys.digest("head", state)}
