import os
import secrets
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from wonjang.cli.main import main
from wonjang.corpus.sample import open_sample

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def _no_settings():
    """No test, and no fixture that tests share, sees the settings of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("WONJANG_") and not name.startswith("WONJANG_TEST_"):
                patch.delenv(name)
        yield


@pytest.fixture(scope="session", autouse=True)
def _no_waiting_for_the_disk():
    """Only a power cut could tell, and each import would wait for some seventy files."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: None)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("WONJANG_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def cli(capsys):
    """Runs a command in this process. Gives its exit code, its output and its errors."""

    def cli(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return ended.value.code, *capsys.readouterr()

    return cli


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Runs a test on each database: None for SQLite in the home folder, then an empty schema of PostgreSQL."""
    if request.param == "sqlite":
        yield None
        return
    if not (url := os.environ.get("WONJANG_TEST_DATABASE_URL")):
        pytest.skip("WONJANG_TEST_DATABASE_URL is not set; .ci/run starts a PostgreSQL and sets it")
    psycopg = pytest.importorskip("psycopg", reason="needs the postgres extra")
    schema = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{schema}"
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("real law is read from ../shared, which is absent")
    return SHARED


@pytest.fixture(scope="session")
def sample_corpus():
    return open_sample()
