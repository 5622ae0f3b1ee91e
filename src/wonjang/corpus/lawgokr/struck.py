"""Strike-downs that are known from 법제처's notes, whether or not the decision is held."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wonjang.corpus.citing.strikes import find_struck
from wonjang.corpus.graph import Ruling, StrikeDown, Struck
from wonjang.corpus.lawgokr.notes import read_note
from wonjang.law.refs import WHOLE, Numbered
from wonjang.law.statutes import Law

if TYPE_CHECKING:
    from wonjang.corpus.store import Corpus


def noted_strikes(corpus: "Corpus", law: Law, number: Numbered, known: Sequence[StrikeDown]) -> Iterator[StrikeDown]:
    """Those that are not among the `known`. An order that cannot be read still warns of the article."""
    cases = {case for down in known for case in down.by.numbers}
    for note in map(read_note, corpus.ruling_notes(law, number)):
        if cases.isdisjoint(note.by.numbers):
            ruling = next((each for each in Ruling if each.value == note.ruling), Ruling.VOID)
            read = [each for each in find_struck(note.by, corpus.names) if each.article == number and not each.addendum]
            for struck in read or [Struck(law.name, number, WHOLE, note.order, None, ruling, note.order)]:
                yield StrikeDown(note.by, struck)
