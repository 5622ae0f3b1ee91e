"""From everyday words to the words that statutes and courts use for the same thing."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate

from msgspec import Struct

_LONGEST_CUE = 10
_WHOLE_WORD = "."


class Entry(Struct, frozen=True):
    """It applies when the text has one cue from each of `needs`."""

    needs: tuple[frozenset[str], ...]
    legal: str


def legal_wording(words: list[str], stems: list[str]) -> list[Entry]:
    """The entries that apply. A cue starts where a word does, and may run on into the next words."""
    by_cue = _entries_by_cue()
    found = by_cue.keys() & {*_runs(words), *(stem + _WHOLE_WORD for stem in stems)}
    cued = dict.fromkeys(entry for cue in sorted(found) for entry in by_cue[cue])
    return [entry for entry in cued if all(cues & found for cues in entry.needs)]


def shipped(folder: str) -> list[str]:
    """The text of each file in that folder of this package."""
    held = sorted(files(__package__).joinpath(folder).iterdir(), key=lambda file: file.name)
    return [file.read_text("utf-8") for file in held]


def entries() -> Iterator[Entry]:
    for text in shipped("everyday"):
        for line in text.splitlines():
            if line and not line.startswith("#"):
                everyday, legal = line.split(" = ")
                yield Entry(tuple(frozenset(cues.split()) for cues in everyday.split(" + ")), legal)


@cache
def _entries_by_cue() -> dict[str, list[Entry]]:
    by_cue = defaultdict(list)
    for entry in entries():
        for cue in frozenset.union(*entry.needs):
            by_cue[cue].append(entry)
    return dict(by_cue)


def _runs(words: list[str]) -> Iterator[str]:
    joined = "".join(words)
    for start in accumulate(map(len, words[:-1]), initial=0):
        yield from (joined[start : start + length] for length in range(1, _LONGEST_CUE + 1))
