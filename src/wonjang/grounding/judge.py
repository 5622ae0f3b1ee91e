"""The protocol through which a model gives its opinion on what the rules leave open."""

from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct


class Opinion(Struct, frozen=True):
    """`support` runs from 0 to 1, and 0.5 is no opinion. `quote` is what it rests on; unless verbatim, it is ignored."""

    support: float
    quote: str = ""


class Judge(Protocol):
    """Asked only when no rule objects and the score is not sure. It moves the score, and can never fault a claim."""

    @property
    def name(self) -> str:
        """Shown with each claim that this judge clears."""

    def weigh(self, statement: str, passages: Sequence[str]) -> Opinion:
        """Whether the passages, closest first, support the whole statement. Raises ModelError if it cannot tell."""
