import tarfile
from functools import partial

import pytest

from tests.corpus.service import KEY, Service
from wonjang.corpus.lawgokr import client


@pytest.fixture
def service(home, monkeypatch):
    """The only way that a test gets a key, and so the only address that it can call. Waits are noted, not waited."""
    service = Service()
    service.waits = []
    monkeypatch.setenv("WONJANG_LAW_URL", service.url)
    monkeypatch.setenv("WONJANG_LAW_KEY", KEY)
    monkeypatch.setenv("WONJANG_LAW_INTERVAL", "0")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(client, "Client", partial(client.Client, sleep=service.waits.append))
    yield service
    service.close()


@pytest.fixture(scope="session")
def replies(shared):
    """The service's real replies, by their path under api/."""
    with tarfile.open(shared / "data" / "api-replies.tar.xz") as archive:
        return {each.name.partition("api/")[2]: archive.extractfile(each).read() for each in archive if each.isfile()}
