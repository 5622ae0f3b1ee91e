"""The protocol through which a model gives its opinion on what the rules leave open."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct


class Opinion(Struct, frozen=True):
    """`support` runs from 0 to 1. `quote` is the passage relied on; unless it is verbatim, the opinion is ignored."""

    support: float
    quote: str = ""


class Judge(Protocol):
    """Asked only when no rule objects and support is not yet established. It can clear a claim and never fault one."""

    @property
    def name(self) -> str:
        """Shown with each claim that this judge clears."""

    def weigh(self, statement: str, passages: Sequence[str]) -> Opinion:
        """Whether the passages, closest first, support the whole statement. Raises ModelError if it cannot tell."""
