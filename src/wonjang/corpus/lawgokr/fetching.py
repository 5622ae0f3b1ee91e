"""Fetches one thing that the corpus lacks. Each want holds identifiers and dates, and nothing else is ever sent.

The service matches names by substring and numbers by prefix, so only a row that matches in full is taken.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import assert_never

from msgspec import Struct, structs

from wonjang.citations.names import name_key
from wonjang.corpus.lawgokr.client import Client
from wonjang.corpus.lawgokr.decisions import (
    numbers_of,
    read_constitutional_decision,
    read_court_decision,
    read_interpretation,
)
from wonjang.corpus.lawgokr.listing import ALL_TIMES, Row, fetch_text, history_of, in_force, read_rows
from wonjang.corpus.lawgokr.queries import bearing, last_words
from wonjang.corpus.lawgokr.replies import Node
from wonjang.corpus.lawgokr.rules import read_rule
from wonjang.corpus.links import is_national
from wonjang.corpus.official import Listed, Remarks
from wonjang.corpus.store import Corpus
from wonjang.corpus.texts import Record
from wonjang.errors import DocumentError, SourceError
from wonjang.law.decisions import Decision
from wonjang.law.refs import CaseNumber

_MOST_PAGES = 50


class LawOn(Struct, frozen=True):
    """The text in force on a day."""

    name: str
    day: date


class LawOfAct(Struct, frozen=True):
    """The text as an act left it, or as it stood `before` that act, which is known by its number or its day."""

    name: str
    number: str | None
    promulgated: date | None
    before: bool


class RuleOn(Struct, frozen=True):
    name: str
    day: date


class Case(Struct, frozen=True):
    number: CaseNumber
    court: str | None


class Ruling(Struct, frozen=True):
    number: str  # 20-0359


Want = LawOn | LawOfAct | RuleOn | Case | Ruling


def fetch(client: Client, want: Want, corpus: Corpus, today: date) -> list[Record]:
    """Empty if the service has no match, which proves nothing. Raises SourceError if it could not say."""
    try:
        match want:
            case LawOn():
                return list(_law_on(client, want, corpus, today))
            case LawOfAct():
                return list(_law_of_act(client, want, corpus, today))
            case RuleOn():
                return list(_rule_on(client, want, corpus, today))
            case Case():
                return list(_case(client, want))
            case Ruling():
                return list(_ruling(client, want))
            case _:
                assert_never(want)
    except DocumentError as error:
        raise SourceError(f"법제처의 응답을 읽을 수 없습니다. {error}") from error


def national_ids(corpus: Corpus, name: str) -> tuple[str, ...]:
    """Of the held laws that have borne the name, the most recently amended first."""
    return tuple(law.id for law in reversed(corpus.laws_named(name)) if is_national(law.id))


def fetch_decision(client: Client, target: str, row: Node) -> Decision:
    """Many listed decisions have no text. The row still shows that one exists."""
    read = read_constitutional_decision if target == "detc" else read_court_decision
    listed = read(row)
    reply = client.record(target, ID=listed.id.partition("-")[2])
    decision = read(reply) if reply else listed
    if decision.id != listed.id:
        raise SourceError(f"법제처가 요청한 것과 다른 판례를 보냈습니다: {listed.ref}")
    return decision


def _histories(client: Client, name: str, corpus: Corpus) -> Iterator[tuple[str, list[Row]]]:
    """Of each law that has borne the name. The cheap ways to find one come first, for a caller that stops early."""
    ids, is_known = national_ids(corpus, name), corpus.names.resolve(name) is not None
    yield from ((name, history_of(client, law_id)) for law_id in ids)
    tried = set(ids)
    for target, scope in (*(() if ids else [("law", {})]), ("eflaw", {"nw": ALL_TIMES})):
        listed = client.rows(target, _MOST_PAGES, query=name if is_known else last_words(name), **scope)
        borne, named = bearing(name, listed, ("법령명한글", "법령약칭명"), exactly=is_known)
        for law_id in sorted({row.law_id for row in read_rows(named)} - tried):
            tried.add(law_id)
            yield borne, history_of(client, law_id)


def _law_on(client: Client, want: LawOn, corpus: Corpus, today: date) -> Iterator[Record]:
    seen: list[tuple[list[Row], str]] = []
    for name, rows in _histories(client, want.name, corpus):
        seen.append((rows, name))
        if (row := in_force(rows, want.day)) and not row.repeals:
            yield fetch_text(client, row, rows, today, consolidated=True)
            if not national_ids(corpus, name) and name_key(name) not in (name_key(row.name), name_key(row.short_name)):
                yield from _last_named(client, name, rows, today)
            return
    # No law of that name was in force: the one repealed last, or else the first still to come, shows why.
    if repeals := [(row, rows, name) for rows, name in seen if (row := in_force(rows, want.day))]:
        repeal, rows, name = max(repeals)
        yield fetch_text(client, repeal, rows, today, consolidated=False)
        yield from _last_named(client, name, rows, today)
    elif seen:
        rows, _ = min(seen)
        yield fetch_text(client, rows[0], rows, today, consolidated=False)


def _last_named(client: Client, name: str, rows: list[Row], today: date) -> Iterator[Record]:
    named = [row for row in rows if name_key(row.name) == name_key(name) and not row.repeals]
    if named:
        yield fetch_text(client, max(named, key=lambda row: row.act), rows, today, consolidated=False)


def _law_of_act(client: Client, want: LawOfAct, corpus: Corpus, today: date) -> Iterator[Record]:
    for _, rows in _histories(client, want.name, corpus):
        acts = sorted({row.act: row for row in rows}.values(), key=lambda row: row.act)
        numbered = [at for at, row in enumerate(acts) if row.number == want.number]
        dated = [at for at, row in enumerate(acts) if row.promulgated == want.promulgated]
        # One of the two may be miswritten, and the right text is what shows it.
        if found := [at for at in numbered if at in dated] or numbered or dated:
            yield fetch_text(client, acts[max(0, found[0] - want.before)], rows, today, consolidated=False)
            return


def _rule_on(client: Client, want: RuleOn, corpus: Corpus, today: date) -> Iterator[Record]:
    is_known, listed = corpus.names.resolve(want.name) is not None, list[Node]()
    for times in ("1", "2"):  # the current texts, and the earlier ones only if the day needs them
        listed += client.rows("admrul", _MOST_PAGES, query=want.name if is_known else last_words(want.name), nw=times)
        name, named = bearing(want.name, listed, ("행정규칙명",), exactly=is_known)
        rows = [(_listed(row), row) for row in named]
        if len({row.number("행정규칙ID") for _, row in rows}) > 1:
            raise SourceError(f"이름이 {name}인 행정규칙이 여럿이어서 어느 것인지 알 수 없습니다.")
        if started := [each for each in rows if each[0].starts <= want.day]:
            listed_as, row = max(started, key=lambda each: each[0])
            reply = client.record("admrul", ID=row.required("행정규칙일련번호"))
            text = read_rule(reply) if reply else None
            if text is None or (text.version.promulgated, text.version.act_number) != (
                listed_as.promulgated,
                listed_as.number,
            ):
                raise SourceError("법제처의 목록에는 있으나 그 본문을 받지 못했습니다.")
            schedule = tuple(sorted({each for each, _ in rows}))
            yield structs.replace(text, remarks=Remarks(schedule=schedule, confirmed=today))
            return


def _listed(row: Node) -> Listed:
    issued = row.required_day("발령일자")
    return Listed(row.day("시행일자") or issued, issued, row.text("발령번호").lstrip("0"))


def _case(client: Client, want: Case) -> Iterator[Record]:
    target = "detc" if want.number.code.startswith("헌") else "prec"
    for row in list(client.rows(target, _MOST_PAGES, nb=str(want.number))):
        is_wanted = False
        with suppress(DocumentError):  # a row about something else may have a number of any shape
            is_wanted = want.number in numbers_of(row) and (
                target == "detc" or want.court in (None, read_court_decision(row).court)
            )
        if is_wanted:
            yield fetch_decision(client, target, row)


def _ruling(client: Client, want: Ruling) -> Iterator[Record]:
    listed = client.rows("expc", 2, itmno=want.number.replace("-", ""))
    if row := next((each for each in listed if each.text("안건번호") == want.number), None):
        found = read_interpretation(client.record("expc", ID=row.number("법령해석례일련번호")) or row)
        if found.number != want.number:
            raise SourceError("법제처가 요청한 것과 다른 해석례를 보냈습니다.")
        yield found
