"""Rows of different lengths, kept in two flat arrays."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Flags = NDArray[np.bool_]
Names = NDArray[np.str_]


class Ragged(Struct, frozen=True):
    """Row `n` is `values[starts[n]:starts[n + 1]]`."""

    starts: Ints
    values: Ints

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        return cls(starts_of([len(row) for row in rows]), np.array([n for row in rows for n in row], np.int32))

    @classmethod
    def grouping(cls, keys: Ints, values: Ints, rows: int) -> "Ragged":
        """Each value in the row that its key names."""
        return cls(starts_of(np.bincount(keys, minlength=rows)), values[np.argsort(keys, kind="stable")])

    def __len__(self) -> int:
        return len(self.starts) - 1

    def inverted(self, rows: int) -> "Ragged":
        """For each value, the rows that hold it."""
        return Ragged.grouping(self.values, np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.starts)), rows)

    def row(self, index: int) -> Ints:
        return self.values[self.starts[index] : self.starts[index + 1]]

    def spread(self, rows: Ints) -> tuple[Ints, Ints]:
        """For each value of those rows, which of `rows` it belongs to, and where it is in `values`."""
        return spread(self.starts[rows], self.starts[rows + 1])


def starts_of(lengths: Sequence[int] | Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every position in those ranges, with the index of its range."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + np.repeat(starts - starts_of(lengths)[:-1], lengths)


def summed(rows: Ints, values: Floats, size: int) -> Floats:
    """The sum of the values of each row."""
    return np.bincount(rows, values, size).astype(np.float64, copy=False)


def rarity(rows_with: Ints, rows: int) -> Floats:
    """BM25's inverse document frequency, on one scale for a corpus of any size: a term of one row has about 12."""
    return np.asarray(np.log1p((rows - rows_with + 0.5) / (rows_with + 0.5)) * 12 / np.log(rows + 20))


def best(scores: Floats, count: int, among: Flags | None = None) -> Ints:
    """The indexes of the highest positive scores, the highest first and ties in order of index."""
    positive = np.flatnonzero(scores > 0 if among is None else (scores > 0) & among)
    if len(positive) > count:
        positive = positive[scores[positive] >= np.partition(scores[positive], -count)[-count]]
    return positive[np.argsort(-scores[positive], kind="stable")][:count]
