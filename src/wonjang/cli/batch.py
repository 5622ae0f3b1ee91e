"""Runs a JSON Lines batch: one line out for each row in, whatever is wrong with the row."""

import json
import re
from collections.abc import Callable
from datetime import date
from pathlib import Path

import msgspec

from wonjang.cli.inputs import read_text
from wonjang.cli.terminal import say_json, warn
from wonjang.errors import InputError, SetupError, WonjangError
from wonjang.law.dates import read_day
from wonjang.progress import now_and_then
from wonjang.surrogates import encodable

ONE_A_LINE = "배열로 묶거나 주석을 달지 말고, 한 줄에 JSON 객체를 하나씩 적어 주세요."


def run_batch(path: Path, field: str, as_of: str | None, handle: Callable[[str, date], object]) -> None:
    """Calls `handle` with each row's `field` and date, and prints what it returns under the row's id."""
    default_day = read_day(as_of)
    # Not splitlines(): JSON strings may hold the other line separators of Unicode.
    lines = [line for line in re.split("[\r\n]", read_text(path)) if line.strip()]
    if not lines:
        warn("처리할 행이 없습니다. 빈 파일입니다.")
    count = now_and_then(warn)
    for done, line in enumerate(lines, start=1):
        say_json(_reply(line, field, default_day, handle))
        count(f"{done}/{len(lines)}행 처리")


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
        raise InputError(f"JSON으로 읽을 수 없는 줄입니다({error}). {ONE_A_LINE}") from error
    if not isinstance(row, dict):
        raise InputError(ONE_A_LINE)
    return row


def _read_id(row: dict[str, object]) -> object:
    if "id" not in row:
        raise InputError("'id' 항목이 필요합니다.")
    return encodable(row["id"])
