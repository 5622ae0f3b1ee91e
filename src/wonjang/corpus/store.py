"""The law and the decisions that are held: the one way to read a corpus."""

import sqlite3
import threading
from collections.abc import Iterator
from datetime import date
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import zstandard

from wonjang.citations.names import LawNames, name_key
from wonjang.corpus import generations
from wonjang.corpus.addenda import parse_addendum
from wonjang.corpus.articles import parse_article
from wonjang.corpus.history.changes import UNKNOWN_DAY
from wonjang.corpus.history.chronicle import Act, Chronicle
from wonjang.corpus.history.lineage import NO_TEXT, in_order
from wonjang.corpus.history.timeline import Timeline
from wonjang.corpus.official import succession
from wonjang.corpus.outline import Outline
from wonjang.corpus.provisions import InForce, NotHeld, Provision, Revision, Wording
from wonjang.corpus.rulebooks_standing import LOCAL, as_far_as_known
from wonjang.corpus.schema import (
    DATING,
    FORMAT,
    INTERPRETATION,
    SHORT_NAMES,
    Contents,
    CorpusStatus,
    article_key,
    article_number,
    version_from,
)
from wonjang.corpus.supplement import open_generation
from wonjang.corpus.texts import Interpretation
from wonjang.errors import SetupError
from wonjang.law.dates import today_in_korea
from wonjang.law.decisions import Decision
from wonjang.law.refs import CaseNumber, Numbered
from wonjang.law.statutes import Addendum, Annex, Article, Law, Version

if TYPE_CHECKING:
    from wonjang.corpus.graph import CitationGraph

_PAGE = 500
_DECISION = msgspec.msgpack.Decoder(Decision)


