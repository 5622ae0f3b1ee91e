"""Several servers, a changing corpus, slow work, traces and the command itself."""

import re
import shutil
import signal
import sqlite3
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx2
import pytest

from tests.server.running import AS_OF, BRIEF, QUESTION, ask, events, running, stalled_model, until
from wonjang.corpus.sample import TEXTS
from wonjang.server import app
from wonjang.service.office import Wonjang

CITED = {"text": "가상주택임대차법 제3조의2", "as_of": AS_OF}


def test_another_server_continues_a_run_and_a_session(home, database_url, monkeypatch):
    if database_url:
        monkeypatch.setenv("WONJANG_DATABASE_URL", database_url)
    with running(home) as second:
        token = second.token("가상 개발자", "asker")
        with running(home) as first:
            client = first.client(token)
            proof = {"X-CSRF-Token": client.post("/api/session").json()["proof"]}
            started = client.post("/api/runs", json={"question": QUESTION, "as_of": AS_OF}).json()
            path, wanted = f"/api/runs/{started['run']}", "law:sample-1:4"
            body = client.post(f"{path}/moves", json={"tool": "read", "id": wanted}).json()
        quote = body["passages"][0]["text"]
        draft = {"claims": [{"text": quote, "evidence": [wanted], "quote": quote}]}
        browser = second.client()
        browser.cookies, browser.headers = client.cookies, proof

        assert browser.post(f"{path}/finalize", json=draft).json()["objection"]["kind"] == "mandate"
        moves = [
            {"tool": "exclude", "id": id, "reason": "반환 기한과 관계없다"} for id in started["owed"] if id != wanted
        ]
        for move in [{"tool": "attest", "id": wanted, "requirement": quote, "quote": quote}, *moves]:
            assert browser.post(f"{path}/moves", json=move).json()["kind"] == "settled"
        answer, again = (browser.post(f"{path}/finalize", json=draft).json()["answer"] for _ in range(2))
        assert answer["claims"][0]["refs"] == ["가상주택임대차법 제4조 제1항"]
        assert again["decision_id"] == answer["decision_id"]


def test_a_corpus_is_imported_and_updated_while_serving(home, monkeypatch):
    monkeypatch.setattr(app, "REFRESH_SECONDS", 0.05)
    library = Wonjang(home).library
    with running(home, sample=False, ready=False) as site:
        client = site.as_("가상 변호사", "asker")

        def statuses():
            typed = client.post("/api/check", json=CITED).raise_for_status()
            sent = client.post("/api/files/check", files={"file": CITED["text"].encode()}, data={"as_of": AS_OF})
            return {reply.raise_for_status().json()["citations"][0]["status"] for reply in (typed, sent)}

        assert client.get("/readyz").json() == {"corpus": False, "state": True}
        assert client.post("/api/check", json=CITED).json()["code"] == "no_corpus"
        library.add(TEXTS / "lease-act-2015.md")
        until(lambda: client.get("/readyz").is_success)
        assert "verified" not in statuses()
        (old,) = library.folder.glob("generation-*")
        with ThreadPoolExecutor() as pool:
            importing = pool.submit(library.add, TEXTS)
            until(lambda: statuses() == {"verified"})
            importing.result()
        assert ask(client)["claims"]
        until(lambda: library.add(TEXTS) and not old.exists())


def test_calls_to_a_stalled_model_hold_up_no_other_request(home):
    stalled = 45  # more than the 40 threads that Starlette has by default
    with stalled_model(home) as (calls, release), running(home) as site, ThreadPoolExecutor(stalled) as pool:
        client = site.as_("가상 변호사", "asker")
        try:
            waiting = [pool.submit(ask, client) for _ in range(stalled)]
            until(lambda: len(calls) == stalled)
            assert client.post("/api/check", json={"text": BRIEF}).json()["verdict"] == "fail"
            assert ask(client, quote_only=True)["claims"]
            stream = {"Accept": "text/event-stream"}
            with client.stream("POST", "/api/ask", json={"question": QUESTION}, headers=stream) as reply:
                assert next(events(reply))[0] == "progress"
            assert not any(each.done() for each in waiting)
        finally:
            release.set()
        assert {each.result()["route"] for each in waiting} == {"human_required"}
        # The one whose caller left is filed too.
        until(lambda: len(client.get("/api/proposals?limit=100").json()["proposals"]) == stalled + 2)


