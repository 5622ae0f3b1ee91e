"""The citation graph: which decision cites which article and case, and what later decisions did to them."""

import sqlite3
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Any, assert_never

import msgspec
from msgspec import Struct

from wonjang.citations.forms import VersionClaim
from wonjang.citations.names import name_key
from wonjang.corpus.schema import open_for_reading
from wonjang.errors import SetupError
from wonjang.law.dates import today_in_korea
from wonjang.law.decisions import Decision
from wonjang.law.refs import CaseNumber, DecisionRef, Numbered, Part, Pinpoint, Ref, StatuteRef
from wonjang.law.statutes import Law

if TYPE_CHECKING:
    from wonjang.corpus.store import Corpus

FILE_NAME = "graph.sqlite"
FORMAT_VERSION = 1

_ARTICLE_ROWS = "SELECT DISTINCT citing, law, day, number, branch, point, old, headnote FROM articles WHERE NOT moved"


class CitedArticle(Struct, frozen=True):
    """Where a headnote points from an old article to today's (현행 제N조 참조), only today's is given."""

    law_id: str
    article: Numbered
    point: int  # the number of the 판시사항 that cites it, 가 being 1; 0 where there is none
    old: bool  # cited as 구 법
    headnote: bool  # listed in 참조조문 or 심판대상조문, rather than only named in the text


class Sighting(Struct, frozen=True):
    """One way in which held decisions cite a case number. A field that they leave out is None."""

    court: str
    decided: date | None
    form: str | None
    en_banc: int  # how many of them say 전원합의체
    citing: tuple[str, ...]  # the ids of those decisions


class Overruling(Struct, frozen=True):
    """By the same court, a change of precedent. By a higher court, a reversal on appeal."""

    by: Decision
    passage: str


class Ruling(StrEnum):
    VOID = "위헌"
    NONCONFORMING = "헌법불합치"
    VOID_AS_READ = "한정위헌"
    ADVERSE = "위헌 취지의"  # known only from the 판시사항, the 주문 not being held


class Struck(Struct, frozen=True):
    """`portion` is the order's own limit within the place, such as ‘의사’에 관한 부분; empty if all of it fell."""

    law: str
    article: Numbered
    pinpoint: Pinpoint
    portion: str
    version: VersionClaim | None
    ruling: Ruling
    order: str  # the item of the 주문, with any deadline that follows it
    addendum: str | None = None  # for a provision of a 부칙, the number of its act

    def last_day(self, decided: date) -> date:
        """A day on which the words that were struck stood in the law."""
        ended = self.version.last_day if self.version else None
        return min(decided, ended or decided)


class StrikeDown(Struct, frozen=True):
    by: Decision
    struck: Struck


