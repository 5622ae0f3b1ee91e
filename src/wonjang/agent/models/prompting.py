"""Prompts are files named `purpose.vN.md`. A change of wording gets a new number, which the log records."""

from functools import cache
from pathlib import Path

from msgspec import Struct

FOLDER = Path(__file__).with_name("prompts")


class Prompt(Struct, frozen=True):
    version: str
    text: str


@cache
def load_prompt(purpose: str) -> Prompt:
    [path] = FOLDER.glob(f"{purpose}.v*.md")
    return Prompt(path.stem, path.read_text(encoding="utf-8"))


def prompt_versions() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.md")))
