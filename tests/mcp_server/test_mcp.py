"""Drives the server with the SDK's client, on the invented (가상) sample corpus."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters

from wonjang import Wonjang
from wonjang.mcp.tools import build_server

QUESTION = "집주인이 보증금을 돌려주지 않으면 어떻게 하나요?"


async def research(client):
    async def call(name, **arguments):
        result = await client.call_tool(name, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    started = await call("start", question=QUESTION)
    run, owed = started["run"], started["owed"]
    early = await call("finalize", run=run, sentences=[{"text": "된다.", "sources": owed[:1], "quote": "된다"}])
    assert (early["kind"], [hit["id"] for hit in early["unread"]]) == ("mandate", owed)
    assert set(early["next_moves"]) <= {tool.name for tool in (await client.list_tools()).tools}

    bodies = await asyncio.gather(*(call("read", run=run, id=hit) for hit in owed))
    quotes = {body["id"]: body["passages"][0]["text"] for body in bodies}
    assert (await call("attest", run=run, id=owed[0], requirement="보증금", quote="보증금"))["cause"] == "dry_read"
    await asyncio.gather(
        *(call("attest", run=run, id=hit, requirement=words, quote=words) for hit, words in quotes.items())
    )
    quote = quotes[owed[0]]
    answer = await call("finalize", run=run, sentences=[{"text": quote, "sources": owed[:1], "quote": quote}])
    assert quote in answer["answer"]
    return answer


def in_memory(work, office=None):
    office = office or Wonjang(sample=True)

    async def connected():
        async with Client(build_server(lambda: office, lambda _: office.person)) as client:
            return await work(client)

    return asyncio.run(connected())


def test_over_stdio_an_answer_leaves_only_after_reading_and_is_logged():
    async def connected():
        command = StdioServerParameters(
            command=sys.executable, args=["-m", "wonjang", "mcp", "--sample"], env=dict(os.environ)
        )
        async with Client(command) as client:
            return await research(client)

    answer, office = asyncio.run(connected()), Wonjang()
    assert answer["answer"].startswith("[미검토 초안]")
    assert office.desk.log.show(office.person, answer["decision_id"])[0].via == "agent"


def test_a_policy_that_withholds_binds_the_client():
    office = Wonjang(sample=True)
    office.desk.change_policy(office.person, second_person=True, withhold=True)

    async def finish(client):
        started = (await client.call_tool("start", {"question": QUESTION})).structured_content
        run, (first, *others) = started["run"], started["owed"]
        for other in others:
            await client.call_tool("exclude", {"run": run, "id": other, "reason": "질문과 관계없음"})
        words = (await client.call_tool("read", {"run": run, "id": first})).structured_content["passages"][0]["text"]
        await client.call_tool("attest", {"run": run, "id": first, "requirement": words, "quote": words})
        sentences = [{"text": words, "sources": [first], "quote": words}]
        return words, await client.call_tool("finalize", {"run": run, "sentences": sentences})

    words, result = in_memory(finish, office)
    assert result.structured_content["withheld"]
    assert words not in result.content[0].text


def test_check_reports_each_citation():
    result = in_memory(lambda client: client.call_tool("check", {"text": "가상주택임대차법 제4조, 제4조 제9항"}))
    assert [citation["status"] for citation in result.structured_content["citations"]] == ["verified", "fault"]


def test_errors_name_their_cause():
    def error(name, arguments, office=None):
        result = in_memory(lambda client: client.call_tool(name, arguments), office)
        assert result.is_error
        return result.content[0].text

    assert "실행이 없" in error("search", {"run": "none", "query": "보증금"})
    assert "2020-13-45" in error("start", {"question": QUESTION, "as_of": "2020-13-45"})
    assert "corpus" in error("start", {"question": QUESTION}, Wonjang())


def test_empty_options_are_absent_and_a_source_may_be_named_by_its_ref():
    async def finish(client):
        async def call(name, **arguments):
            return (await client.call_tool(name, arguments)).structured_content

        started = await call("start", question=QUESTION, as_of="", matter="")
        run, (first, *others) = started["run"], started["owed"]
        for other in others:
            await call("exclude", run=run, id=other, reason="질문과 관계없음")
        body = await call("read", run=run, id=first)
        assert body.get("version") or body["citation"]  # the model is told how old its source is
        words = body["passages"][0]["text"]
        await call("attest", run=run, id=first, requirement=words, quote=words)
        return await call("finalize", run=run, sentences=[{"text": words, "sources": [body["ref"]], "quote": words}])

    assert in_memory(finish)["repairs"] == []