class Corpus:
    """One generation, which never changes. Threads may share it."""

    def __init__(self, generation: Path, lease: sqlite3.Connection | None = None) -> None:
        self.folder, self._lease, self._lock = generation, lease, threading.Lock()
        self._db = open_generation(generation)
        ((stored,),) = self.rows("PRAGMA user_version")
        if stored != FORMAT:
            raise SetupError(
                f"법령 자료의 저장 형식({stored})이 이 버전의 wonjang이 읽는 형식({FORMAT})과 다릅니다. "
                f"{generation.parent} 폴더를 지우고 다시 가져오십시오."
            )
        self.status = msgspec.msgpack.decode(self.rows("SELECT status FROM summary")[0][0], type=CorpusStatus)
        self.date, self.version, self.sample = self.status.date, self.status.version, self.status.sample
        self.law = lru_cache(4096)(self._law)
        self._timeline = lru_cache(2048)(self._read_timeline)
        self._contents = lru_cache(256)(self._read_contents)
        self._outline = lru_cache(256)(self._read_outline)
        self._article = lru_cache(20_000)(lambda text_id: parse_article(self._text(text_id)))
        self._addendum = lru_cache(2048)(lambda text_id: parse_addendum(self._text(text_id)))
        self._bearer = lru_cache(2048)(self.law_on)
        self._provision = lru_cache(20_000)(self._read_provision)

    @classmethod
    def open(cls, folder: Path) -> "Corpus":
        """The generation that is current in `folder`. It stays readable, whatever is imported meanwhile."""
        return cls(*generations.lease_current(folder))

    def is_current(self) -> bool:
        """False once an import has published a newer generation, which `open` would give."""
        return self._lease is None or generations.current(self.folder.parent) == self.folder

    def close(self) -> None:
        with self._lock:
            self._db.close()
        if "graph" in vars(self):
            self.graph.close()
        if self._lease:
            self._lease.close()

    def rows(self, query: str, *values: str | int) -> list[Any]:
        try:
            with self._lock:
                return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise SetupError(
                f"법령 자료를 읽을 수 없습니다({error}). {self.folder.parent} 폴더를 지우고 다시 가져오십시오."
            ) from error

    # Names

    def official_names(self) -> tuple[str, ...]:
        """Every name that a held version bears."""
        return msgspec.msgpack.decode(self.rows("SELECT names FROM summary")[0][0], type=tuple[str, ...])

    def official_short_names(self) -> dict[str, str]:
        listed = self._loose(SHORT_NAMES)
        return msgspec.msgpack.decode(listed, type=dict[str, str]) if listed else {}

    @cached_property
    def graph(self) -> "CitationGraph":
        from wonjang.corpus.graph import CitationGraph

        return CitationGraph(self)

    @cached_property
    def names(self) -> LawNames:
        short = {**self.graph.short_names(), **self.official_short_names()}
        return LawNames(self.official_names(), short, self.graph.mentioned_laws())

    # Laws

    def _law(self, law_id: str) -> Law | None:
        rows = self.rows("SELECT * FROM versions WHERE law_id = ?", law_id)
        versions = sorted(map(version_from, rows), key=in_order)
        return Law(law_id, versions[-1].name, versions[-1].kind, tuple(succession(versions))) if versions else None

    def laws(self) -> Iterator[Law]:
        return filter(None, (self.law(law_id) for (law_id,) in self.rows("SELECT law_id FROM chronicles ORDER BY 1")))

    def laws_named(self, name: str) -> tuple[Law, ...]:
        """Every law that has borne that name, however spaced, the most recently amended last."""
        rows = self.rows("SELECT law_id FROM law_names WHERE key = ?", name_key(name))
        official = [row for row in rows if not row[0].startswith(LOCAL)]
        laws = filter(None, (self.law(law_id) for (law_id,) in official or rows))
        return tuple(sorted(laws, key=lambda law: (law.versions[-1].promulgated, not law.versions[-1].repeals)))

    def law_on(self, name: str, day: date) -> Law | None:
        """The law that a name meant on that day. Names are reused, so several may have borne it."""
        laws = self.laws_named(name)
        if len(laws) < 2:
            return laws[0] if laws else None
        return max(reversed(laws), key=lambda law: self._claim_to(name, law, day))

    def _claim_to(self, name: str, law: Law, day: date) -> tuple[bool, bool, bool, date]:
        """A law whose repeal is not held looks alive for ever, so of the living the one last amended wins."""
        version, started = self.version_on(law, day), [act.starts for act in self.acts(law) if act.starts <= day]
        amended = max(started, default=date.min)
        if isinstance(version, NotHeld):
            return bool(started), bool(started), bool(started), amended
        alive = not version.repeals
        return alive and name_key(version.name) == name_key(name), alive, True, amended

    def acts(self, law: Law) -> tuple[Act, ...]:
        """Every enactment and amendment known, in order of promulgation, whether or not its text is held."""
        return self._timeline(law.id).chronicle.acts

    def version_on(self, law: Law, as_of: date) -> Version | NotHeld:
        """It may be a repeal. For the words of an article ask `provision`: a version prints changes yet to start."""
        return self._timeline(law.id).version_on(as_of)

    def followed_until(self) -> date | None:
        """The day up to which national law is held as a whole. None if laws were only added one by one."""
        ((day,),) = self.rows(f"SELECT max(day) FROM copies WHERE {DATING} AND day <= ?", self.date.isoformat())
        return date.fromisoformat(day) if day else None

    def decisions_until(self, kind: str, fetched: int) -> date | None:
        """The same for "prec" or "detc". Those that came one by one, from the origin `fetched`, tell nothing."""
        whole = "kind = 'synced' AND id GLOB ?1 || '/*' OR kind = 'decision' AND id GLOB ?1 || '-*' AND origin != ?2"
        query = f"SELECT max(day) FROM copies WHERE ({whole}) AND day <= ?3"
        ((day,),) = self.rows(query, kind, fetched, today_in_korea().isoformat())
        return date.fromisoformat(day) if day else None

    def confirmed_on(self, law: Law, as_of: date) -> date | None:
        """When 법제처 last said that the text held for that day is the one in force."""
        window = self._timeline(law.id).window_on(as_of)
        return window.confirmed if window else None

    def ruling_notes(self, law: Law, number: Numbered) -> tuple[str, ...]:
        """The notes that 법제처 prints under an article which the Constitutional Court struck down."""
        return self._timeline(law.id).chronicle.rulings.get(article_key(number), ())

    def law_digests(self) -> dict[str, int]:
        """For each law, a number that changes when any of its versions does."""
        query = "SELECT substr(id, 1, instr(id, '/') - 1), sum(digest % 1000000000000) FROM copies WHERE kind = 'version' GROUP BY 1"
        return dict(self.rows(query))

    # Articles by date

    def provision(self, law: Law, number: Numbered, as_of: date) -> Provision:
        return self._provision(law.id, number, as_of)

    def _read_provision(self, law_id: str, number: Numbered, day: date) -> Provision:
        """A law whose repeal is not held would look alive for ever, even after its name has passed to another."""
        provision = as_far_as_known(law_id, self._timeline(law_id).provision(number, day), day)
        bearer = self._bearer(provision.version.name, day) if isinstance(provision, InForce) else None
        if bearer and bearer.id != law_id:
            return NotHeld("그날 이 이름으로 시행된 것은 다른 법령입니다. 이 법령의 폐지 기록은 자료에 없습니다.")
        return provision

    def article_numbers(self, law: Law) -> tuple[Numbered, ...]:
        """Every number that an article has had in a held version. The words before 제1조 are numbered 0."""
        return self._timeline(law.id).numbers

    def articles_in_force(self, law: Law, as_of: date) -> Iterator[InForce]:
        timeline = self._timeline(law.id)
        provisions = (
            as_far_as_known(law.id, timeline.provision(number, as_of), as_of) for number in self.article_numbers(law)
        )
        return (provision for provision in provisions if isinstance(provision, InForce))

    def history(self, law: Law, number: Numbered) -> tuple[Revision, ...]:
        """Each held wording of an article, in order of promulgation."""
        timeline = self._timeline(law.id)
        return tuple(
            Revision(timeline.versions[each.index], each.article, each.earliest) for each in timeline.changes(number)
        )

    def pending(self, law: Law, number: Numbered, as_of: date) -> tuple[Revision, ...]:
        """Changes that had been promulgated on that day, and had not started."""
        return tuple(each for each in self.history(law, number) if each.version.promulgated <= as_of < each.starts)

    def wordings(self, law: Law) -> Iterator[Wording]:
        """Each wording of each article, with the days on which `provision` might give it."""
        timeline = self._timeline(law.id)
        ends_with_law = (
            UNKNOWN_DAY if not law.versions[-1].repeals else timeline.chronicle.acts[max(timeline.versions)].starts
        )
        for number in self.article_numbers(law):
            ends = ends_with_law
            changes = timeline.changes(number)
            for at, change in reversed(list(enumerate(changes))):
                if (article := change.living) and any(clause.text for clause in article.clauses):
                    version, until = timeline.versions[change.index], None if ends == UNKNOWN_DAY else ends
                    yield Wording(article, version, self.heading(version, number), change.earliest, until)
                # A change is not settled until those before it are.
                if change.latest != UNKNOWN_DAY:
                    known = (each.earliest if each.latest == UNKNOWN_DAY else each.latest for each in changes[: at + 1])
                    ends = min(ends_with_law, max(known))

    # One version as it is printed

    def article(self, version: Version, number: Numbered) -> Article | None:
        text_id = self._contents(version.law_id, version.serial).text_of(article_key(number))
        return self._article(text_id) if text_id != NO_TEXT else None

    def articles(self, version: Version) -> tuple[Article, ...]:
        return tuple(map(self._article, self._contents(version.law_id, version.serial).by_number().values()))

    def addenda(self, version: Version) -> tuple[Addendum, ...]:
        """The 부칙 of every act up to this version, oldest first."""
        return tuple(map(self._addendum, self._contents(version.law_id, version.serial).addenda))

    def first_addendum(self, version: Version) -> Addendum | None:
        return next(map(self._addendum, self._contents(version.law_id, version.serial).addenda), None)

    def addendum_of(self, version: Version, act_number: str) -> Addendum | None:
        """The 부칙 of that act, as this version prints it. The latest are read first, and the rest only if need be."""
        latest = map(self._addendum, reversed(self._contents(version.law_id, version.serial).addenda))
        return next((addendum for addendum in latest if addendum.act_number == act_number), None)

    def numbers_printed(self, version: Version) -> list[Numbered]:
        return list(map(article_number, self._contents(version.law_id, version.serial).numbers))

    def annexes(self, version: Version) -> tuple[Annex, ...]:
        from wonjang.corpus.readers.statute_markdown import read_annexes

        return read_annexes(self._text(self._contents(version.law_id, version.serial).annexes))

    def heading(self, version: Version, number: Numbered) -> str:
        """The 편, 장, 절 and 관 that an article stands under, outermost first."""
        contents = self._contents(version.law_id, version.serial)
        if article_key(number) not in contents.numbers:
            return ""
        return self._outline(contents.headings).above(contents.numbers.index(article_key(number)))

    # Decisions

    def decision(self, decision_id: str) -> Decision | None:
        rows = self.rows("SELECT headnotes FROM decisions WHERE id = ?", decision_id)
        opinions = rows and self.rows("SELECT body FROM opinions WHERE id = ?", decision_id)
        return _decision(rows[0][0], opinions[0][0] if opinions else None) if rows else None

    def decisions_numbered(self, number: CaseNumber) -> tuple[Decision, ...]:
        """Of any court, and whether the number leads or is merged."""
        rows = self.rows("SELECT id FROM case_numbers WHERE number = ? ORDER BY id", str(number))
        return tuple(filter(None, (self.decision(decision_id) for (decision_id,) in rows)))

    def decisions(self, *, opinions: bool = True) -> Iterator[Decision]:
        body = "(SELECT body FROM opinions WHERE id = decisions.id)" if opinions else "NULL"
        query, last = f"SELECT rowid, headnotes, {body} FROM decisions WHERE rowid > ? ORDER BY rowid LIMIT {_PAGE}", 0
        while rows := self.rows(query, last):
            yield from (_decision(headnotes, opinion) for _, headnotes, opinion in rows)
            last = rows[-1][0]

    def decision_digests(self) -> dict[str, int]:
        """For each decision, a number that changes when it does."""
        return dict(self.rows("SELECT id, digest FROM copies WHERE kind = 'decision'"))

    def interpretation(self, number: str) -> Interpretation | None:
        held = self._loose(f"{INTERPRETATION}{number}")
        return msgspec.msgpack.decode(held, type=Interpretation) if held else None

    def _loose(self, key: str) -> bytes | None:
        ((body, _),) = self.rows("SELECT body, max(id) FROM texts WHERE law_id = ?", key)
        return zstandard.decompress(body) if body else None

    def _text(self, text_id: int) -> str:
        return zstandard.decompress(self.rows("SELECT body FROM texts WHERE id = ?", text_id)[0][0]).decode()

    def _read_outline(self, text_id: int) -> Outline:
        return Outline(msgspec.json.decode(self._text(text_id), type=list[tuple[int, str]]))

    def _read_contents(self, law_id: str, serial: str) -> Contents:
        ((packed,),) = self.rows("SELECT contents FROM contents WHERE law_id = ? AND serial = ?", law_id, serial)
        return msgspec.msgpack.decode(packed, type=Contents)

    def _read_timeline(self, law_id: str) -> Timeline:
        law = self.law(law_id)
        assert law
        ((packed,),) = self.rows("SELECT chronicle FROM chronicles WHERE law_id = ?", law_id)
        return Timeline(law, msgspec.msgpack.decode(packed, type=Chronicle), self._article, self.article)


def _decision(headnotes: bytes, opinion: bytes | None) -> Decision:
    decision = _DECISION.decode(headnotes)
    return msgspec.structs.replace(decision, opinion=zstandard.decompress(opinion).decode()) if opinion else decision
