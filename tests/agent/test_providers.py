"""Each provider's wire format, against a server on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wonjang.agent.capabilities import GATED_TOOLS
from wonjang.agent.models.choice import choose_model
from wonjang.agent.models.interface import Failure, Reply, Request, Trouble
from wonjang.agent.models.schemas import one_of, record, several, text
from wonjang.agent.research import step_schema
from wonjang.errors import SetupError
from wonjang.evidence.gate import Gate
from wonjang.evidence.sources import Hit

SCHEMA = record(evidence=several(one_of(["E1", "E2"]), 3, least=1), text=text(300))
REQUEST = Request("draft", "지시문", {"question": "질문입니다"}, SCHEMA, 500, 20)
OUTPUT = '{"evidence":["E1"],"text":"답"}'


def openai_reply(refused=False):
    message = {"role": "assistant", "content": None if refused else OUTPUT, "refusal": "no" if refused else None}
    return {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [{"index": 0, "finish_reason": "stop", "message": message}],
        "usage": {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18},
    }


def anthropic_reply(refused=False):
    return {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": [] if refused else [{"type": "text", "text": OUTPUT}],
        "stop_reason": "refusal" if refused else "end_turn",
        "usage": {"input_tokens": 11, "output_tokens": 7},
    }


def gemini_reply(refused=False):
    answered = {"content": {"role": "model", "parts": [{"text": OUTPUT}]}, "finishReason": "STOP"}
    return {
        "candidates": [{"finishReason": "SAFETY"} if refused else answered],
        "usageMetadata": {"promptTokenCount": 11, "candidatesTokenCount": 7, "totalTokenCount": 18},
        "modelVersion": "m",
    }


# The model, its reply, its path, the header with its key, and where the schema travels.
WIRES = {
    "openai:gpt-4o": (openai_reply, "/chat/completions", "authorization", "response_format"),
    "llama:local": (openai_reply, "/chat/completions", "authorization", "response_format"),
    "anthropic:claude-sonnet-5-6": (anthropic_reply, "/v1/messages", "authorization", "output_config"),
    "gemini:gemini-3.8-flash": (gemini_reply, ":generateContent", "x-goog-api-key", "generationConfig"),
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.seen.append((self.path, self.headers, body))
        if self.server.reply is None:
            self.server.done.wait()
            return
        status, reply = self.server.reply
        data = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("content-type", "text/html" if data.startswith(b"<") else "application/json")
        self.send_header("content-length", str(len(data)))
        self.send_header("retry-after-ms", "1")
        self.send_header("retry-after", "0")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.reply, server.done = [], None, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.done.set()
        server.shutdown()


@pytest.mark.parametrize("name", WIRES)
def test_a_request_carries_the_schema_and_keeps_data_apart_from_instructions(server, name):
    reply, path, key_header, schema_field = WIRES[name]
    server.reply = 200, reply()
    assert choose_model(name, server.url, "secret").complete(REQUEST) == Reply(OUTPUT, 11, 7)
    [(called, headers, body)] = server.seen
    assert path in called
    assert headers[key_header].endswith("secret")
    assert '"enum": ["E1", "E2"]' in json.dumps(body[schema_field])
    user_turn = json.dumps((body.get("messages") or body["contents"])[-1], ensure_ascii=False)
    assert "질문입니다" in user_turn
    assert "지시문" not in user_turn
    assert "지시문" in json.dumps(body, ensure_ascii=False)


@pytest.mark.parametrize("name", WIRES)
def test_a_choice_of_tools_survives_each_providers_rewriting_of_the_schema(server, name):
    gate, _ = Gate().search("질문", [Hit("law:1:4", "제목")])
    server.reply = 200, WIRES[name][0]()
    request = Request("research", "지시문", {}, step_schema(gate, GATED_TOOLS), 500, 20)
    choose_model(name, server.url, "secret").complete(request)
    sent = json.dumps(server.seen[0][2][WIRES[name][3]])
    assert '"anyOf"' in sent
    assert all(f'"enum": ["{word}"]' in sent for word in ("read", "finalize", "law:1:4"))
    assert "attest" not in sent


@pytest.mark.parametrize("name", WIRES)
def test_a_refusal_is_named(server, name):
    server.reply = 200, WIRES[name][0](refused=True)
    assert choose_model(name, server.url, "secret").complete(REQUEST) == Failure(Trouble.REFUSAL)


@pytest.mark.parametrize("name", WIRES)
@pytest.mark.parametrize(
    ("status", "trouble"),
    [(429, Trouble.RATE_LIMIT), (401, Trouble.AUTHENTICATION), (404, Trouble.REJECTED)],
)
def test_an_error_status_is_named_after_at_most_one_retry(server, name, status, trouble):
    server.reply = status, {"error": {"code": status, "message": "질문입니다", "type": "error"}}
    assert choose_model(name, server.url, "secret").complete(REQUEST) == Failure(trouble, status)
    assert len(server.seen) <= 2


def test_a_broken_server_is_named(server):
    server.reply = 500, {}
    assert choose_model("llama:local", server.url).complete(REQUEST) == Failure(Trouble.UNREACHABLE, 500)


@pytest.mark.parametrize("name", WIRES)
def test_a_silent_server_times_out(server, name):
    request = Request("draft", "지시문", {}, SCHEMA, 500, 0.2)
    assert choose_model(name, server.url, "secret").complete(request) == Failure(Trouble.TIMEOUT)


@pytest.mark.parametrize("name", WIRES)
@pytest.mark.parametrize("body", [b"<html>login</html>", b"{", b"{}", b"[]"])
def test_a_reply_that_is_not_the_providers_gives_no_output(server, name, body):
    server.reply = 200, body
    outcome = choose_model(name, server.url, "secret").complete(REQUEST)
    assert isinstance(outcome, Failure) or not outcome.text


def test_a_self_hosted_server_never_gets_the_openai_key(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-private")
    server.reply = 200, openai_reply()
    choose_model("vllm:local", server.url).complete(REQUEST)
    assert "sk-private" not in str(server.seen[0][1])


@pytest.mark.parametrize("name", ["openai:gpt-4o", "anthropic:claude-sonnet-5-6", "gemini:gemini-3.8-flash"])
def test_a_missing_key_is_a_setup_error_and_nothing_is_sent(server, monkeypatch, name):
    for variable in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY", "GOOGLE_API_KEY"):
        monkeypatch.delenv(variable, raising=False)
    server.reply = 401, {}
    with pytest.raises(SetupError, match="API_KEY"):
        choose_model(name, server.url).complete(REQUEST)
    assert not server.seen


@pytest.mark.parametrize(
    ("name", "url", "remote"),
    [
        ("ollama:qwen3", None, False),
        ("llama:any", "http://localhost:9/v1", False),
        ("ollama:gpt-oss:120b-cloud", None, True),
        ("vllm:any", "https://models.example/v1", True),
        ("openai:gpt-4o", "http://127.0.0.1:9/v1", True),
    ],
)
def test_only_a_model_on_this_machine_counts_as_local(name, url, remote):
    assert choose_model(name, url).remote is remote


@pytest.mark.parametrize(
    ("name", "url"), [("gpt-4o", None), ("nobody:x", None), ("llama:", None), ("llama:x", "host:80")]
)
def test_a_bad_name_or_address_says_how_to_write_it(name, url):
    with pytest.raises(SetupError, match="꼴"):
        choose_model(name, url)