class CitationGraph:
    """Read-only and safe to share between threads."""

    def __init__(self, corpus: "Corpus") -> None:
        self._corpus = corpus
        self._lock = threading.Lock()
        self._names_borne: dict[str, set[str]] = {}
        path = corpus.folder / FILE_NAME
        if not path.is_file():
            raise SetupError("인용 관계 자료가 없습니다. `wonjang corpus reindex`로 다시 만드세요.")
        self._database = open_for_reading(path)
        if self._rows("PRAGMA user_version") != [(FORMAT_VERSION,)]:
            raise SetupError("인용 관계 자료의 형식이 이 버전과 다릅니다. `wonjang corpus reindex`로 다시 만드세요.")

    def close(self) -> None:
        with self._lock:
            self._database.close()

    def short_names(self) -> Mapping[str, str]:
        """Short names that many decisions define alike, each with its law."""
        return dict(self._rows("SELECT alias, law FROM short_names"))

    def mentioned_laws(self) -> list[str]:
        """Laws that decisions name and the corpus does not hold."""
        return [name for (name,) in self._rows("SELECT name FROM mentioned_laws")]

    def uses_of_name(self, name: str) -> tuple[date | None, int]:
        """When a headnote last cited that law as one in force, and how many decisions cite it as 구 법."""
        query = (
            "SELECT max(day) FILTER (WHERE headnote AND NOT old), count(DISTINCT citing) FILTER (WHERE old) "
            "FROM articles WHERE law = ?"
        )
        ((last, as_old),) = self._rows(query, name_key(name))
        return _day(last), as_old

    def articles_cited(self, decision_id: str) -> tuple[CitedArticle, ...]:
        rows = self._rows(f"{_ARTICLE_ROWS} AND citing = ? ORDER BY point, law, number, branch", decision_id)
        return tuple(dict.fromkeys(cited for _, cited in self._resolved(rows)))

    def all_articles_cited(self) -> Iterator[tuple[str, CitedArticle]]:
        """Every edge from a decision, by its id, to an article of a held law."""
        return self._resolved(self._rows(_ARTICLE_ROWS))

    def cited_by(self, ref: Ref) -> tuple[str, ...]:
        """The ids of the decisions that cite it. Places below a 항 are not told apart."""
        match ref:
            case StatuteRef():
                return self._citing_article(ref)
            case DecisionRef():
                held = [d for d in self._corpus.decisions_numbered(ref.number) if d.court == ref.court]
                return self._citing_case(ref.court, {ref.number, *(n for decision in held for n in decision.numbers)})
            case _:
                assert_never(ref)

    def times_cited(self, decision: Decision) -> int:
        return len(self._citing_case(decision.court, decision.numbers))

    def case_citation_counts(self) -> Mapping[str, int]:
        """How many decisions cite each case, by the spelling of its ref."""
        return dict(
            self._rows("SELECT court || ' ' || number, count(DISTINCT citing) FROM cases GROUP BY number, court")
        )

    def sightings(self, number: CaseNumber) -> tuple[Sighting, ...]:
        """The most frequent first. This is all that is known of a case that is not held."""
        citing: defaultdict[tuple[str, int | None, str | None], dict[str, None]] = defaultdict(dict)
        full_bench: Counter[tuple[str, int | None, str | None]] = Counter()
        query = "SELECT citing, court, decided, form, en_banc FROM cases WHERE number = ? ORDER BY citing, decided"
        for decision_id, court, decided, form, en_banc in self._rows(query, str(number)):
            citing[court, decided, form][decision_id] = None
            full_bench[court, decided, form] += en_banc
        sightings = (
            Sighting(court, _day(decided), form, full_bench[court, decided, form], tuple(ids))
            for (court, decided, form), ids in citing.items()
        )
        return tuple(sorted(sightings, key=lambda sighting: -len(sighting.citing)))

    def overrulings(self, decision: Decision) -> tuple[Overruling, ...]:
        """The earliest first. A later decision under the same number, as after a remand, is not touched."""
        return tuple(
            overruling
            for overruling in self.overrulings_of(decision.court, decision.numbers)
            if not (decision.decided and overruling.by.decided and overruling.by.decided <= decision.decided)
        )

    def overrulings_of(self, court: str, numbers: Iterable[CaseNumber]) -> tuple[Overruling, ...]:
        query = "SELECT citing, passage FROM overrulings WHERE number = ? AND court = ?"
        passages = {by: passage for number in numbers for by, passage in self._rows(query, str(number), court)}
        found = [Overruling(by, passage) for key, passage in passages.items() if (by := self._corpus.decision(key))]
        return tuple(sorted(found, key=lambda overruling: overruling.by.decided or date.max))

    def strike_downs(self, law: Law, article: Numbered, addendum: str | None = None) -> tuple[StrikeDown, ...]:
        """Of any version of that article, the latest first. Whether one still bites is for the caller to judge."""
        found = []
        query = "SELECT citing, law, struck FROM strikes WHERE number = ? AND branch = ?"
        for decision_id, name, encoded in self._rows(query, article.number, article.branch):
            if name in self._name_keys(law):
                struck, by = msgspec.json.decode(encoded, type=Struck), self._corpus.decision(decision_id)
                if (
                    by
                    and struck.addendum == addendum
                    and self._law_id(name, struck.last_day(by.decided or today_in_korea())) == law.id
                ):
                    found.append(StrikeDown(by, struck))
        return tuple(sorted(found, key=lambda strike: (strike.by.decided or date.min, strike.by.id), reverse=True))

    def _citing_case(self, court: str, numbers: Iterable[CaseNumber]) -> tuple[str, ...]:
        query = "SELECT citing FROM cases WHERE number = ? AND court = ?"
        return tuple({citing: None for number in numbers for (citing,) in self._rows(query, str(number), court)})

    def _citing_article(self, ref: StatuteRef) -> tuple[str, ...]:
        if ref.article is None or ref.part is not Part.MAIN:
            return ()
        law = self._corpus.law_on(ref.law, today_in_korea())
        query = "SELECT citing, day, paragraph FROM articles WHERE law = ? AND number = ? AND branch = ? AND NOT moved"
        citing = {
            decision_id: None
            for name in sorted(self._name_keys(law) if law else {name_key(ref.law)})
            for decision_id, day, paragraph in self._rows(query, name, ref.article.number, ref.article.branch)
            if ref.pinpoint.paragraph in (None, paragraph)
            and (law is None or self._law_id(name, _day(day) or today_in_korea()) == law.id)
        }
        return tuple(citing)

    def _resolved(self, rows: Iterable[Any]) -> Iterator[tuple[str, CitedArticle]]:
        bearers: dict[str, tuple[Law, ...]] = {}
        for citing, name, day, number, branch, point, old, headnote in rows:
            if name not in bearers:
                bearers[name] = self._corpus.laws_named(name)
            laws = bearers[name]
            law_id = self._law_id(name, _day(day) or date.max) if len(laws) > 1 else laws[0].id if laws else None
            if law_id:
                yield citing, CitedArticle(law_id, Numbered(number, branch), point, bool(old), bool(headnote))

    def _name_keys(self, law: Law) -> set[str]:
        if law.id not in self._names_borne:
            self._names_borne[law.id] = {name_key(name) for name in {version.name for version in law.versions}}
        return self._names_borne[law.id]

    def _law_id(self, name: str, day: date) -> str | None:
        law = self._corpus.law_on(name, day)
        return law.id if law else None

    def _rows(self, query: str, *values: str | int) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise SetupError(
                f"인용 관계 자료를 읽을 수 없습니다({error}). `wonjang corpus reindex`로 다시 만드세요."
            ) from error


def _day(ordinal: int | None) -> date | None:
    return date.fromordinal(ordinal) if ordinal else None
