"""All that a run is given. Nothing here can write state."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TYPE_CHECKING

from msgspec import Struct

from wonjang.agent.consulting import Line
from wonjang.grounding.judge import Judge
from wonjang.policy.confidence import Arbiter
from wonjang.policy.routing import Policy
from wonjang.progress import Progress, silent

if TYPE_CHECKING:
    from wonjang.checking.checker import Checker
    from wonjang.corpus.search.searcher import Searcher
    from wonjang.corpus.store import Corpus


class Attachment(Struct, frozen=True):
    """A contract or a statement of facts. It supplies facts, and can never enter the ledger."""

    name: str
    text: str


class Exchange(Struct, frozen=True):
    """An answer released earlier in the same matter. It is context, and can never enter the ledger."""

    question: str
    answer: str


class Inquiry(Struct, frozen=True):
    decision_id: str
    question: str
    as_of: date
    files: tuple[Attachment, ...] = ()
    memory: tuple[Exchange, ...] = ()
    parties: tuple[str, ...] = ()  # names to keep from a remote model
    deep: bool | None = None  # None leaves it to the question
    outages: tuple[str, ...] = ()  # why something that was to be fetched for it is missing


class Context(Struct, frozen=True, kw_only=True):
    corpus: "Corpus"
    searcher: "Searcher"
    checker_with: Callable[[Sequence[Judge]], "Checker"]  # the office's checker, with these judges besides its own
    policy: Policy = Policy()
    drafter: Line | None = None  # without one, the answer is made of quotations
    judge: Judge | None = None
    arbiter: Arbiter | None = None
    force_reads: bool = True  # on a Read-Mandate in the research loop, the gate does the reads itself
    progress: Progress = silent
