import pytest

from tests.substrate.office import WordChecker
from wonjang.substrate.desk import Desk


@pytest.fixture
def checker():
    return WordChecker()


@pytest.fixture
def desk(home, database_url, checker):
    desk = Desk(home, database_url, checker)
    yield desk
    desk.close()
