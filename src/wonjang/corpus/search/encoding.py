"""Turns a corpus's texts into rows of term ids."""

from array import array

import numpy as np

from wonjang.corpus.search.ragged import Ints, Names, Ragged
from wonjang.corpus.search.terms import terms

_MOST_WORDS_KEPT = 600_000
_ID_BYTES = array("i").itemsize


class Encoder(dict[str, bytes]):
    """Maps a word as it is printed to its packed term ids. Most words recur, so each is stemmed about once."""

    def __init__(self, spelled: Names, ids: Ints) -> None:
        self.ids: dict[str, int] = dict(zip(spelled.tolist(), ids.tolist(), strict=True))

    def __missing__(self, word: str) -> bytes:
        if len(self) > _MOST_WORDS_KEPT:
            self.clear()
        self[word] = packed = array("i", map(self.id_of, terms(word))).tobytes()
        return packed

    def id_of(self, term: str) -> int:
        return self.ids.setdefault(term, len(self.ids))

    def spellings(self) -> tuple[Names, Ints]:
        """Every term in sorted order, and the id of each."""
        spelled = np.array(list(self.ids), "U2")
        order = np.argsort(spelled)
        return spelled[order], np.array(list(self.ids.values()), np.int32)[order]


class Units:
    """Texts that are appended one by one."""

    def __init__(self, encoder: Encoder) -> None:
        self._encode, self._packed, self._starts = encoder.__getitem__, bytearray(), array("q", [0])

    def __len__(self) -> int:
        return len(self._starts) - 1

    def add(self, text: str) -> None:
        self._packed += b"".join(map(self._encode, text.split()))
        self._starts.append(len(self._packed) // _ID_BYTES)

    def finished(self) -> Ragged:
        return Ragged(np.frombuffer(self._starts, np.int64), np.frombuffer(self._packed, np.int32))
