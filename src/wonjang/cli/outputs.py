"""Where a report may be written. No output ever takes the place of an input, or of other work unless that is asked for."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from wonjang.cli.inputs import STANDARD_INPUT
from wonjang.errors import InputError

OWN_PAGE = b'<meta name="generator" content="wonjang">'
OPENING_BYTES = 256
# What a file's name is given when its output goes into a folder.
ENDINGS = {"--html": ".검증.html", "--docx": ".메모.docx", "--fix": ".수정"}
SUFFIXES = {"--html": (".html", ".htm"), "--docx": (".docx",), "--fix": (".docx", ".txt", ".md", ".markdown")}


def plan_outputs(files: Sequence[Path], asked: Mapping[str, Path], *, overwrite: bool) -> list[dict[str, Path]]:
    """For each input, the path that each option writes to. Refuses before any work is done."""
    plans = [{option: _target(option, path, file, len(files)) for option, path in asked.items()} for file in files]
    inputs = {_identity(file) for file in files} if asked else set()
    taken = set()
    for option, target in (item for plan in plans for item in plan.items()):
        if target.exists() and _identity(target) in inputs:
            raise InputError(f"{target}: 입력 파일에는 덮어쓰지 않습니다. {option}에 다른 이름을 주세요.")
        if target.suffix.lower() not in SUFFIXES[option]:
            raise InputError(
                f"{target}: {option} 뒤에는 새로 만들 {', '.join(SUFFIXES[option])} 파일이나 폴더를 적습니다."
            )
        if not target.parent.is_dir():
            raise InputError(f"{target.parent}: 저장할 폴더가 없습니다.")
        if target.resolve() in taken:
            raise InputError(f"{target}: 두 결과가 같은 파일에 저장됩니다. 이름을 달리하거나 따로 실행해 주세요.")
        if not overwrite and _holds_other_work(target):
            raise InputError(f"{target}: 이미 있는 파일입니다. 덮어쓰려면 --overwrite를 붙이세요.")
        taken.add(target.resolve())
    return plans


def write_whole(target: Path, data: bytes) -> None:
    """A write that fails leaves what was there."""
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".wonjang-") as folder:
            draft = Path(folder, "draft")
            draft.write_bytes(data)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"{target}: 저장하지 못했습니다({error.strerror}).") from error


def _target(option: str, path: Path, file: Path, inputs: int) -> Path:
    if not path.is_dir():
        if inputs > 1:
            raise InputError(f"파일이 여럿이면 {option} 뒤에 이미 있는 폴더를 적어 주세요: {path}")
        return path
    name = "stdin" if file == STANDARD_INPUT else file.name
    if option == "--fix":
        return path / (name + ENDINGS[option] + (file.suffix if file.suffix.lower() in SUFFIXES[option] else ".txt"))
    return path / (name + ENDINGS[option])


def _identity(file: Path) -> tuple[int, int] | None:
    """The same for every link to a file, and for standard input redirected from it."""
    try:
        status = os.fstat(sys.stdin.fileno()) if file == STANDARD_INPUT else file.stat()
    except OSError:
        return None  # reading it will name the cause
    return status.st_dev, status.st_ino


def _holds_other_work(target: Path) -> bool:
    if not target.exists():
        return False
    if not target.is_file():
        return True
    with target.open("rb") as stream:
        opening = stream.read(OPENING_BYTES)
    return bool(opening) and OWN_PAGE not in opening
