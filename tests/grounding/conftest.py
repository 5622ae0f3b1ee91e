from datetime import date

import pytest

from wonjang.checking.checker import Checker
from wonjang.checking.support_weights import load_score, load_vocabulary
from wonjang.corpus.search.searcher import Searcher
from wonjang.grounding.atoms import AtomicClaim
from wonjang.grounding.grounds import Grounds
from wonjang.grounding.weighing import Weigher


@pytest.fixture(scope="session")
def weigher():
    return Weigher(load_vocabulary(), load_score("support"))


@pytest.fixture(scope="session")
def weigh(weigher):
    """A statement against passages of invented law."""

    def weigh(statement, *passages):
        grounds = Grounds(tuple(AtomicClaim((passage,)) for passage in passages))
        return weigher.weigh(weigher.align(statement, grounds))

    return weigh


@pytest.fixture(scope="session")
def check(sample_corpus):
    searcher = Searcher(sample_corpus)
    plain = Checker(sample_corpus, lambda: searcher)

    def check(text, as_of=date(2024, 6, 1), judges=()):
        checker = Checker(sample_corpus, lambda: searcher, judges) if judges else plain
        return checker.check(text, as_of).citations

    return check