def test_a_lost_database_is_a_503_that_names_no_file(home):
    with running(home) as site:
        client = site.as_("가상 변호사", "asker")
        with closing(sqlite3.connect(home / "state" / "state.db")) as database:
            database.executescript("DROP TABLE tokens; DROP TABLE head")
        assert [client.get(path).status_code for path in ("/healthz", "/readyz", "/api/me")] == [200, 503, 503]
        assert "tokens" not in client.get("/api/me").text


def test_traces_hold_the_route_and_the_decision_and_nobodys_words(home, monkeypatch):
    from opentelemetry import trace
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    provider, exporter, secret = TracerProvider(), InMemorySpanExporter(), "SECRETWORD"
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(trace, "_TRACER_PROVIDER", provider)
    with stalled_model(home) as (calls, release), running(home) as site:
        release.set()
        token = site.token("가상 변호사", "asker")
        client = site.client(token)
        answer = ask(client, f"{secret} {QUESTION}", matter=secret, files=[{"name": secret, "text": secret}])
        client.post("/api/search", json={"query": secret, "as_of": secret})
        client.post("/api/files/check", files={"file": (secret, b"")})
        for arguments in ({"text": secret}, {"text": secret, "as_of": secret}, {"text": [secret]}):
            call = {"name": "check", "arguments": arguments}
            message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
            client.post("/mcp", json=message, headers={"Accept": "application/json, text/event-stream"})
    traced = "".join(span.to_json() for span in exporter.get_finished_spans())

    assert secret.encode() in calls[0]
    assert all(words in traced for words in ("POST /api/ask", "/mcp", answer["decision_id"]))
    assert secret not in traced
    assert token not in traced


@contextmanager
def command(*arguments, lines):
    """Gives the first lines that it prints. It must stop when it is told to."""
    with subprocess.Popen([sys.executable, "-m", "wonjang", *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            yield "".join(process.stderr.readline() for _ in range(lines))
        finally:
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]


def test_the_first_start_prints_a_link_that_works_over_tls_and_the_next_prints_none(tmp_path):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl to make a certificate")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    options = {"verify": ssl.create_default_context(cafile=certificate), "timeout": 60, "trust_env": False}

    with command("serve", "--sample", "--port", "0", "--tls-cert", certificate, "--tls-key", key, lines=4) as said:
        url, token = re.search(r"(https://127\.0\.0\.1:\d+)/#token=(\w+)", said).groups()
        with httpx2.Client(base_url=url, headers={"Authorization": f"Bearer {token}"}, **options) as client:
            assert "Secure" in client.post("/api/session", headers={"Origin": url}).headers["set-cookie"]
            assert client.post("/api/files/check", files={"file": BRIEF.encode()}).json()["verdict"] == "fail"
        second = [sys.executable, "-m", "wonjang", "serve", "--port", url.rpartition(":")[2]]
        taken = subprocess.run(second, capture_output=True, text=True, timeout=60)
        assert (taken.returncode, "--port" in taken.stderr) == (2, True)
    with command("serve", "--sample", "--port", "0", lines=3) as said:
        assert "--link" in said
        assert "token=" not in said
        assert httpx2.get(re.search(r"http://\S+", said)[0], **options).status_code == 200


def test_with_only_mcp_there_is_no_page_and_no_api(home):
    with running(home, only_mcp=True) as site:
        client = site.as_("가상 개발자", "asker")
        listing = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
        tools = client.post("/mcp", json=listing, headers={"Accept": "application/json, text/event-stream"})
        assert tools.json()["result"]["tools"]
        assert [client.get(path).status_code for path in ("/", "/api/me", "/openapi.json")] == [404] * 3
