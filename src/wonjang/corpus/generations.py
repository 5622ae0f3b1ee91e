"""Publishes a corpus whole or not at all.

An import builds a new generation folder and then replaces the pointer to it. Readers keep the generation that they
opened, which is removed only once nobody holds its lease.
"""

import os
import shutil
import sqlite3
import uuid
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from wonjang.errors import NoCorpusError, SetupError
from wonjang.progress import Progress

_POINTER = "current"
_PREFIX = "generation-"
# An empty database, used for SQLite's shared and exclusive locks: they are portable, and die with their process.
_LEASE = "lease"


def current(folder: Path) -> Path | None:
    try:
        return folder / (folder / _POINTER).read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return None


def lease_current(folder: Path) -> tuple[Path, sqlite3.Connection]:
    """The published generation, which stays on disk until the returned connection is closed."""
    while generation := current(folder):
        try:
            lease = sqlite3.connect(
                f"{(generation / _LEASE).absolute().as_uri()}?mode=ro", uri=True, check_same_thread=False
            )
            lease.execute("BEGIN")
            lease.execute("SELECT * FROM sqlite_master")
        except sqlite3.Error as error:
            if current(folder) == generation:
                raise SetupError(
                    f"법령 자료가 손상되었습니다({generation}). {folder} 폴더를 지우고 다시 가져오십시오."
                ) from error
            continue
        if current(folder) == generation:
            return generation, lease
        lease.close()
    raise NoCorpusError(
        "가져온 법령 자료가 없습니다. `wonjang corpus sync`로 공개 자료를 내려받거나 `wonjang corpus add 경로`로 가져오십시오. "
        "가상 자료로 먼저 써 보려면 --sample을 붙이십시오."
    )


@contextmanager
def sole_writer(folder: Path, progress: Progress) -> Iterator[None]:
    """Waits for any other import, and clears away what a failed or killed one left."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "import.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        progress("다른 가져오기가 끝나기를 기다리는 중")
        lock.acquire()
    try:
        _remove_unused(folder)
        yield
    finally:
        _remove_unused(folder)
        lock.release()


def begin(folder: Path) -> Path:
    generation = folder / f"{_PREFIX}{uuid.uuid4().hex[:12]}"
    generation.mkdir()
    with closing(sqlite3.connect(generation / _LEASE)) as lease:
        lease.execute("PRAGMA user_version = 1")
    return generation


def carry_over(previous: Path, generation: Path, but: Collection[str]) -> None:
    """Files never change once they are published, so two generations can share them."""
    shutil.copytree(
        previous, generation, ignore=shutil.ignore_patterns(_LEASE, *but), copy_function=os.link, dirs_exist_ok=True
    )


def publish(generation: Path, *, durably: bool) -> None:
    """Waiting for the disk takes most of a small import's time, and a corpus that ends with its process need not."""
    pointer = generation / _POINTER
    pointer.write_text(generation.name, encoding="utf-8")
    for path in generation.rglob("*") if durably else ():
        if path.is_file():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
    pointer.replace(generation.parent / _POINTER)


def _remove_unused(folder: Path) -> None:
    published = current(folder)
    for generation in folder.glob(f"{_PREFIX}*"):
        if generation != published and not _is_leased(generation):
            shutil.rmtree(generation, ignore_errors=True)


def _is_leased(generation: Path) -> bool:
    with closing(sqlite3.connect(generation / _LEASE, timeout=0)) as lease:
        try:
            lease.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            return True
    return False
