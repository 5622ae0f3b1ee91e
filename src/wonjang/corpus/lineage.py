"""Puts the versions of a law in the order in which their texts build on each other.

That is nearly always the order of promulgation. But while a rewrite waits to start, the old text can still be amended,
and that later version prints the old text. Taken in order of promulgation, it would seem to undo the rewrite.
"""

from collections.abc import Iterable

from msgspec import Struct

from wonjang.law.statutes import Version

Texts = dict[int, int]  # the id of the text under each article's key
_FURTHEST_BACK = 12


class Printing(Struct, frozen=True):
    version: Version
    texts: Texts


def in_order(version: Version) -> tuple[object, ...]:
    return version.promulgated, len(version.act_number), version.act_number, len(version.serial), version.serial


def trace_lineage(printings: Iterable[Printing]) -> list[Printing]:
    """A version that another was put in front of is given that one's changes, where it made none of its own."""
    lineage: list[Printing] = []
    written_on: dict[str, Texts] = {}
    for printing in sorted(printings, key=lambda each: in_order(each.version)):
        at = _place_of(printing, lineage)
        written_on[printing.version.serial] = lineage[at - 1].texts if at else {}
        lineage.insert(at, printing)
    for at in range(1, len(lineage)):
        version, texts = lineage[at].version, lineage[at].texts
        base, before = written_on[version.serial], lineage[at - 1].texts
        if base is not before and not version.repeals:
            own = {key: text for key, text in texts.items() if base.get(key) != text}
            kept = {key: text for key, text in before.items() if key in texts or key not in base}
            lineage[at] = Printing(version, kept | own)
    return lineage


def _place_of(printing: Printing, lineage: list[Printing]) -> int:
    """Before a version that has yet to start, if it is more like the text that preceded that version."""
    day, end = printing.version.promulgated, len(lineage)
    waiting = [
        at
        for at in range(end - 1, max(0, end - _FURTHEST_BACK), -1)
        if lineage[at].version.effective > day or lineage[at].version.promulgated == day
    ]
    if not waiting or printing.version.repeals:
        return end
    return min((end, *waiting), key=lambda at: len(lineage[at - 1].texts.items() ^ printing.texts.items()))
