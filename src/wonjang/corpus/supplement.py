"""A small database laid over the main one, so that a few texts can be added without copying or indexing the rest.

It has the same tables, and a row in it hides the main row with the same key. It also keeps each record as it came,
and the next whole import writes those into the main database.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import get_args

import msgspec

from wonjang.corpus.schema import DATABASE, open_for_reading, pack, read_only
from wonjang.corpus.texts import Record

SUPPLEMENT = "supplement.sqlite"

_KEYS = {
    "texts": "id",
    "versions": "law_id, serial",
    "law_names": "key, law_id",
    "chronicles": "law_id",
    "contents": "law_id, serial",
    "decisions": "id",
    "opinions": "id",
    "case_numbers": "number, id",
    "copies": "kind, id",
}
_PAST_ALL_ROWS = 2**40
_KINDS = {kind.__name__: kind for kind in get_args(Record)}


def open_generation(folder: Path) -> sqlite3.Connection:
    if not (folder / SUPPLEMENT).exists():
        return open_for_reading(folder / DATABASE)
    connection = open_for_reading(folder / SUPPLEMENT)
    lay_over(connection, folder / DATABASE)
    return connection


def lay_over(supplement: sqlite3.Connection, base: Path) -> None:
    """From here on a table's plain name reads both databases, and `main.` before it writes to the supplement."""
    supplement.execute("ATTACH ? AS base", (read_only(base),))
    for table, key in _KEYS.items():
        # Decisions are paged by rowid, which a view has only if it is given one.
        own, others = (f"rowid + {_PAST_ALL_ROWS} AS rowid, *", "rowid, *") if table == "decisions" else ("*", "*")
        supplement.execute(
            f"CREATE TEMP VIEW {table} AS SELECT {own} FROM main.{table} UNION ALL SELECT {others} FROM base.{table} AS b "
            f"WHERE NOT EXISTS (SELECT 1 FROM main.{table} WHERE ({key}) = (b.{key.replace(', ', ', b.')}))"
        )


def keep(supplement: sqlite3.Connection, record: Record, origin: int) -> None:
    supplement.execute("CREATE TABLE IF NOT EXISTS main.records (kind TEXT, origin INTEGER, body BLOB)")
    supplement.execute("INSERT INTO records VALUES (?, ?, ?)", (type(record).__name__, origin, pack(record)))


def kept(folder: Path) -> Iterator[tuple[Record, int]]:
    """Each record in that generation's supplement, with its origin, in the order in which they came."""
    if (folder / SUPPLEMENT).exists():
        with closing(open_for_reading(folder / SUPPLEMENT)) as supplement:
            for kind, origin, body in supplement.execute("SELECT * FROM records ORDER BY rowid"):
                yield msgspec.msgpack.decode(body, type=_KINDS[kind]), origin
