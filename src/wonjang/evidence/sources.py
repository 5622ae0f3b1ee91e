"""What a retriever hands to the gate: hits, which have no body, and sources, which do."""

from msgspec import Struct


class Hit(Struct, frozen=True, omit_defaults=True):
    """One row of a result list. Without a score, its rank decides whether it must be read."""

    id: str
    title: str
    score: float | None = None
    note: str = ""  # anything else that the list shows, such as a warning


class Passage(Struct, frozen=True, omit_defaults=True):
    """One atomic claim of a source, in its own words, with its conditions and exceptions.

    `ref` and `citation` narrow those of the source to this passage; `caveat` bars just this passage.
    """

    text: str
    ref: str = ""
    citation: str = ""
    caveat: str | None = None


class Source(Struct, frozen=True, omit_defaults=True):
    """A body as it was read. One with a `caveat` stays on record but cannot support a claim."""

    id: str
    ref: str  # the one spelling of this source
    title: str
    text: str
    passages: tuple[Passage, ...]
    citation: str = ""  # as an answer prints it, where that is fuller than the ref
    identity: dict[str, str] = {}  # the ref, field by field
    version: str = ""
    url: str = ""
    caveat: str | None = None  # why it no longer stands: not in force, overruled, struck down
