"""Works out what each version of a law changed.

A version usually prints every change promulgated so far. But while an amendment waits to start, a later one can be
printed without it, as when the old text is amended while a rewrite waits. That must not be read as undoing it.
"""

from collections.abc import Iterable

from msgspec import Struct

from wonjang.law.statutes import Version

NO_TEXT = 0


class Printing(Struct, frozen=True):
    """`index` is that of its act. `texts` has the id of the text under each article's key."""

    index: int
    version: Version
    texts: dict[int, int]


def in_order(version: Version) -> tuple[object, ...]:
    return version.promulgated, len(version.act_number), version.act_number, len(version.serial), version.serial


class Lineage:
    """`changes` has each article's texts, in the order in which they replace each other, each with its act's index."""

    def __init__(self, printings: Iterable[Printing]) -> None:
        self.changes: dict[int, list[tuple[int, int]]] = {}
        self.omissions: dict[int, int] = {}  # the index of a version, and of the waiting one that it leaves out
        self._latest: dict[int, int] = {}
        self._waiting: list[tuple[Printing, list[int]]] = []  # each with the keys that it changed
        self._first: int | None = None
        for printing in printings:
            self._first = printing.index if self._first is None else self._first
            self._take(printing)

    def _take(self, printing: Printing) -> None:
        day = printing.version.promulgated
        self._waiting = [
            (each, keys)
            for each, keys in self._waiting
            if each.version.effective > day or each.version.promulgated == day
        ]
        omitted = {each.index for each, keys in self._waiting if self._leaves_out(printing, each.index, keys)}
        if omitted:
            self.omissions[printing.index] = max(omitted)
        differing = {key for key, _ in printing.texts.items() ^ self._latest.items()}
        changed = [key for key in differing if self._record(key, printing, omitted)]
        self._waiting.append((printing, changed))

    def _leaves_out(self, printing: Printing, index: int, keys: list[int]) -> bool:
        """Whether most of what that act changed is printed as it stood before."""
        if index == self._first:  # nothing earlier is held, so what it changed is not known
            return False
        as_before = as_after = 0
        for key in keys:
            text, history = printing.texts.get(key, NO_TEXT), self.changes[key]
            at = next((at for at, (author, _) in enumerate(history) if author == index), None)
            if at is not None:
                as_before += text == (history[at - 1][1] if at else NO_TEXT)
                as_after += any(text == later for _, later in history[at:])
        return as_before > as_after

    def _record(self, key: int, printing: Printing, omitted: set[int]) -> bool:
        text, history = printing.texts.get(key, NO_TEXT), self.changes.setdefault(key, [])
        at = len(history)
        while at and history[at - 1][0] in omitted:
            at -= 1
        if text == (history[at - 1][1] if at else NO_TEXT):
            return False
        if at == len(history) and _is_restored(history, printing.index, text):
            history.pop()
        else:
            history.insert(at, (printing.index, text))
        if history[-1][1] == NO_TEXT:
            self._latest.pop(key, None)
        else:
            self._latest[key] = history[-1][1]
        return True


def _is_restored(history: list[tuple[int, int]], index: int, text: int) -> bool:
    """A change that one version loses and the next has again, notes and all, was never undone."""
    if len(history) < 2 or history[-2][1] != text or history[-2][0] == 0 or index - history[-1][0] > 1:
        return False
    return history[-1][1] == (history[-3][1] if len(history) > 2 else NO_TEXT)
