import pytest

from tests.server.running import running


@pytest.fixture(scope="module")
def module_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def site(module_home):
    with running(module_home) as site:
        yield site


@pytest.fixture(scope="module")
def lawyer(site):
    return site.as_("가상 변호사", "asker", "reviewer")
