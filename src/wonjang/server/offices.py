"""The office that serves the next request. A request keeps the one that it began with, whatever is imported meanwhile."""

import gc
from copy import copy
from pathlib import Path
from weakref import WeakSet

from wonjang.corpus.store import Corpus
from wonjang.service.office import Wonjang

_PRACTICE = "민법 제1조에 따르면 법률에 규정이 없으면 관습법에 의한다."


class Offices:
    def __init__(self, home: Path, sample: bool) -> None:
        # Copied for each new corpus, so that settings change only with a restart.
        self._unopened = Wonjang(home, sample=sample)
        self._retired: WeakSet[Corpus] = WeakSet()
        self.current = copy(self._unopened)
        self.warm = False

    def refresh(self) -> None:
        """Moves to the latest corpus, once it has been shown to work. If it does not, the old one goes on serving."""
        if self._retired:
            gc.collect()  # its caches form cycles, and its files stay on disk for as long as it lives
        old = self.current
        if not self.warm:
            _warm_up(old)
            self.warm = True
        elif not old.corpus.is_current():
            self.current = _warm_up(copy(self._unopened))
            self._retired.add(old.corpus)
            if "desk" in vars(old):
                old.desk.close()


def _warm_up(office: Wonjang) -> Wonjang:
    office.check(_PRACTICE, support=False)
    office.search(_PRACTICE, k=1)
    return office
