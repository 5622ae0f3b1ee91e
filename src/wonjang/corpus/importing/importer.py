"""Reads sources into a new generation of the corpus, and publishes it."""

import operator
import os
import shutil
import sqlite3
from array import array
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from msgspec import Struct

from wonjang.corpus import generations
from wonjang.corpus.importing.derived import Derived, derive
from wonjang.corpus.importing.git import Repository, is_repository
from wonjang.corpus.importing.sources import Archive, File, Folder, SingleFile, Source, is_archive, is_visible
from wonjang.corpus.importing.writer import Writer, digest_of
from wonjang.corpus.readers.formats import read_file
from wonjang.corpus.schema import DATABASE, pack
from wonjang.corpus.store import Corpus
from wonjang.corpus.supplement import SUPPLEMENT, kept
from wonjang.corpus.texts import Record
from wonjang.errors import InputError, NotFoundError, SetupError, SourceError
from wonjang.progress import Progress, silent

_FILES_PER_REPORT = 1000


class Skipped(Struct, frozen=True):
    name: str
    reason: str


class Imported(Struct, frozen=True):
    """How many versions of laws and decisions were added or replaced, and the files that could not be read."""

    versions: int = 0
    decisions: int = 0
    skipped: tuple[Skipped, ...] = ()
    unreachable: tuple[str, ...] = ()  # remotes from which a sync could not get everything

    def __add__(self, other: "Imported") -> "Imported":
        return Imported(*map(operator.add, msgspec.structs.astuple(self), msgspec.structs.astuple(other)))


def add(folder: Path, paths: Iterable[Path], progress: Progress = silent, *, sample: bool = False) -> Imported:
    sources = [source for path in paths for source in _sources_at(path.expanduser().resolve(), folder.resolve())]
    with generations.sole_writer(folder, progress):
        unread, skipped = _sort_out(sources, folder) if generations.current(folder) else (sources, [])
        if not unread:
            return Imported(skipped=tuple(skipped))
        with _next_generation(folder, progress, sample=sample) as writer:
            for source in unread:
                skipped += _Reading(source, writer, progress).run()
    return _imported(writer, skipped)


def add_records(
    folder: Path, records: Iterable[Record], origin: str, progress: Progress = silent, *, index: bool = True
) -> Imported:
    """For a source that is no file. What comes again from the same `origin` replaces what came before.

    Without `index` it is quick: the records can be looked up at once, and enter search and the citation graph at the
    next whole import.
    """
    with generations.sole_writer(folder, progress):
        previous = generations.current(folder)
        with _supplemented(previous) if previous and not index else _next_generation(folder, progress) as writer:
            for record in records:
                writer.put(record, origin_of(origin))
    return _imported(writer)


def origin_of(name: str) -> int:
    return digest_of(os.fsencode(name))


def _imported(writer: Writer, skipped: Iterable[Skipped] = ()) -> Imported:
    now, folded = writer.changes, writer.folded
    return Imported(now.versions - folded.versions, len(now.decisions - folded.decisions), tuple(skipped))


def reindex(folder: Path, progress: Progress = silent, parts: Collection[Derived] = tuple(Derived)) -> None:
    """Works out those parts again from the texts that are held."""
    with closing(Corpus.open(folder)) as corpus:
        sample = corpus.sample
    with generations.sole_writer(folder, progress), _next_generation(folder, progress, sample=sample, anew=parts):
        pass


def _sources_at(path: Path, corpus_folder: Path) -> Iterator[Source]:
    if not path.exists():
        raise NotFoundError(f"그런 파일이나 폴더가 없습니다: {path}")
    if path.is_file():
        yield Archive(path) if is_archive(path) else SingleFile(path)
    elif is_repository(path):
        yield Repository(path)
    else:
        files: list[Path] = []
        for root, folders, names in os.walk(path):
            inside = [Path(root, name) for name in sorted(folders) if is_visible(name)]
            yield from (Repository(each) for each in inside if is_repository(each))
            folders[:] = [each.name for each in inside if not is_repository(each) and each != corpus_folder]
            files += (Path(root, name) for name in sorted(names) if is_visible(name))
        files = [file for file in files if file.is_file()]
        yield from (Archive(file) for file in files if is_archive(file))
        yield Folder(path, [file for file in files if not is_archive(file)])


def _sort_out(sources: list[Source], folder: Path) -> tuple[list[Source], list[Skipped]]:
    """The sources that changed since they were last read, and the files of the others that were skipped then."""
    unread, skipped = [], []
    with closing(Corpus.open(folder)) as corpus:
        for source in sources:
            query = "SELECT skipped FROM sources WHERE location = ? AND fingerprint = ?"
            if row := corpus.rows(query, source.path.as_uri(), source.fingerprint()):
                skipped += msgspec.msgpack.decode(row[0][0], type=list[Skipped])
            else:
                unread.append(source)
    return unread, skipped


