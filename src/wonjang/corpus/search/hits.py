"""What a search returns."""

from typing import Literal

from msgspec import Struct

from wonjang.law.refs import Ref

Kind = Literal["statute", "decision"]

CITED = 1.0  # the score of a source that the query itself cites
RELEVANT = 0.3
"""The score from which a hit is worth reading, whatever the query and the corpus."""


class SearchHit(Struct, frozen=True):
    """`score` is 0..1 and comparable across queries. A source that the query cites scores 1."""

    ref: Ref
    title: str
    score: float
    warning: str | None = None  # overruled or struck down, in Korean
    source_id: str = ""  # Law.id or Decision.id: names and numbers are reused, ids are not
