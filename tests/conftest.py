import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the settings, corpus or state of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("WONJANG_") and not name.startswith("WONJANG_TEST_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("WONJANG_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("real law is read from ../shared, which is absent")
    return SHARED


@pytest.fixture(scope="session")
def sample_corpus():
    from wonjang.corpus.sample import open_sample

    return open_sample()
