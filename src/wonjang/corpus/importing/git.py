"""A git repository as a source: every version of each law in its history, and the head of everything else."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from wonjang.corpus.importing.sources import MAX_FILE_BYTES, File, Wanted, is_visible, within_limit
from wonjang.errors import DocumentError, SetupError, SourceError

_REGULAR_FILE = "100"  # as against a link or a submodule
# Set while a git hook runs. They would point every command at that hook's repository.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class _Blob(Struct, frozen=True):
    name: str
    id: str
    stamp: str


def is_repository(path: Path) -> bool:
    return (path / ".git").exists() or ((path / "HEAD").is_file() and (path / "objects").is_dir())


def run_git(folder: Path, *arguments: str) -> bytes:
    try:
        done = subprocess.run(["git", "-C", folder, *arguments], capture_output=True, check=False, env=_environment())
    except FileNotFoundError as error:
        raise SetupError(
            "git이 설치되어 있지 않습니다. git을 설치하거나, 저장소를 압축 파일로 내려받아 가져오십시오."
        ) from error
    if done.returncode:
        raise SourceError(f"git {arguments[0]} 명령이 실패했습니다: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


class Repository:
    def __init__(self, path: Path) -> None:
        self.path = path

    def fingerprint(self) -> str:
        # A shallow clone that is deepened keeps its head.
        return run_git(self.path, "rev-parse", "HEAD", "--is-shallow-repository").decode()

    def files(self, wanted: Wanted) -> Iterator[File]:
        head = [blob for blob in self._head() if is_visible(blob.name)]
        history = list(self._history()) if any(_is_law_path(blob.name) for blob in head) else []
        # Versions of one file follow each other, oldest first: a correction comes after what it corrects.
        history.sort(key=lambda blob: blob.name)
        logged = {(blob.name, blob.id) for blob in history}
        blobs = history + [blob for blob in head if (blob.name, blob.id) not in logged]
        yield from self._read([blob for blob in blobs if wanted(blob.name, blob.stamp)])

    def _head(self) -> Iterator[_Blob]:
        for entry in os.fsdecode(run_git(self.path, "ls-tree", "-r", "-z", "HEAD")).split("\0")[:-1]:
            about, _, name = entry.partition("\t")
            mode, _, blob = about.split()
            if mode.startswith(_REGULAR_FILE):
                yield _Blob(name, blob, blob)

    def _history(self) -> Iterator[_Blob]:
        log = run_git(
            self.path,
            "log",
            "--reverse",
            "--root",
            "--format=",
            "--raw",
            "--no-abbrev",
            "--no-renames",
            "-z",
            "HEAD",
            "--",
        )
        fields = os.fsdecode(log).split("\0")
        for about, name in zip(fields[0::2], fields[1::2], strict=False):
            _, mode, before, after, _ = about.split()
            if mode.startswith(_REGULAR_FILE) and _is_law_path(name) and is_visible(name):
                # With the blob that it replaced, so that going back to an earlier text counts as a change.
                yield _Blob(name, after, before + after)

    def _read(self, blobs: list[_Blob]) -> Iterator[File]:
        with tempfile.TemporaryFile() as requests:
            requests.write("".join(f"{blob.id}\n" for blob in blobs).encode())
            requests.seek(0)
            command = ["git", "-C", str(self.path), "cat-file", "--batch", "--buffer"]
            with subprocess.Popen(
                command, stdin=requests, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=_environment()
            ) as git:
                assert git.stdout
                for blob in blobs:
                    header = git.stdout.readline().split()
                    if not header:
                        raise SourceError(f"git 저장소가 손상되어 {blob.name}부터 읽지 못했습니다.")
                    size = int(header[2]) if header[1] == b"blob" else None
                    data = b""
                    for start in range(0, size or 0, MAX_FILE_BYTES):
                        data = git.stdout.read(min(MAX_FILE_BYTES, (size or 0) - start))
                    git.stdout.read(0 if size is None else 1)
                    yield File(blob.name, partial(_checked, data, size))


def _checked(data: bytes, size: int | None) -> bytes:
    if size is None:
        raise DocumentError("git 저장소에 이 파일의 내용이 없습니다.")
    within_limit(size)
    return data


def _is_law_path(name: str) -> bool:
    """legalize-kr keeps kr/{law}/{kind}.md. constitution-kr's kr/{year}/ holds decisions, which have no versions."""
    parts = name.split("/")
    return len(parts) >= 3 and parts[-3] == "kr" and not parts[-2].isdecimal()


def _environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    # An import never waits for a password, and never fetches what a partial clone lacks.
    return inherited | {"GIT_TERMINAL_PROMPT": "0", "GIT_NO_LAZY_FETCH": "1"}
