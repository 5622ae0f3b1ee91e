"""Runs a JSON Lines batch: one line out for each row in, whatever is wrong with the row."""

import json
import sys
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path

import msgspec

from wonjang.cli.terminal import say_json, warn
from wonjang.documents.plain import decode_text
from wonjang.errors import InputError, SetupError, WonjangError
from wonjang.law.dates import read_day

PROGRESS_SECONDS = 5


def run_batch(path: Path, field: str, as_of: str | None, handle: Callable[[str, date], object]) -> None:
    """Calls `handle` with each row's `field` and date, and prints what it returns under the row's id."""
    default_day = read_day(as_of)
    data = sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes()
    # Only a line feed ends a row: JSON strings may hold the other line separators of Unicode.
    lines = [line for line in decode_text(data).split("\n") if line.strip()]
    reported = time.monotonic()
    for done, line in enumerate(lines, start=1):
        say_json(_reply(line, field, default_day, handle))
        if time.monotonic() - reported > PROGRESS_SECONDS:
            warn(f"{done}/{len(lines)}행 처리")
            reported = time.monotonic()


def _reply(line: str, field: str, default_day: date, handle: Callable[[str, date], object]) -> dict[str, object]:
    row_id = None
    try:
        row = _read_row(line)
        row_id = _read_id(row)
        text, day = row.get(field), row.get("as_of")
        if not isinstance(text, str):
            raise InputError(f"문자열 '{field}' 항목이 필요합니다.")
        result = handle(text, default_day if day in (None, "") else read_day(str(day)))
        return {"id": row_id, **msgspec.to_builtins(result)}
    except SetupError:
        raise  # every other row would fail in the same way
    except WonjangError as error:
        return {"id": row_id, "error": str(error)}


def _read_row(line: str) -> dict[str, object]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"JSON으로 읽을 수 없는 줄입니다: {error}") from error
    if not isinstance(row, dict):
        raise InputError("각 줄은 JSON 객체여야 합니다.")
    return row


def _read_id(row: dict[str, object]) -> object:
    if "id" not in row:
        raise InputError("'id' 항목이 필요합니다.")
    try:
        msgspec.json.encode(row["id"])
    except UnicodeEncodeError as error:
        raise InputError("'id'에 깨진 문자가 있습니다.") from error
    return row["id"]
