"""Writes the citation graph of a corpus, whole or for the decisions that changed."""

import shutil
import sqlite3
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from datetime import date
from pathlib import Path

import msgspec

from wonjang.citations.names import LawNames, name_key
from wonjang.citations.reader import read_aliases
from wonjang.corpus.citing.edges import read_edges
from wonjang.corpus.citing.names import agreed_short_names, is_short_name, named_laws, recurring_names
from wonjang.corpus.citing.overrulings import find_overruled, find_reversed
from wonjang.corpus.citing.strikes import find_struck
from wonjang.corpus.graph import FILE_NAME, FORMAT_VERSION
from wonjang.corpus.schema import open_for_reading
from wonjang.corpus.store import Corpus
from wonjang.law.decisions import Decision
from wonjang.progress import Progress

PROGRESS_EVERY = 2000
MOST_NAME_GROWTH = 1.05

# Laws are kept by name and day, and turned into ids when read, so that importing a statute changes no row here.
_TABLES = """
CREATE TABLE articles (citing TEXT, law TEXT, number INT, branch INT, paragraph INT, point INT,
                       headnote INT, old INT, moved INT, day INT);
CREATE TABLE cases (citing TEXT, court TEXT, number TEXT, decided INT, form TEXT, en_banc INT);
CREATE TABLE overrulings (citing TEXT, court TEXT, number TEXT, passage TEXT);
CREATE TABLE strikes (citing TEXT, law TEXT, number INT, branch INT, struck BLOB);
CREATE TABLE mentions (citing TEXT, name TEXT);
CREATE TABLE definitions (citing TEXT, alias TEXT, law TEXT);
CREATE TABLE read_with (official_names INT);
CREATE TABLE mentioned_laws (name TEXT);
CREATE TABLE short_names (alias TEXT, law TEXT);
"""
_INDEXES = """
CREATE INDEX articles_by_citing ON articles (citing);
CREATE INDEX articles_by_article ON articles (law, number, branch);
CREATE INDEX cases_by_citing ON cases (citing);
CREATE INDEX cases_by_number ON cases (number);
CREATE INDEX overrulings_by_number ON overrulings (number);
CREATE INDEX strikes_by_article ON strikes (number, branch);
"""
_PER_DECISION = ("articles", "cases", "overrulings", "strikes", "mentions", "definitions")


def update_graph(corpus: Corpus, previous: Path | None, changed: Collection[str], progress: Progress) -> None:
    """Writes the graph into `corpus.folder`. Given a `previous` generation, only `changed` decisions are read again."""
    path, official = corpus.folder / FILE_NAME, corpus.official_names()
    path.unlink(missing_ok=True)
    if previous and _can_be_updated(previous / FILE_NAME, len(official)):
        shutil.copyfile(previous / FILE_NAME, path)
        with closing(_connect(path)) as database:
            database.execute("CREATE TEMP TABLE changed (id TEXT PRIMARY KEY)")
            database.executemany("INSERT INTO changed VALUES (?)", ((decision_id,) for decision_id in changed))
            for table in _PER_DECISION:
                database.execute(f"DELETE FROM {table} WHERE citing IN changed")
            _add(database, official, lambda: filter(None, map(corpus.decision, changed)), progress)
    else:
        with closing(_connect(path)) as database:
            database.executescript(f"PRAGMA user_version = {FORMAT_VERSION}; {_TABLES}")
            database.execute("INSERT INTO read_with VALUES (?)", (len(official),))
            _add(database, official, corpus.decisions, progress)
            database.executescript(_INDEXES)


def _can_be_updated(path: Path, official_names: int) -> bool:
    """Decisions that were read before most laws were held have lost their citations of those laws."""
    if not path.is_file():
        return False
    with closing(open_for_reading(path)) as database:
        if database.execute("PRAGMA user_version").fetchone() != (FORMAT_VERSION,):
            return False
        (known,) = database.execute("SELECT official_names FROM read_with").fetchone()
        return bool(official_names <= known * MOST_NAME_GROWTH)


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    # The folder is published only once it is whole, so a crash cannot leave this file in use.
    database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -50000;")
    return database


def _add(
    database: sqlite3.Connection,
    official: Sequence[str],
    decisions: Callable[[], Iterable[Decision]],
    progress: Progress,
) -> None:
    """Names come first, because the reader needs them to tell where the name of a repealed law begins."""
    progress("판례가 부르는 법령 이름을 모으는 중")
    mentions = ((decision.id, name) for decision in decisions() for name in named_laws(decision))
    database.executemany("INSERT INTO mentions VALUES (?, ?)", mentions)
    held = LawNames(official)
    mentioned = database.execute(
        "SELECT name, count(*) AS n FROM mentions GROUP BY name ORDER BY n DESC, name"
    ).fetchall()
    names = LawNames(official, mentioned=recurring_names(mentioned, held))
    for count, decision in enumerate(decisions()):
        if count % PROGRESS_EVERY == 0:
            progress(f"판례의 인용을 읽는 중: {count:,}건")
        _add_edges(database, decision, names)
        _add_treatments(database, decision, names)
    short = agreed_short_names(database.execute("SELECT alias, law, count(*) FROM definitions GROUP BY 1, 2"), held)
    unheld = recurring_names(mentioned, LawNames(official, short))
    database.executescript("DELETE FROM short_names; DELETE FROM mentioned_laws;")
    database.executemany("INSERT INTO short_names VALUES (?, ?)", short.items())
    database.executemany("INSERT INTO mentioned_laws VALUES (?)", ((name,) for name in unheld))
    database.commit()


def _add_edges(database: sqlite3.Connection, decision: Decision, names: LawNames) -> None:
    articles, cases = read_edges(decision, names)
    database.executemany(
        "INSERT INTO articles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (
                *(decision.id, edge.law, edge.article.number, edge.article.branch, edge.paragraph),
                *(edge.point, edge.headnote, edge.old, edge.moved, _ordinal(edge.day)),
            )
            for edge in articles
        ),
    )
    database.executemany(
        "INSERT INTO cases VALUES (?, ?, ?, ?, ?, ?)",
        (
            (decision.id, edge.court, str(edge.number), _ordinal(edge.decided), edge.form, edge.en_banc)
            for edge in cases
        ),
    )
    prose = decision.opinion or decision.holdings
    if "이하" in prose:
        defined = {(alias, law) for alias, law in read_aliases(prose, names).items() if is_short_name(alias)}
        database.executemany("INSERT INTO definitions VALUES (?, ?, ?)", ((decision.id, *pair) for pair in defined))


def _add_treatments(database: sqlite3.Connection, decision: Decision, names: LawNames) -> None:
    for overruled in (*find_overruled(decision, names), *find_reversed(decision, names)):
        row = (decision.id, overruled.ref.court, str(overruled.ref.number), overruled.passage)
        database.execute("INSERT INTO overrulings VALUES (?, ?, ?, ?)", row)
    for struck in find_struck(decision, names):
        place = (name_key(struck.law), struck.article.number, struck.article.branch)
        database.execute(
            "INSERT INTO strikes VALUES (?, ?, ?, ?, ?)", (decision.id, *place, msgspec.json.encode(struck))
        )


def _ordinal(day: date | None) -> int | None:
    return day.toordinal() if day else None
