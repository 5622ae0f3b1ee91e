"""A real server on a loopback port, and the invented office that uses it."""

import io
import json
import socket
import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import docx
import httpx2
import uvicorn

from wonjang.policy.people import ROLES, Person
from wonjang.server.serving import configure
from wonjang.server.site import Site
from wonjang.service.office import Wonjang

AS_OF = "2024-01-02"
OWNER = Person("가상 대표", ROLES)
QUESTION = "임대인이 보증금을 언제까지 반환해야 하나요?"
SOUND = "증액청구는 계약을 맺거나 차임을 올린 날부터 1년 이내에는 하지 못한다(가상주택임대차법 제5조 제2항)."
WRONG = "임대인은 임대차가 끝난 날부터 60일 이내에 임차인에게 보증금을 반환하여야 한다(가상주택임대차법 제4조 제1항)."
BRIEF = f"가상의 준비서면\n\n{SOUND}\n{WRONG}\n대법원 2021. 3. 25. 선고 2020다299991 판결 참조."


class Running:
    def __init__(self, url, office, stack):
        self.url, self.office, self._stack = url, office, stack

    def token(self, name, *roles):
        return self.office.desk.tokens.create(OWNER, name, roles)[1]

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx2.Client(base_url=self.url, headers=headers, timeout=120, trust_env=False, verify=False)
        return self._stack.enter_context(client)

    def as_(self, name, *roles):
        return self.client(self.token(name, *roles))


@contextmanager
def running(home, *, sample=True, ready=True, **options):
    with socket.create_server(("127.0.0.1", 0)) as listener, ExitStack() as stack:
        port = listener.getsockname()[1]
        server = uvicorn.Server(configure(Site(home=home, sample=sample, port=port, **options)))
        office = Wonjang(home, sample=sample)
        stack.callback(office.desk.close)
        if sample:
            assert office.corpus.sample  # imported here, and not by two threads at once
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        site = Running(f"http://127.0.0.1:{port}", office, stack)
        probe = site.client()
        until(lambda: probe.get("/readyz" if ready else "/healthz").is_success)
        yield site


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found


def ask(client, question=QUESTION, **fields):
    return client.post("/api/ask", json={"question": question, "as_of": AS_OF, **fields}).raise_for_status().json()


def events(response):
    """The (name, data) pairs of a stream, as they arrive."""
    for line in response.iter_lines():
        if line.startswith("event: "):
            name = line.removeprefix("event: ")
        elif line.startswith("data: "):
            yield name, json.loads(line.removeprefix("data: "))


def word_file(text):
    document, stream = docx.Document(), io.BytesIO()
    for line in text.splitlines():
        document.add_paragraph(line)
    document.save(stream)
    return stream.getvalue()


@contextmanager
def stalled_model(home):
    """Sets up a model that takes each call and fails it only once `release` is set."""
    calls, release = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            calls.append(self.rfile.read(int(self.headers["Content-Length"])))
            release.wait(120)
            self.send_error(400)

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 128

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home.mkdir(parents=True, exist_ok=True)
        url = f"http://127.0.0.1:{server.server_port}/v1"
        (home / "settings.toml").write_text(f'model = "llama:stalled"\nmodel_url = "{url}"\n')
        try:
            yield calls, release
        finally:
            release.set()
            server.shutdown()
