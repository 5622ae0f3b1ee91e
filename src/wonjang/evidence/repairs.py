"""The closed set of repairs.

A repair holds only positions in the ledger and never any text of its own, so it cannot bring in anything unsourced.
"""

from typing import assert_never

from msgspec import Struct

from wonjang.errors import InputError
from wonjang.evidence.ledger import Claim, Ledger
from wonjang.evidence.sources import Passage

Span = tuple[int, int]


class Place(Struct, frozen=True):
    """One citable passage of one active entry."""

    entry: str
    passage: int


class Rebind(Struct, frozen=True, tag="rebind", tag_field="kind"):
    """Keeps the sentence and cites the passage that supports it."""

    to: Place


class Correct(Struct, frozen=True, tag="correct", tag_field="kind"):
    """Overwrites `wrong` in the sentence with `right` from the passage."""

    to: Place
    wrong: Span
    right: Span


class Requote(Struct, frozen=True, tag="requote", tag_field="kind"):
    """Replaces the sentence with the passage's own words."""

    to: Place


class Drop(Struct, frozen=True, tag="drop", tag_field="kind"):
    """Removes the sentence together with its citation."""


Repair = Rebind | Correct | Requote | Drop


def apply_repair(repair: Repair, claim: Claim, ledger: Ledger) -> Claim | None:
    if isinstance(repair, Drop):
        return None
    quote = _passage_at(repair.to, ledger).text
    match repair:
        case Rebind():
            text = claim.text
        case Correct(wrong=wrong, right=right):
            if not (is_whole(claim.text, wrong) and is_whole(quote, right)):
                raise InputError("숫자나 낱말의 일부만 옮기는 수정은 할 수 없습니다.")
            text = claim.text[: wrong[0]] + quote[right[0] : right[1]] + claim.text[wrong[1] :]
        case Requote():
            text = quote
        case _:
            assert_never(repair)
    return Claim(text, (repair.to.entry,), quote)


def is_whole(text: str, span: Span) -> bool:
    """Whether the span starts a word and cuts no figure. Copying the 3년 of 13년 would invent a period.

    It may end inside a word, because Korean attaches particles there.
    """
    start, end = span
    if not 0 <= start < end <= len(text):
        return False
    before, after = text[:start], text[end:]
    joins_before = before[-1:].isalnum() or (
        before[-1:] in (".", ",") and before[-2:-1].isdigit() and text[start].isdigit()
    )
    joins_after = after[:1].isdigit() or (after[:1] in (".", ",") and after[1:2].isdigit() and text[end - 1].isdigit())
    return not joins_before and not joins_after


def _passage_at(place: Place, ledger: Ledger) -> Passage:
    entry = ledger.get(place.entry)
    if entry is None or not entry.active or not 0 <= place.passage < len(entry.citable):
        raise InputError(f"원장의 유효한 근거가 아니어서 수정에 쓸 수 없습니다: {place.entry}")
    return entry.citable[place.passage]
