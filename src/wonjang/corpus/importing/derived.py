"""What is worked out from the texts after an import: the citation graph, then the search index."""

from collections.abc import Collection
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from wonjang.progress import Progress

if TYPE_CHECKING:
    from wonjang.corpus.importing.writer import Changes
    from wonjang.corpus.store import Corpus


class Derived(StrEnum):
    DATES = "dates"
    GRAPH = "graph"
    INDEX = "index"


def derive(
    corpus: "Corpus", previous: Path | None, changes: "Changes", anew: Collection[Derived], progress: Progress
) -> None:
    """Writes into `corpus.folder`. With no `previous` generation to start from, everything is built anew."""
    from wonjang.corpus.citing.building import update_graph
    from wonjang.corpus.search.building import update_index

    update_graph(corpus, None if Derived.GRAPH in anew else previous, changes.decisions, progress)
    update_index(corpus, None if anew else previous, progress)
