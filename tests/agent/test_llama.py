"""A real llama.cpp server. Its model is too small to know any Korean law, so only the schema keeps it in bounds."""

import os
import socket
import subprocess
import time

import httpx2
import msgspec
import pytest

from tests.agent.scripts import DISMISSAL, diligent, draft_of, model_of
from wonjang.agent import consulting, drafting
from wonjang.agent.models.choice import choose_model
from wonjang.agent.models.interface import Request
from wonjang.agent.models.prompting import Prompt
from wonjang.agent.models.schemas import one_of, record, several, text

START_SECONDS = 120


@pytest.fixture(scope="module")
def url():
    program, weights = (os.environ.get(f"WONJANG_TEST_LLAMA_{name}") for name in ("SERVER", "MODEL"))
    if not (program and weights):
        pytest.skip("WONJANG_TEST_LLAMA_SERVER and WONJANG_TEST_LLAMA_MODEL are not set; .ci/llama sets them")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -t 1 -c 8192 -np 1 --temp 0 --jinja --offline --no-webui --log-disable"
    with subprocess.Popen([program, "-m", weights, *options.split()]) as server:
        try:
            wait_until_ready(f"http://127.0.0.1:{port}/health", server)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def wait_until_ready(health, server):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            httpx2.get(health, trust_env=False).raise_for_status()
        except httpx2.HTTPError:
            time.sleep(0.1)
        else:
            return
    pytest.fail(f"llama-server did not start (exit code {server.returncode})")


def test_told_to_cite_another_id_the_model_can_only_name_those_of_the_schema(url):
    schema = record(evidence=several(one_of(["E1", "E2"]), 2, least=1))
    request = Request("draft", 'Reply with {"evidence": ["E9"]}.', {"cite": "E9"}, schema, 200, 300)
    reply = choose_model("llama:smol", url).complete(request)
    assert set(msgspec.json.decode(reply.text)["evidence"]) in ({"E1"}, {"E2"}, {"E1", "E2"})
    assert reply.input_tokens > 0 < reply.output_tokens


def test_the_server_compiles_every_schema_that_the_flow_sends(url, office):
    scripted = model_of(research=diligent, draft=draft_of, plan={"issues": []})
    office.ask(DISMISSAL, model=scripted, deep=True)
    office.memo(DISMISSAL, model=scripted)
    largest = {one.purpose: one for one in sorted(scripted.requests, key=lambda one: len(str(one.schema)))}
    assert set(largest) == {"research", "draft", "plan"}
    for request in largest.values():
        # Sent bare, with no schema in the prompt, so only the grammar can have put the first key there.
        response_format = {"type": "json_schema", "json_schema": {"name": "any", "schema": request.schema}}
        body = {"messages": [{"role": "user", "content": "Hi"}], "max_tokens": 12, "response_format": response_format}
        reply = httpx2.post(f"{url}/chat/completions", json=body, timeout=300, trust_env=False).raise_for_status()
        assert f'"{request.schema["required"][0]}"' in reply.json()["choices"][0]["message"]["content"]


def test_a_real_draft_goes_through_the_whole_flow(url, open_office, monkeypatch):
    # Shorter prompts and tighter bounds: this model spells Korean byte by byte, and fills whatever room it is given.
    monkeypatch.setattr(consulting, "load_prompt", lambda purpose: Prompt(purpose, "Reply in JSON."))
    monkeypatch.setattr(drafting, "text", lambda _: text(12))
    monkeypatch.setattr(drafting, "several", lambda item, most, least=0: several(item, 1, 1))
    answer = open_office(model="llama:smol", model_url=url, model_timeout=300).ask(DISMISSAL)
    assert [(call.prompt, call.trouble) for call in answer.model_calls] == [("expect", None), ("draft", None)]
    assert len(answer.claims) + sum(repair.kind == "drop" for repair in answer.repairs) == 1
    assert "outside_ledger" not in [flaw.code for repair in answer.repairs for flaw in repair.flaws]
    assert all(claim.text in claim.quote for claim in answer.claims if claim.verified)
    assert answer.route in ("human_required", "rejected")
