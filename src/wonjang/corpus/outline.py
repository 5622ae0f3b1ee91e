"""The 편, 장, 절 and 관 of a law."""

import re
from bisect import bisect_right
from collections.abc import Iterable

_RANKS = "편장절관"
_RANK = re.compile(f"[{_RANKS}]")


class Outline:
    def __init__(self, headings: Iterable[tuple[int, str]]) -> None:
        """Each heading comes with the index of the first article under it."""
        self._starts, self._paths = [0], [""]
        above: dict[int, str] = {}
        for start, heading in headings:
            unit = _RANK.search(heading)
            rank = _RANKS.index(unit[0]) if unit else len(_RANKS)
            above = {level: text for level, text in above.items() if level < rank} | {rank: heading}
            self._starts.append(start)
            self._paths.append(" ".join(above.values()))

    def above(self, index: int) -> str:
        return self._paths[bisect_right(self._starts, index) - 1]
