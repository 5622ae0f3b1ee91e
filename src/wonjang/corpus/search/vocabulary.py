"""From everyday words to the words that statutes and courts use for the same thing."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate

from msgspec import Struct

_LONGEST_CUE = 10
_WHOLE_WORD = "."
_BARE = str.maketrans(
    "릴린줄준낼낸길긴칠친할한될된질진울운", "리리주주내내기기치치하하되되지지우우"
)  # 올릴 and 올린 are 올리


class Entry(Struct, frozen=True):
    """It applies when the text has one cue from each of `needs`."""

    needs: tuple[frozenset[str], ...]
    legal: str
    about_form: bool  # about how a question is put, as 언제까지 is, and not what it is about


def legal_wording(words: list[str], stems: list[str]) -> list[Entry]:
    """The entries that apply. A cue starts where a word does, and may run on into the next words."""
    by_cue = _entries_by_cue()
    found = by_cue.keys() & {
        *_runs(words),
        *_runs([word[:-1] + word[-1].translate(_BARE) for word in words]),
        *(stem + _WHOLE_WORD for stem in stems),
    }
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
                everyday, legal = line.removeprefix("? ").split(" = ")
                yield Entry(
                    tuple(frozenset(cues.split()) for cues in everyday.split(" + ")), legal, line.startswith("? ")
                )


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
