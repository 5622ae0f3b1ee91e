"""An export is JSON Lines: a signed checkpoint, then every record with its hash. It is verified with no database."""

import codecs
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import DecodeError, Raw, Struct, json

from wonjang.errors import InputError
from wonjang.substrate.checkpoints import Checkpoint
from wonjang.substrate.verification import BrokenChainError, Verification, Walk

LONGEST_LINE = 1_000_000


class _Line(Struct, gc=False):
    hash: str
    record: Raw


_LINE = json.Decoder(_Line)


def export_line(record: str, hash: str) -> str:
    return f'{{"hash":"{hash}","record":{record}}}'


def read_checkpoints(path: Path) -> list[Checkpoint]:
    """One a line, so that they can be appended to one file over the years."""
    try:
        found = [json.decode(line, type=Checkpoint) for line in _lines(path)]
    except (DecodeError, UnicodeError) as error:
        raise InputError(f"체크포인트 파일이 아닙니다({path}): {error}") from error
    if not found:
        raise InputError(f"체크포인트 파일이 비어 있습니다({path}).")
    return found


def verify_export(path: Path, checkpoints: Sequence[Checkpoint] = (), signer: str | None = None) -> Verification:
    """`signer` is the office's public key. Without it or a checkpoint, a forgery of the whole file would pass."""
    walk, lines = Walk(), _lines(path)
    signer = signer or (checkpoints[0].public_key if checkpoints else None)
    try:
        head = _read_head(next(lines, ""))
        if signer and head.public_key != signer:
            raise BrokenChainError(
                "이 파일은 기대한 것과 다른 키로 서명되었습니다. 다른 사무실의 것이라면 그곳의 공개 키를 --public-key로 주세요."
            )
        walk.expect([head, *checkpoints], head.public_key)
        for text in lines:
            line = _LINE.decode(text)
            walk.step(bytes(line.record), line.hash)
        walk.end(head.seq, head.hash)
    except (DecodeError, UnicodeError, RecursionError) as error:
        return walk.result(BrokenChainError(f"{walk.seq}번 기록 다음 줄을 읽을 수 없습니다: {error}"))
    except BrokenChainError as problem:
        return walk.result(problem)
    unknown = f"누가 서명했는지는 확인하지 못했습니다. 그 사무실의 공개 키가 {head.public_key} 인지 대조하세요."
    return walk.result(warnings=[] if signer else [unknown])


def _read_head(line: str) -> Checkpoint:
    try:
        return json.decode(line, type=Checkpoint)
    except DecodeError as error:
        raise BrokenChainError(
            "첫 줄에 서명이 없습니다. 빈 파일이거나 log export로 내보낸 그대로의 파일이 아닙니다."
        ) from error


def _lines(path: Path) -> Iterator[str]:
    """Streams, since an export can outgrow memory. PowerShell's > saves UTF-16."""
    try:
        with path.open("rb") as start:
            wide = start.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        with path.open(encoding="utf-16" if wide else "utf-8-sig") as file:
            while line := file.readline(LONGEST_LINE):
                if not line.isspace():
                    yield line
    except OSError as error:
        raise InputError(f"파일을 읽을 수 없습니다({path}): {error.strerror}") from error
