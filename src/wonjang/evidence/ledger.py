"""The ledger: what was read, and so what may be cited."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from wonjang.evidence.sources import Passage, Source
from wonjang.evidence.wording import squeeze

SHORTEST_QUOTE = 8  # characters without spaces; anything shorter is found in nearly every source


class Bit(StrEnum):
    """Where one hit stands."""

    LISTED = "listed"  # found, but not relevant enough to be owed a reading
    UNREAD = "unread"
    OPENED = "opened"  # the body was sent, and the reader has yet to show that it was read
    READ = "read"
    EXCLUDED = "excluded"
    RELEASED = "released"


class Call(Struct, frozen=True):
    """The tool call that produced an entry: its place in the trace, and the query that found the hit."""

    step: int
    tool: str
    query: str


class Entry(Struct, frozen=True, dict=True):
    id: str
    source: Source
    sha256: str
    call: Call
    state: Bit
    delivered: tuple[int, ...]  # the passages that the reader was sent

    @property
    def active(self) -> bool:
        return self.state is Bit.READ and bool(self.citable)

    @cached_property
    def citable(self) -> tuple[Passage, ...]:
        """The passages that reached the reader and still stand."""
        if self.source.caveat:
            return ()
        sent = (self.source.passages[index] for index in self.delivered)
        return tuple(passage for passage in sent if not passage.caveat)

    def passage_with(self, quote: str) -> Passage | None:
        """The citable passage that holds `quote` word for word; the shortest, where a lead-in is shared."""
        return _holder(quote, self.citable)

    def bar_on(self, quote: str) -> str | None:
        """The caveat of the passage that `quote` was taken from."""
        barred = _holder(quote, [passage for passage in self.source.passages if passage.caveat])
        return barred.caveat if barred else None


def _holder(quote: str, passages: Iterable[Passage]) -> Passage | None:
    wanted = squeeze(quote)
    holding = [
        passage
        for passage in passages
        if wanted in (words := squeeze(passage.text)) and len(wanted) >= min(SHORTEST_QUOTE, len(words)) > 0
    ]
    return min(holding, key=lambda passage: len(passage.text), default=None)


class Claim(Struct, frozen=True):
    """One sentence of a draft. It names entries and never spells a citation: code renders those."""

    text: str
    evidence: tuple[str, ...]
    quote: str


class Cited(Struct, frozen=True):
    """An entry as one claim cites it, narrowed to the quoted passage if this entry holds it."""

    entry: Entry
    passage: Passage | None

    @property
    def ref(self) -> str:
        return (self.passage and self.passage.ref) or self.entry.source.ref

    @property
    def citation(self) -> str:
        narrowed = self.passage and (self.passage.citation or self.passage.ref)
        return narrowed or self.entry.source.citation or self.entry.source.ref


class Ledger(Struct, frozen=True):
    """Only the gate adds entries, and only on a read."""

    entries: tuple[Entry, ...] = ()

    @property
    def active(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.active)

    def get(self, entry_id: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.id == entry_id), None)

    def of_source(self, source_id: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.source.id == source_id), None)

    def cited(self, claim: Claim) -> tuple[Cited, ...]:
        """The active entries that a claim names. Any other id renders nothing."""
        named = (self.get(entry_id) for entry_id in dict.fromkeys(claim.evidence))
        return tuple(Cited(entry, entry.passage_with(claim.quote)) for entry in named if entry and entry.active)
