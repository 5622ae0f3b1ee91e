"""The tables of a corpus, and how values are packed into their columns."""

import datetime
import sqlite3
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct

from wonjang.corpus.official import SERIAL, Remarks
from wonjang.errors import SetupError
from wonjang.law.refs import Numbered
from wonjang.law.statutes import Version

FORMAT = 1
DATABASE = "corpus.sqlite"

TABLES = f"""
PRAGMA user_version = {FORMAT};
CREATE TABLE summary (status BLOB NOT NULL, names BLOB NOT NULL);

-- Each distinct article, 부칙, outline and annex list of a law, compressed. Also, under ids that no law has, each
-- 법령해석례 and the list of official short names: of those the last row stands.
CREATE TABLE texts (id INTEGER PRIMARY KEY, law_id TEXT NOT NULL, digest INTEGER NOT NULL, body BLOB NOT NULL);
CREATE INDEX texts_of_law ON texts (law_id, digest);
CREATE TABLE versions (
    law_id TEXT, serial TEXT, name TEXT NOT NULL, kind TEXT NOT NULL, act_number TEXT NOT NULL,
    promulgated TEXT NOT NULL, effective TEXT NOT NULL, repeals INTEGER NOT NULL,
    PRIMARY KEY (law_id, serial)
) WITHOUT ROWID;
CREATE TABLE law_names (key TEXT, law_id TEXT, PRIMARY KEY (key, law_id)) WITHOUT ROWID;
CREATE INDEX names_of_law ON law_names (law_id);
CREATE TABLE chronicles (law_id TEXT PRIMARY KEY, chronicle BLOB NOT NULL);
CREATE TABLE contents (law_id TEXT, serial TEXT, contents BLOB NOT NULL, PRIMARY KEY (law_id, serial));

CREATE TABLE decisions (id TEXT PRIMARY KEY, headnotes BLOB NOT NULL);
CREATE TABLE opinions (id TEXT PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE case_numbers (number TEXT, id TEXT, PRIMARY KEY (number, id)) WITHOUT ROWID;

-- Which copy of each version and decision is held, so that a fuller one can replace it.
CREATE TABLE copies (
    kind TEXT, id TEXT, fullness INTEGER NOT NULL, digest INTEGER NOT NULL, origin INTEGER NOT NULL, day TEXT,
    PRIMARY KEY (kind, id)
) WITHOUT ROWID;
-- What each source held when it was last read, so that only what changed is read again.
CREATE TABLE sources (location TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, skipped BLOB NOT NULL, files BLOB NOT NULL);
"""

SHORT_NAMES, INTERPRETATION = "short-names", "expc-"
# The rows of `copies` that show how recent national law is as a whole. One law fetched alone does not.
DATING = (
    f"(kind = 'synced' AND id GLOB 'laws/*' OR kind = 'version' AND id GLOB '[0-9]*' AND id NOT GLOB '*/{SERIAL}*')"
)

_BRANCHES = 1000


class CorpusStatus(Struct, frozen=True):
    """`date` is how recent the law held is. `version` changes when the content does, and only then."""

    date: date
    version: str
    sample: bool
    laws: int
    versions: int
    decisions: int
    constitutional_decisions: int
    latest_decision: datetime.date | None


class Contents(Struct, frozen=True, array_like=True):
    """What one version is made of, as ids in `texts`. `numbers` has the `article_key` of each of `articles`."""

    numbers: tuple[int, ...]
    articles: tuple[int, ...]
    addenda: tuple[int, ...]
    headings: int
    annexes: int
    remarks: Remarks | None = None

    def by_number(self) -> dict[int, int]:
        """Where a number is printed twice, the first stands."""
        found = dict(zip(self.numbers, self.articles, strict=True))
        return found if len(found) == len(self.numbers) else {key: self.text_of(key) for key in found}

    def text_of(self, key: int) -> int:
        return self.articles[self.numbers.index(key)] if key in self.numbers else 0


def version_from(row: tuple[str, str, str, str, str, str, str, int]) -> Version:
    law_id, serial, name, kind, number, promulgated, effective, repeals = row
    return Version(
        law_id,
        serial,
        name,
        kind,
        number,
        date.fromisoformat(promulgated),
        date.fromisoformat(effective),
        bool(repeals),
    )


def article_key(number: Numbered) -> int:
    return number.number * _BRANCHES + number.branch


def article_number(key: int) -> Numbered:
    return Numbered(*divmod(key, _BRANCHES))


def pack(value: object) -> bytes:
    return msgspec.msgpack.encode(value)


def read_only(database: Path) -> str:
    """A generation never changes once it is read, so reading it needs no locks."""
    return f"{database.absolute().as_uri()}?mode=ro&immutable=1"


def open_for_reading(database: Path) -> sqlite3.Connection:
    try:
        return sqlite3.connect(read_only(database), uri=True, check_same_thread=False)
    except sqlite3.OperationalError as error:
        raise SetupError(
            f"법령 자료를 열 수 없습니다({error}). {database.parents[1]} 폴더를 지우고 다시 가져오십시오."
        ) from error