@contextmanager
def _next_generation(
    folder: Path, progress: Progress, *, sample: bool = False, anew: Collection[Derived] = ()
) -> Iterator[Writer]:
    """Publishes what was written, unless the block fails or leaves the corpus empty."""
    previous, generation = generations.current(folder), generations.begin(folder)
    with _naming_write_errors(folder):
        if previous:
            Corpus(previous).close()  # refuses another format
            shutil.copyfile(previous / DATABASE, generation / DATABASE)
        with closing(Writer(generation / DATABASE)) as writer:
            for record, origin in kept(previous) if previous else ():
                writer.put(record, origin)
            writer.folded = writer.changes
            yield writer
            if not (previous or writer.wrote):
                return
            writer.finish(progress, sample=sample, all_laws=Derived.DATES in anew)
        if previous and not (writer.changes or anew):
            generations.carry_over(previous, generation, but=(DATABASE, SUPPLEMENT))
        else:
            with closing(Corpus(generation)) as corpus:
                derive(corpus, previous, writer.changes, anew, progress)
    generations.publish(generation, durably=not sample)


@contextmanager
def _supplemented(previous: Path) -> Iterator[Writer]:
    """A generation that shares all its files with the one before, but for the supplement."""
    generation = generations.begin(previous.parent)
    with _naming_write_errors(previous.parent):
        with closing(Corpus(previous)) as corpus:
            sample = corpus.sample
        generations.carry_over(previous, generation, but=(SUPPLEMENT,))
        if (previous / SUPPLEMENT).exists():
            shutil.copyfile(previous / SUPPLEMENT, generation / SUPPLEMENT)
        with closing(Writer(generation / SUPPLEMENT, over=generation / DATABASE)) as writer:
            yield writer
            if not writer.wrote:
                return
            writer.finish(silent, sample=sample, all_laws=False)
    generations.publish(generation, durably=not sample)


@contextmanager
def _naming_write_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise SetupError(f"{folder}에 법령 자료를 쓰지 못했습니다. 디스크 공간을 확인하십시오({error}).") from error


class _Reading:
    """One pass over one source."""

    def __init__(self, source: Source, writer: Writer, progress: Progress) -> None:
        self._source, self._db, self._writer, self._progress = source, writer.connection, writer, progress
        self._location = source.path.as_uri()
        row = self._db.execute("SELECT files FROM sources WHERE location = ?", (self._location,)).fetchone()
        self._read_before = set(array("q", row[0])) if row else set()
        self._stamps: dict[str, list[int]] = {}
        self._skipped: list[Skipped] = []

    def run(self) -> list[Skipped]:
        fingerprint, count, found = "", 0, 0
        try:
            started_at = self._source.fingerprint()
            for count, file in enumerate(self._source.files(self._wanted), 1):
                found += self._take(file)
                if count % _FILES_PER_REPORT == 0:
                    self._progress(f"{self._source.path.name} 읽는 중: 파일 {count:,}개")
            fingerprint = started_at
        except (InputError, SourceError) as error:
            self._stamps.clear()
            self._skip("", str(error))
        if count and not (found or self._skipped or self._read_before):
            self._skip("", "법령이나 판례로 읽을 수 있는 내용이 없습니다.")
        files = array("q", (stamp for stamps in self._stamps.values() for stamp in stamps)).tobytes()
        self._db.execute(
            "REPLACE INTO sources VALUES (?, ?, ?, ?)", (self._location, fingerprint, pack(self._skipped), files)
        )
        return self._skipped

    def _wanted(self, name: str, stamp: str) -> bool:
        digest = digest_of(os.fsencode(f"{name}\0{stamp}"))
        self._stamps.setdefault(name, []).append(digest)
        return digest not in self._read_before

    def _take(self, file: File) -> bool:
        try:
            record = read_file(file.name, file.read())
            if record:
                self._writer.put(record, origin_of(f"{self._location}\0{file.name}"))
        except InputError as error:
            # Forgotten, so that it is tried and named again the next time.
            self._stamps.pop(file.name, None)
            self._skip(file.name, str(error))
            return False
        return record is not None

    def _skip(self, name: str, reason: str) -> None:
        path = self._source.path
        is_the_source = type(self._source) is SingleFile
        shown = os.fsencode(path if is_the_source else path / name.lstrip("/")).decode(errors="replace")
        self._skipped.append(Skipped(shown, reason))
