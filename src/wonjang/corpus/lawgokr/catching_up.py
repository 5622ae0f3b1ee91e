"""Brings a corpus from its own date up to today."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from msgspec import Struct

from wonjang.corpus import generations
from wonjang.corpus.importing.importer import Imported, Skipped, add_records, origin_of
from wonjang.corpus.lawgokr.client import Client
from wonjang.corpus.lawgokr.decisions import read_constitutional_decision, read_court_decision
from wonjang.corpus.lawgokr.fetching import fetch_decision
from wonjang.corpus.lawgokr.listing import ALL_TIMES, Row, fetch_text, in_force, read_rows
from wonjang.corpus.lawgokr.saved import read_short_names
from wonjang.corpus.official import is_consolidated, is_official
from wonjang.corpus.store import Corpus
from wonjang.corpus.texts import Record, Synced
from wonjang.errors import DocumentError, SourceError
from wonjang.progress import Progress

ORIGIN = "법제처"
# Texts reach the service late, and decisions much later than laws.
_LAWS_LATE_BY, _DECISIONS_LATE_BY = timedelta(days=30), timedelta(days=180)
_FURTHEST_START = timedelta(days=20 * 365)
_MOST_PAGES = 2000
_KEPT_EVERY = 200
_DAY = timedelta(days=1)
_EMPTY = "법제처가 빈 목록을 보냈습니다. 비어 있을 수 없는 목록이므로 장애로 보입니다."


class _Errand(Struct, frozen=True):
    """If it fails, the corpus is not dated past `sound_until`."""

    name: str
    run: Callable[[], Record]
    sound_until: date = date.max


def catch_up(folder: Path, client: Client, today: date, progress: Progress, *, every_law: bool = False) -> Imported:
    """What arrives is kept as it comes, so after a failure or a kill the next run asks only for the rest."""
    corpus = Corpus.open(folder) if generations.current(folder) else None
    try:
        since = corpus.followed_until() if corpus else None
        progress("법제처에서 바뀐 법령의 목록을 받는 중")
        errands = list(_laws(client, corpus, since, today, every_law=every_law or since is None))
    except DocumentError as error:
        raise SourceError(f"법제처의 목록을 읽을 수 없습니다. {error}") from error
    finally:
        if corpus:
            corpus.close()
    run = _Run(folder, client, progress)
    run.do([*errands, _Errand("법령 약칭", lambda: read_short_names(client.rows("lsAbrv", _MOST_PAGES)))], "법령")
    day = min(today, run.sound_until)
    marks = [Synced("laws", day)] if day > (since or date.min) else []
    for target, what in (("detc", "헌재 결정"), ("prec", "판례")) if generations.current(folder) else ():
        try:
            run.do(_decisions(client, folder, target, today), what)
        except SourceError as error:
            run.skipped.append(Skipped(f"{what} 목록", str(error)))
        else:
            marks += [] if client.is_resting else [Synced(target, today)]
    run.keep(marks, index=True)
    return Imported(run.versions, run.decisions, tuple(run.skipped), (ORIGIN,) if run.skipped else ())


class _Run:
    def __init__(self, folder: Path, client: Client, progress: Progress) -> None:
        self._folder, self._client, self._progress = folder, client, progress
        self.versions = self.decisions = 0
        self.sound_until = date.max
        self.skipped: list[Skipped] = []

    def do(self, errands: Sequence[_Errand], what: str) -> None:
        records: list[Record] = []
        for count, errand in enumerate(errands):
            if self._client.is_resting:
                self.skipped.append(
                    Skipped(f"{what} {len(errands) - count:,}건", "법제처에 더 요청하지 않고 멈췄습니다.")
                )
                self.sound_until = min(self.sound_until, *(each.sound_until for each in errands[count:]))
                break
            self._progress(f"법제처에서 {what} 받는 중: {count:,}/{len(errands):,}건")
            try:
                records.append(errand.run())
            except (SourceError, DocumentError) as error:
                self.skipped.append(Skipped(errand.name, str(error)))
                self.sound_until = min(self.sound_until, errand.sound_until)
            if len(records) == _KEPT_EVERY:
                self.keep(records)
                records = []
        if records:
            self.keep(records)

    def keep(self, records: Sequence[Record], *, index: bool = False) -> None:
        kept = add_records(self._folder, records, ORIGIN, self._progress, index=index)
        self.versions, self.decisions = self.versions + kept.versions, self.decisions + kept.decisions


def _laws(
    client: Client, corpus: Corpus | None, since: date | None, today: date, *, every_law: bool
) -> Iterator[_Errand]:
    """An act promulgated since a day also starts after it, so one list by starting day finds them all."""
    first = (since or today) - _LAWS_LATE_BY
    days = f"{first:%Y%m%d}~{today + _FURTHEST_START:%Y%m%d}"
    recent = read_rows(client.rows("eflaw", _MOST_PAGES, efYd=days, nw=ALL_TIMES))
    if not recent:
        raise SourceError(_EMPTY)
    current = read_rows(client.rows("law", _MOST_PAGES)) if every_law else []
    if every_law and not current:
        raise SourceError(_EMPTY)
    laws: defaultdict[str, list[Row]] = defaultdict(list)
    for row in sorted({*recent, *current}):
        laws[row.law_id].append(row)
    for law_id, rows in laws.items():
        law = corpus.law(law_id) if corpus else None
        traced = [each for each in law.versions if not is_consolidated(each)] if law else []
        held = {(each.promulgated, each.act_number) for each in traced if is_official(each) or not every_law}
        for row in {row.act: row for row in rows if (row.promulgated, row.number) not in held}.values():
            fetch = partial(fetch_text, client, row, rows, today, consolidated=False)
            yield _Errand(str(row), fetch, row.promulgated - _DAY if since else date.min)
        # Where acts overlap or start in stages, only the service can say what today's words are.
        now = in_force(rows, today)
        if now and len(rows) > 1 and not now.repeals and not (corpus and law and corpus.confirmed_on(law, today)):
            yield _Errand(str(now), partial(fetch_text, client, now, rows, today, consolidated=True))


def _decisions(client: Client, folder: Path, target: str, today: date) -> list[_Errand]:
    read, by_day = (read_constitutional_decision, "edYd") if target == "detc" else (read_court_decision, "prncYd")
    errands = []
    with closing(Corpus.open(folder)) as corpus:
        first = (corpus.decisions_until(target, origin_of(ORIGIN)) or today) - _DECISIONS_LATE_BY
        rows = list(client.rows(target, _MOST_PAGES, **{by_day: f"{first:%Y%m%d}~{today:%Y%m%d}"}))
        if not rows:
            raise SourceError(_EMPTY)
        for row in rows:
            with suppress(DocumentError):  # with no court or case number, nothing could cite it
                if not corpus.decision((listed := read(row)).id):
                    errands.append(_Errand(str(listed.ref), partial(fetch_decision, client, target, row)))
    return errands
