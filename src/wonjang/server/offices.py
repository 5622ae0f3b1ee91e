"""The office that serves the next request. A request keeps the one that it began with, whatever is imported meanwhile."""

import gc
import weakref
from copy import copy
from pathlib import Path

from wonjang.service.office import Wonjang

_PRACTICE = "계약에 관하여는 민법 제1조를 본다."


class Offices:
    def __init__(self, home: Path, sample: bool) -> None:
        # Copied for each new corpus, so that settings change only with a restart.
        self._unopened = Wonjang(home, sample=sample)
        self._retired: weakref.WeakSet[Wonjang] = weakref.WeakSet()
        self.current = copy(self._unopened)
        self.warm = False

    def refresh(self) -> None:
        """Moves to the latest corpus, once it has been shown to work. If it does not, the old one goes on serving."""
        if not self.warm:
            self.current.refresh()  # the last try may have opened one that did not work
            _warm_up(self.current)
            self.warm = True
        elif not self.current.corpus.is_current():
            self._replace(_warm_up(copy(self._unopened)))
        if self._retired:
            gc.collect()  # an office is full of cycles, and its corpus stays on disk for as long as it lives

    def _replace(self, fresh: Wonjang) -> None:
        old, self.current = self.current, fresh
        self._retired.add(old)
        weakref.finalize(old, old.corpus.close)
        if "desk" in vars(old):
            weakref.finalize(old, old.desk.database.close)


def _warm_up(office: Wonjang) -> Wonjang:
    office.check(_PRACTICE, support=False)
    office.search(_PRACTICE, k=1)
    return office
