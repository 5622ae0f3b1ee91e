"""Filling the corpus and keeping it recent."""

from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from wonjang.corpus.importing import importer
from wonjang.corpus.importing.derived import Derived
from wonjang.corpus.importing.importer import Imported, Skipped
from wonjang.corpus.importing.syncing import PUBLIC_REPOSITORIES, sync
from wonjang.corpus.schema import CorpusStatus
from wonjang.corpus.store import Corpus
from wonjang.errors import SetupError, SourceError
from wonjang.law.dates import today_in_korea
from wonjang.progress import Progress, silent
from wonjang.settings import Settings

if TYPE_CHECKING:
    from wonjang.corpus.lawgokr.client import Client


class Library:
    def __init__(self, settings: Settings) -> None:
        self.folder, self._settings = settings.corpus_folder, settings

    @cached_property
    def client(self) -> "Client":
        from wonjang.corpus.lawgokr.client import Client

        settings = self._settings
        if not (key := (settings.law_key or "").strip()):
            raise SetupError(
                "법제처 인증키가 없습니다. open.law.go.kr에서 발급받은 인증키(OC)를 WONJANG_LAW_KEY에 넣으십시오."
            )
        return Client(key, settings.law_url, interval=settings.law_interval, timeout=settings.law_timeout)

    def add(self, *paths: str | Path, progress: Progress = silent) -> Imported:
        """Imports files, folders, archives and git repositories. What is already held is left as it is."""
        return importer.add(self.folder, map(Path, paths), progress)

    def sync(
        self,
        repositories: Mapping[str, str] | None = None,
        progress: Progress = silent,
        *,
        only: Literal["git", "api"] | None = None,
        every_law: bool = False,
    ) -> Imported:
        """Imports what changed in each named git address. Then, given a key, fetches from 법제처 what changed since.

        `every_law` fetches the current laws that did not change as well. If one remote is down, the other is still used.
        """
        steps: dict[str, Callable[[], Imported]] = {}
        if only != "api":
            steps["공개 저장소"] = partial(sync, self.folder, repositories or PUBLIC_REPOSITORIES, progress)
        if only == "api" or (only is None and (self._settings.law_key or every_law)):
            from wonjang.corpus.lawgokr.catching_up import ORIGIN, catch_up

            steps[ORIGIN] = partial(catch_up, self.folder, self.client, today_in_korea(), progress, every_law=every_law)
        imported = Imported()
        for name, step in steps.items():
            try:
                imported += step()
            except SourceError as error:
                if len(steps) == 1:
                    raise
                imported += Imported(skipped=(Skipped(name, str(error)),), unreachable=(name,))
        return imported

    def reindex(self, parts: Collection[Derived] = tuple(Derived), progress: Progress = silent) -> None:
        importer.reindex(self.folder, progress, parts)

    def status(self) -> CorpusStatus:
        with closing(Corpus.open(self.folder)) as corpus:
            return corpus.status
