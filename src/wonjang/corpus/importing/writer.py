"""Writes versions and decisions into the database of a generation that is being built."""

import hashlib
import sqlite3
from datetime import date, timedelta
from pathlib import Path
from typing import assert_never

import msgspec
import zstandard
from msgspec import Struct

from wonjang.citations.names import name_key
from wonjang.corpus import supplement
from wonjang.corpus.history.chronicle import compile_chronicle
from wonjang.corpus.rulebooks_standing import LOCAL, OWN
from wonjang.corpus.schema import (
    DATING,
    INTERPRETATION,
    SHORT_NAMES,
    TABLES,
    Contents,
    CorpusStatus,
    article_key,
    pack,
    version_from,
)
from wonjang.corpus.texts import Interpretation, Record, ShortNames, StatuteText, Synced
from wonjang.errors import DocumentError
from wonjang.law.dates import today_in_korea
from wonjang.law.decisions import Decision
from wonjang.progress import Progress

# legalize-kr's first converter, whose files have no 첨부파일 key, dropped 가지번호 and at times put one version's text
# under another's number. So any later copy is fuller, and next one with more distinct articles, whatever its length.
_WEIGHT_OF_THE_LAYOUT, _WEIGHT_OF_AN_ARTICLE = 2**52, 2**32
_WHOLE_BODY_OF_LAW, _LATEST_ACTS, _LONGEST_PAUSE = 1000, 200, timedelta(days=30)
_LAWS_PER_REPORT = 200
_SUPERSEDED = "{}의 공식 자료가 있어, 이름이 같은 사본은 쓰지 않습니다."


class Changes(Struct, frozen=True):
    """The ids of the laws and decisions that an import added or replaced."""

    laws: frozenset[str]
    decisions: frozenset[str]
    versions: int = 0

    def __bool__(self) -> bool:
        return bool(self.laws or self.decisions)


def digest_of(data: bytes) -> int:
    return int.from_bytes(hashlib.sha256(data).digest()[:8], signed=True)


