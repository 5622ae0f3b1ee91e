import os

import pytest

from tests.server.running import running


@pytest.fixture(scope="module")
def module_home(tmp_path_factory):
    """A module's server starts before any test has cleared the environment."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("WONJANG_") and "_TEST_" not in name]:
            patch.delenv(name)
        yield tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def site(module_home):
    with running(module_home) as site:
        yield site


@pytest.fixture(scope="module")
def lawyer(site):
    return site.as_("가상 변호사", "asker", "reviewer")
