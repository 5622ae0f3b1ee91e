"""Finds the rows of the index that hold an article."""

from collections.abc import Sequence

import numpy as np

from wonjang.corpus.search.ragged import Ints, spread
from wonjang.corpus.search.tables import Articles, Laws


class Places:
    def __init__(self, laws: Laws, articles: Articles) -> None:
        self._law_rows = {law_id: row for row, law_id in enumerate(laws.ids.tolist())}  # the last is the current one
        self._codes = articles.law.astype(np.int64) << 32 | articles.key

    def law_rows(self, law_ids: Sequence[str]) -> Ints:
        """-1 for a law that the index lacks."""
        return np.array([self._law_rows.get(law_id, -1) for law_id in law_ids], np.int64)

    def rows(self, laws: Ints, keys: Ints | Sequence[int]) -> tuple[Ints, Ints]:
        """Every row of each of those articles, the newest first, after the index of its article."""
        wanted = laws << 32 | np.asarray(keys, np.int64)
        return spread(np.searchsorted(self._codes, wanted), np.searchsorted(self._codes, wanted, "right"))
