"""Folders, archives and single files, each as a stream of the files in it."""

import hashlib
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Protocol

from msgspec import Struct

from wonjang.errors import DocumentError, LimitError

# The largest law in the public repositories is under 5 MB.
MAX_FILE_BYTES = 50 * 2**20
_DAMAGED_ARCHIVE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, OSError)

# Given a file's name and a stamp that changes when the file does, says whether to read it.
Wanted = Callable[[str, str], bool]


class File(Struct, frozen=True):
    """`read` is good only until the next file is taken from the source."""

    name: str
    read: Callable[[], bytes]


class Source(Protocol):
    path: Path

    def fingerprint(self) -> str:
        """Changes whenever the content does."""

    def files(self, wanted: Wanted) -> Iterator[File]: ...


class SingleFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def fingerprint(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def files(self, wanted: Wanted) -> Iterator[File]:
        yield File(self.path.name, partial(_read_path, self.path))


class Archive(SingleFile):
    """Members are read in memory and never unpacked, so their paths can do no harm."""

    def files(self, wanted: Wanted) -> Iterator[File]:
        try:
            yield from self._tar_members() if tarfile.is_tarfile(self.path) else self._zip_members()
        except _DAMAGED_ARCHIVE as error:
            raise DocumentError(f"압축 파일이 손상되어 끝까지 읽지 못했습니다({error}).") from error

    def _tar_members(self) -> Iterator[File]:
        with tarfile.open(self.path) as archive:
            for member in archive:
                if member.isfile() and is_visible(member.name) and (file := archive.extractfile(member)):
                    yield File(member.name, partial(_read_member, file))

    def _zip_members(self) -> Iterator[File]:
        with zipfile.ZipFile(self.path) as archive:
            for member in archive.infolist():
                if not member.is_dir() and is_visible(member.filename):
                    yield File(_zip_name(member), partial(_read_zipped, archive, member))


class Folder:
    def __init__(self, path: Path, paths: list[Path]) -> None:
        self.path = path
        self._stamps = {path: _stamp(path) for path in paths}

    def fingerprint(self) -> str:
        return hashlib.sha256(os.fsencode(repr(self._stamps))).hexdigest()

    def files(self, wanted: Wanted) -> Iterator[File]:
        for path, stamp in self._stamps.items():
            name = str(path)[len(str(self.path)) + 1 :]
            if wanted(name, stamp):
                yield File(name, partial(_read_path, path))


def is_archive(path: Path) -> bool:
    """A DOCX or HWPX is a zip file too, so here the name decides."""
    return path.name.lower().endswith((".zip", ".tar", ".tgz", ".txz", ".tar.gz", ".tar.xz", ".tar.bz2"))


def is_visible(name: str) -> bool:
    """Hidden files, and what macOS and Word leave beside a user's files, are never law."""
    return not any(part.startswith((".", "__MACOSX", "~$")) and part != ".." for part in PurePosixPath(name).parts)


def within_limit(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise LimitError(f"파일 하나는 {MAX_FILE_BYTES // 2**20} MB까지 가져올 수 있습니다.")


def _stamp(path: Path) -> str:
    stat = path.stat()
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"


def _read_path(path: Path) -> bytes:
    try:
        within_limit(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise DocumentError(f"파일을 열 수 없습니다({error.strerror}).") from error


def _read_member(file: IO[bytes]) -> bytes:
    try:
        data = file.read(MAX_FILE_BYTES + 1)
    except _DAMAGED_ARCHIVE as error:
        raise DocumentError(f"압축 파일이 손상되었습니다({error}).") from error
    within_limit(len(data))
    return data


def _read_zipped(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return _read_member(file)
    except (RuntimeError, zipfile.BadZipFile) as error:
        raise DocumentError(f"암호가 걸려 있거나 풀 수 없는 방식으로 압축되었습니다({error}).") from error


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Korean Windows writes names in CP949, which zipfile takes for CP437."""
    is_utf8 = member.flag_bits & 0x800
    return member.filename if is_utf8 else member.filename.encode("cp437").decode("cp949", errors="replace")