class Writer:
    def __init__(self, database: Path, *, over: Path | None = None) -> None:
        """Given the main database to lie `over`, it writes a supplement."""
        is_new, self._is_supplement = not database.exists(), over is not None
        self.connection = self._db = sqlite3.connect(database.absolute().as_uri(), uri=True)
        self.wrote = False
        self.folded = Changes(frozenset(), frozenset())  # what was written only to move it out of a supplement
        # Nobody reads a generation until it is whole, so it needs no journal.
        self._db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -100000;")
        if is_new:
            self._db.executescript(TABLES)
        last_ids = [self._db.execute("SELECT max(id) FROM texts").fetchone()[0]]
        if over:
            supplement.lay_over(self._db, over)
            last_ids += self._db.execute("SELECT max(id) FROM base.texts").fetchone()
        self._last_text_id: int = max(filter(None, last_ids), default=0)
        self._short_names: dict[str, str] = msgspec.msgpack.decode(self._loose(SHORT_NAMES) or pack({}))
        self._compress = zstandard.ZstdCompressor(level=3).compress
        self._versions: set[tuple[str, str]] = set()
        self._decisions: set[str] = set()
        self._dropped: set[str] = set()
        # The texts met for the law in hand, each with its digest and id. Its next version repeats nearly all.
        self._law_id = ""
        self._digests: dict[bytes, int] = {}
        self._text_ids: dict[int, int] = {}

    @property
    def changes(self) -> Changes:
        laws = frozenset(law_id for law_id, _ in self._versions) | self._dropped
        return Changes(laws, frozenset(self._decisions), len(self._versions))

    def put(self, record: Record, origin: int) -> None:
        """`origin` stands for the file that the record came from."""
        before = self._db.total_changes, self._short_names
        match record:
            case Decision():
                self._put_decision(record, origin)
            case StatuteText():
                self._put_statute(record, origin)
                if record.short_name:
                    self._short_names = {record.short_name: record.version.name} | self._short_names
            case Interpretation():
                self._put_loose(f"{INTERPRETATION}{record.number}", pack(record))
            case ShortNames():
                self._short_names = self._short_names | record.names
            case Synced():
                self._claim("synced", f"{record.what}/{record.day}", 0, record.day.toordinal(), origin, record.day)
            case _:
                assert_never(record)
        if before != (self._db.total_changes, self._short_names):
            self.wrote = True
            if self._is_supplement:
                supplement.keep(self._db, record, origin)

    def _put_loose(self, key: str, body: bytes) -> None:
        if self._claim("loose", key, 0, digest_of(body), 0, None):
            self._insert_text(key, 0, body)

    def _loose(self, key: str) -> bytes | None:
        row = self._db.execute("SELECT body, max(id) FROM texts WHERE law_id = ?", (key,)).fetchone()
        return zstandard.decompress(row[0]) if row[0] else None

    def _claim(self, kind: str, key: str, fullness: int, digest: int, origin: int, day: date | None) -> bool:
        """A rewritten file corrects its own earlier content. Between different files, the fuller copy wins."""
        held = self._db.execute(
            "SELECT fullness, digest, origin FROM copies WHERE kind = ? AND id = ?", (kind, key)
        ).fetchone()
        if held and (held[1] == digest or (held[2] != origin and held[:2] > (fullness, digest))):
            return False
        row = (kind, key, fullness, digest, origin, day and day.isoformat())
        self._db.execute("REPLACE INTO main.copies VALUES (?, ?, ?, ?, ?, ?)", row)
        return True

    def _put_decision(self, decision: Decision, origin: int) -> None:
        headnotes, opinion = pack(msgspec.structs.replace(decision, opinion="")), decision.opinion.encode()
        whole = headnotes + opinion
        if not self._claim("decision", decision.id, len(whole), digest_of(whole), origin, decision.decided):
            return
        self._decisions.add(decision.id)
        if held := self._db.execute("SELECT headnotes FROM decisions WHERE id = ?", (decision.id,)).fetchone():
            numbers = msgspec.msgpack.decode(held[0], type=Decision).numbers
            self._db.executemany(
                "DELETE FROM main.case_numbers WHERE number = ? AND id = ?", [(str(n), decision.id) for n in numbers]
            )
            self._db.execute("DELETE FROM main.opinions WHERE id = ?", (decision.id,))
        self._db.execute("REPLACE INTO main.decisions VALUES (?, ?)", (decision.id, headnotes))
        self._db.executemany(
            "REPLACE INTO main.case_numbers VALUES (?, ?)", [(str(n), decision.id) for n in decision.numbers]
        )
        if opinion:
            self._db.execute("INSERT INTO main.opinions VALUES (?, ?)", (decision.id, self._compress(opinion)))

    def _put_statute(self, statute: StatuteText, origin: int) -> None:
        version, count = statute.version, len(statute.articles)
        if version.law_id.startswith(LOCAL) and self._is_official(name_key(version.name)):
            raise DocumentError(_SUPERSEDED.format(version.name))
        if version.law_id != self._law_id:
            self._law_id, self._digests = version.law_id, {}
            self._text_ids = dict(self._db.execute("SELECT digest, id FROM texts WHERE law_id = ?", (version.law_id,)))
        headings = msgspec.json.encode(statute.headings)
        texts = [*(text for _, text in statute.articles), *statute.addenda, headings, statute.annexes]
        digests = [self._digests.get(text) or self._meet(text) for text in texts]
        numbers = tuple(article_key(number) for number, _ in statute.articles)
        fullness = len(set(numbers)) * _WEIGHT_OF_AN_ARTICLE + sum(map(len, texts))
        fullness += _WEIGHT_OF_THE_LAYOUT * bool(statute.annexes)
        key = (version.law_id, version.serial)
        digest = digest_of(pack((version, digests, remarks) if (remarks := statute.remarks) else (version, digests)))
        if remarks and remarks.confirmed:
            fullness += remarks.confirmed.toordinal()  # so a fetched copy wins over a saved one
        if not self._claim("version", "/".join(key), fullness, digest, origin, version.promulgated):
            return
        self._versions.add(key)
        ids = tuple(
            self._text_ids.get(digest) or self._store(digest, text) for digest, text in zip(digests, texts, strict=True)
        )
        contents = Contents(numbers, ids[:count], ids[count:-2], ids[-2], ids[-1], remarks)
        self._db.execute("REPLACE INTO main.contents VALUES (?, ?, ?)", (*key, pack(contents)))
        self._db.execute(
            "REPLACE INTO main.versions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", tuple(msgspec.to_builtins(version).values())
        )

    def _meet(self, text: bytes) -> int:
        try:
            text.decode()
        except UnicodeDecodeError as error:
            raise DocumentError("UTF-8로 읽을 수 없는 글자가 있습니다. 파일이 손상된 것 같습니다.") from error
        digest = self._digests[text] = digest_of(text)
        return digest

    def _store(self, digest: int, text: bytes) -> int:
        text_id = self._text_ids[digest] = self._insert_text(self._law_id, digest, text)
        return text_id

    def _insert_text(self, owner: str, digest: int, text: bytes) -> int:
        self._last_text_id += 1
        row = (self._last_text_id, owner, digest, self._compress(text))
        self._db.execute("INSERT INTO main.texts VALUES (?, ?, ?, ?)", row)
        return self._last_text_id

    def finish(self, progress: Progress, *, sample: bool, all_laws: bool) -> None:
        held = (law_id for (law_id,) in self._db.execute("SELECT DISTINCT law_id FROM versions"))
        laws = sorted(held if all_laws else self.changes.laws)
        for count, law_id in enumerate(laws):
            if count % _LAWS_PER_REPORT == 0:
                progress(f"조문별 시행일을 정하는 중: 법령 {count:,}/{len(laws):,}개")
            self._chronicle(law_id)
        self._drop_superseded_copies(progress)
        if self._short_names:
            self._put_loose(SHORT_NAMES, pack(dict(sorted(self._short_names.items()))))
        self._summarise(sample=sample)
        self._db.commit()

    def close(self) -> None:
        self._db.close()

    def _is_official(self, key: str) -> bool:
        query = f"SELECT 1 FROM law_names WHERE key = ? AND law_id NOT GLOB '{LOCAL}*'"
        return self._db.execute(query, (key,)).fetchone() is not None

    def _drop_superseded_copies(self, progress: Progress) -> None:
        """An official text takes the place of a file of the office's that bears its name, whichever came first."""
        query = f"SELECT DISTINCT law_id, name FROM versions WHERE law_id GLOB '{LOCAL}*'"
        for law_id, name in self._db.execute(query).fetchall():
            if self._is_official(name_key(name)):
                progress(_SUPERSEDED.format(name))
                self._dropped.add(law_id)
                self._db.execute("DELETE FROM main.copies WHERE kind = 'version' AND id GLOB ?", (f"{law_id}/*",))
                for table in ("versions", "contents", "chronicles", "law_names", "texts"):
                    self._db.execute(f"DELETE FROM main.{table} WHERE law_id = ?", (law_id,))

    def _chronicle(self, law_id: str) -> None:
        """Works out how a law changed, once all its versions are written."""
        query = "SELECT versions.*, contents FROM versions JOIN contents USING (law_id, serial) WHERE law_id = ?"
        held = [
            (version_from(row[:-1]), msgspec.msgpack.decode(row[-1], type=Contents))
            for row in self._db.execute(query, (law_id,))
        ]
        self._db.execute(
            "REPLACE INTO main.chronicles VALUES (?, ?)", (law_id, pack(compile_chronicle(held, self._text)))
        )
        self._db.execute("DELETE FROM main.law_names WHERE law_id = ?", (law_id,))
        keys = {name_key(version.name) for version, _ in held}
        self._db.executemany("INSERT INTO main.law_names VALUES (?, ?)", [(key, law_id) for key in keys])

    def _text(self, text_id: int) -> str:
        return zstandard.decompress(
            self._db.execute("SELECT body FROM texts WHERE id = ?", (text_id,)).fetchone()[0]
        ).decode()

    def _summarise(self, *, sample: bool) -> None:
        """Works out once what every later opening of the corpus needs."""
        # Sums of halves cannot overflow, and do not depend on the order of import.
        content = self._db.execute("SELECT sum(digest >> 32), sum(digest & 0xFFFFFFFF) FROM copies").fetchone()
        laws, versions = self._db.execute("SELECT count(DISTINCT law_id), count(*) FROM versions").fetchone()
        decisions, constitutional = self._db.execute(
            "SELECT count(*), total(id LIKE 'detc-%') FROM copies WHERE kind = 'decision'"
        ).fetchone()
        # Only national law dates the corpus: an office's own rules, saved yesterday, make it no more recent.
        latest_law = self._unbroken_until() if laws >= _WHOLE_BODY_OF_LAW else self._latest(DATING)
        latest_decision = self._latest("kind = 'decision'")
        status = CorpusStatus(
            # Nobody amends the sample, so it is never out of date.
            date=today_in_korea()
            if sample
            else latest_law or latest_decision or self._latest(f"id NOT GLOB '{OWN}*'") or today_in_korea(),
            version=hashlib.sha256(pack(content)).hexdigest()[:16],
            sample=sample,
            laws=laws,
            versions=versions,
            decisions=decisions,
            constitutional_decisions=int(constitutional),
            latest_decision=latest_decision,
        )
        names = [name for (name,) in self._db.execute("SELECT DISTINCT name FROM versions ORDER BY name")]
        self._db.execute("DELETE FROM main.summary")
        self._db.execute("INSERT INTO main.summary VALUES (?, ?)", (pack(status), pack(names)))

    def _unbroken_until(self) -> date | None:
        """Acts are promulgated every week. A few files from after a longer pause do not make the rest recent."""
        query = f"SELECT day, kind FROM copies WHERE {DATING} AND day <= ? ORDER BY day DESC LIMIT {_LATEST_ACTS}"
        until = None
        for written, kind in reversed(self._db.execute(query, (today_in_korea().isoformat(),)).fetchall()):
            day = date.fromisoformat(written)
            if until is None or kind == "synced" or day - until <= _LONGEST_PAUSE:
                until = day
        return until

    def _latest(self, condition: str) -> date | None:
        """A date in the future is a misprint."""
        query = f"SELECT max(day) FROM copies WHERE {condition} AND day <= ?"
        (day,) = self._db.execute(query, (today_in_korea().isoformat(),)).fetchone()
        return date.fromisoformat(day) if day else None
