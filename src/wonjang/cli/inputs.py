"""Text that a command is given as a file, or as - for standard input."""

import sys
from pathlib import Path

STANDARD_INPUT = Path("-")


def read_text(path: Path) -> str:
    from wonjang.documents.plain import decode_text

    return decode_text(sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes())


def read_question(words: list[str] | None) -> str:
    """A question that was typed without quotation marks arrives word by word."""
    question = " ".join(words or ())
    return read_text(STANDARD_INPUT) if question == "-" else question
