"""Printing in which users' text stays text."""

import re
import sys

import msgspec

SAMPLE_NOTICE = "가상 자료입니다. 실제 법령이나 판례가 아닙니다."

# Escape sequences, and the marks that reorder what a terminal shows. Tab and line feed are left alone.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# What JSON leaves raw although a terminal, or a reader that splits lines, acts on it.
_RAW_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def say(text: str = "") -> None:
    print(harmless(text))


def warn(text: str) -> None:
    print(harmless(text), file=sys.stderr)


def say_json(value: object) -> None:
    """Prints one line."""
    line = msgspec.json.encode(value).decode()
    print(_RAW_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", line), flush=True)
