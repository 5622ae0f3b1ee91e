"""Filling the corpus and keeping it recent."""

from collections.abc import Collection, Mapping
from contextlib import closing
from pathlib import Path

from wonjang.corpus import importer
from wonjang.corpus.derived import Derived
from wonjang.corpus.importer import Imported
from wonjang.corpus.progress import Progress, silent
from wonjang.corpus.schema import CorpusStatus
from wonjang.corpus.store import Corpus
from wonjang.corpus.syncing import PUBLIC_REPOSITORIES, sync


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def add(self, *paths: str | Path, progress: Progress = silent) -> Imported:
        """Imports files, folders, archives and git repositories. What is already held is left as it is."""
        return importer.add(self.folder, map(Path, paths), progress)

    def sync(self, repositories: Mapping[str, str] = PUBLIC_REPOSITORIES, progress: Progress = silent) -> Imported:
        """Clones or updates each named git address, and imports what changed."""
        return sync(self.folder, repositories, progress)

    def reindex(self, parts: Collection[Derived] = tuple(Derived), progress: Progress = silent) -> None:
        importer.reindex(self.folder, progress, parts)

    def status(self) -> CorpusStatus:
        with closing(Corpus.open(self.folder)) as corpus:
            return corpus.status
