import pytest

from wonjang import Wonjang


@pytest.fixture
def open_office(home, monkeypatch):
    """Opens an office on the sample corpus, with settings as keywords."""
    opened = []

    def open_office(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"WONJANG_{name.upper()}", str(value))
        opened.append(Wonjang(home, sample=True))
        return opened[-1]

    yield open_office
    for office in opened:
        office.desk.close()


@pytest.fixture
def office(open_office):
    return open_office()
