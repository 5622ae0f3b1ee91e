"""Stores and loads decisions: their records, their erasable text, and the index that finds them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import json, structs
from sqlalchemy import BindParameter, ColumnElement, Connection, bindparam, delete, insert, select, update

from wonjang.errors import InputError, LimitError, NotFoundError, StateError
from wonjang.policy.people import Person
from wonjang.substrate.decisions import History, Submission
from wonjang.substrate.keys import Keys
from wonjang.substrate.log import Entry, read_record
from wonjang.substrate.records import Applied, Decided, Erased, Event, Record
from wonjang.substrate.tables import decisions, log, parties, texts
from wonjang.surrogates import broken

LONGEST_TEXT = 8_000_000
LONGEST_MATTER = 200
DECISION_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")

_IDS: BindParameter[str] = bindparam("ids", expanding=True)
_RECORDS = select(log.c.record).where(log.c.decision_id.in_(_IDS)).order_by(log.c.seq)
_TEXTS = select(texts).where(texts.c.decision_id.in_(_IDS))
_EARLIER = select(decisions.c.id).where(
    (decisions.c.id == bindparam("id")) | (decisions.c.request_key == bindparam("request_key"))
)
_ADD_DECISION = insert(decisions)
_ADD_TEXT = insert(texts)
_SET_STATUS = update(decisions).where(decisions.c.id == bindparam("decision_id"))
_SUBMISSION = json.Decoder(Submission)


class Files:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys

    def matter_key(self, matter: str) -> str:
        """A matter is often named after a client, so even the index holds only its keyed hash."""
        return self._keys.digest("matter", matter_name(matter))

    def request_key(self, person: Person, key: str) -> str:
        return self._keys.digest("request", f"{person.name}\0{key}")

    def earlier(self, connection: Connection, decision_id: str | None, request_key: str | None) -> History | None:
        found = connection.execute(_EARLIER, {"id": decision_id, "request_key": request_key}).scalar()
        return self.load(connection, found) if found else None

    def find(self, connection: Connection, *conditions: ColumnElement[bool], limit: int | None = None) -> Sequence[str]:
        """Newest first."""
        query = select(decisions.c.id).where(*conditions).order_by(decisions.c.seq.desc()).limit(limit)
        return connection.execute(query).scalars().all()

    def load(self, connection: Connection, decision_id: str, *, damaged: bool = False) -> History:
        """Unless `damaged`, text that no longer matches its recorded hash is refused."""
        found = self.load_all(connection, [decision_id]) if DECISION_ID.fullmatch(decision_id) else []
        if not found:
            raise no_such_decision(decision_id)
        if found[0].damaged and not damaged:
            raise StateError(f"결정 {decision_id}의 글이 기록된 해시와 다릅니다. 데이터베이스가 바깥에서 고쳐졌습니다.")
        return found[0]

    def load_all(self, connection: Connection, ids: Sequence[str]) -> list[History]:
        records: dict[str | None, list[Record]] = defaultdict(list)
        for text in connection.execute(_RECORDS, {"ids": ids}).scalars():
            record = read_record(text)
            records[record.decision_id].append(record)
        bodies = {(row.decision_id, row.digest): row.body for row in connection.execute(_TEXTS, {"ids": ids})}
        return [self._history(id, records[id], bodies) for id in ids if records[id]]

    def keep(self, entry: Entry, decision_id: str, purpose: str, text: str) -> str:
        """Returns the keyed hash by which a record vouches for the text."""
        if len(text) > LONGEST_TEXT:
            raise LimitError(f"한 결정에 담을 수 있는 글은 {LONGEST_TEXT:,}자까지입니다.")
        digest = self._keys.digest(f"{purpose} {decision_id}", text)
        entry.connection.execute(_ADD_TEXT, {"decision_id": decision_id, "digest": digest, "body": text})
        return digest

    def open(
        self, entry: Entry, person: Person, submission: Submission, decided: Decided, request_key: str | None
    ) -> History:
        id = submission.proposal.decision_id
        history = History(id, decided, (entry.append(person, id, decided),), submission)
        row = {
            "id": id,
            "seq": entry.head.seq,
            "owner": decided.owner,
            "permission": decided.permission,
            "matter": decided.matter,
        }
        origin = self.origin(entry.connection, decided.corrects) if decided.corrects else id
        entry.connection.execute(
            _ADD_DECISION, row | {"status": history.state.value, "origin": origin, "request_key": request_key}
        )
        return history

    def origin(self, connection: Connection, decision_id: str) -> str:
        """The first decision of a line of corrections."""
        query = select(decisions.c.origin).where(decisions.c.id == decision_id)
        return str(connection.execute(query).scalar() or decision_id)

    def add(self, entry: Entry, person: Person, history: History, event: Event, note: str | None = None) -> History:
        if note:
            event = structs.replace(event, note=self.keep(entry, history.id, event.kind, as_json(note)))
        records = (*history.records, entry.append(person, history.id, event))
        history = structs.replace(history, records=records, notes=(*history.notes, note) if note else history.notes)
        entry.connection.execute(_SET_STATUS, {"decision_id": history.id, "status": history.state.value})
        return history

    def release(self, entry: Entry, person: Person, history: History, receipt: str | None = None) -> History:
        return self.add(entry, person, history, Applied(proposal=history.decided.proposal), receipt)

    def erase(self, entry: Entry, person: Person, history: History) -> None:
        entry.connection.execute(delete(texts).where(texts.c.decision_id == history.id))
        self.add(entry, person, history, Erased())

    def parties(self, connection: Connection, matter: str) -> set[str]:
        query = select(parties.c.name).where(parties.c.matter == self.matter_key(matter))
        return set(connection.execute(query).scalars())

    def add_parties(self, entry: Entry, matter: str, names: Iterable[str]) -> None:
        for name in {Person(name).name for name in names} - self.parties(entry.connection, matter):
            entry.connection.execute(insert(parties), {"matter": self.matter_key(matter), "name": name})

    def holds_text(self, connection: Connection, matter_key: str) -> bool:
        return bool(
            self.find(connection, decisions.c.matter == matter_key, decisions.c.id == texts.c.decision_id, limit=1)
        )

    def _history(self, id: str, records: list[Record], bodies: dict[tuple[str, str], str]) -> History:
        decided = records[0].event
        if not isinstance(decided, Decided):
            raise StateError(f"결정 {id}의 첫 기록이 없습니다. wonjang log verify로 확인하세요.")
        if any(isinstance(record.event, Erased) for record in records):
            return History(id, decided, tuple(records), None)
        vouched = [(decided.kind, decided.proposal)]
        vouched += [(record.event.kind, note) for record in records if (note := getattr(record.event, "note", None))]
        if any(self._keys.digest(f"{kind} {id}", bodies.get((id, digest), "")) != digest for kind, digest in vouched):
            return History(id, decided, tuple(records), None, damaged=True)
        submission, *notes = (bodies[id, digest] for _, digest in vouched)
        decoded = tuple(json.decode(note, type=str) for note in notes)
        return History(id, decided, tuple(records), _SUBMISSION.decode(submission), decoded)


def as_json(value: object) -> str:
    """Text is stored as JSON because PostgreSQL refuses a bare NUL."""
    try:
        return json.encode(value).decode()
    except UnicodeEncodeError as error:
        raise broken(error) from error


def matter_name(matter: str) -> str:
    """The same matter whether its name was typed on a Mac or with a stray space."""
    name = unicodedata.normalize("NFC", " ".join(matter.split()))
    if not 0 < len(name) <= LONGEST_MATTER:
        raise InputError(f"사건 이름은 1~{LONGEST_MATTER}자여야 합니다.")
    return name


def no_such_decision(decision_id: str) -> NotFoundError:
    return NotFoundError(f"그런 결정이 없습니다: {decision_id[:64]}")
