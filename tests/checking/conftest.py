import pytest

from tests.checking.shelf import TEXTS
from wonjang import Wonjang
from wonjang.corpus import sample


@pytest.fixture(scope="session")
def office(tmp_path_factory):
    folder = tmp_path_factory.mktemp("invented")
    for index, text in enumerate(TEXTS):
        (folder / f"{index}.md").write_text(text, "utf-8")
    office = Wonjang(tmp_path_factory.mktemp("home"))
    office.library.add(sample.TEXTS, folder)
    return office


@pytest.fixture(scope="session")
def check(office):
    """Existence and fields only, on the corpus's own date unless another is given."""
    return lambda text, as_of=None: office.check(text, as_of=as_of or office.corpus.date, support=False)


@pytest.fixture(scope="session")
def outcome(check):
    """The status of a text's one citation, then the code of each finding."""

    def outcome(text, as_of=None):
        (citation,) = check(text, as_of).citations
        return " ".join((citation.status, *(finding.code for finding in citation.findings)))

    return outcome
