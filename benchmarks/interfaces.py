"""The wait for check, search and ask through each interface, on a small input and one ten times larger.

Medians of wall time in milliseconds, on the corpus in WONJANG_HOME with a state of its own. No input is sent twice to one
process. The command line starts anew for each call; the others are warm. Over MCP, `ask` is a whole gated run.
"""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import time

from _measuring import pages, questions, scratch_home
from _serving import Server
from mcp import Client, StdioServerParameters

from wonjang import Wonjang

CALLS, COLD_CALLS, LARGER = 15, 3, 10
FIELDS = {"check": "text", "search": "query", "ask": "question"}


def workloads(corpus):
    def sizes(texts, joiner):
        large = [joiner.join(texts[at : at + LARGER]) for at in range(0, CALLS * LARGER, LARGER)]
        return {"small": texts[-CALLS:], "large": large}

    asked = questions()
    inputs = {
        "check": sizes(pages(corpus, CALLS * (LARGER + 1)), "\n"),
        "search": sizes(asked, " "),
        "ask": sizes(asked[::-1], " "),
    }
    return [(feature, size, texts) for feature, by_size in inputs.items() for size, texts in by_size.items()]


async def timed(call, work, count=CALLS):
    await call("ask", "임금을 받지 못했습니다.")
    figures = {}
    for feature, size, texts in work:
        waits = []
        for text in texts[:count]:
            began = time.perf_counter()
            await call(feature, text)
            waits.append(1e3 * (time.perf_counter() - began))
        figures[f"{feature}_{size}"] = round(statistics.median(waits), 1)
    return figures


async def gated_run(tool, started):
    quotes = {}
    for hit in started["owed"]:
        passages = (await tool("read", run=started["run"], id=hit))["passages"]
        words = passages[0]["text"] if passages else ""
        if (await tool("attest", run=started["run"], id=hit, requirement=words, quote=words))["kind"] == "settled":
            quotes[hit] = words
        else:
            await tool("exclude", run=started["run"], id=hit, reason="인용할 본문이 없음")
    sentences = [{"text": words, "sources": [hit], "quote": words} for hit, words in quotes.items()]
    await tool("finalize", run=started["run"], sentences=sentences)


async def measure(home):
    office = Wonjang(home)
    work, day = workloads(office.corpus), str(office.corpus.date)
    token = office.desk.tokens.create(office.person, "benchmark", ["asker"])[1]
    environment = os.environ | {"WONJANG_HOME": home}

    async def python(feature, text):
        getattr(office, feature)(text, as_of=day)

    async def cli(feature, text):
        command = [sys.executable, "-m", "wonjang", feature, "-" if feature == "check" else text, "--as-of", day]
        assert subprocess.run(command, input=text.encode(), capture_output=True, env=environment).stdout

    async def http(feature, text):
        assert server.call("POST", f"/api/{feature}", token, {FIELDS[feature]: text, "as_of": day})[0] == 200

    async def tool(name, **arguments):
        result = await client.call_tool(name, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def mcp(feature, text):
        if feature == "check":
            return await tool("check", text=text, as_of=day)
        started = await tool("start", question=text, as_of=day)
        return await gated_run(tool, started) if feature == "ask" else started

    figures = {"python": await timed(python, work), "cli": await timed(cli, work, COLD_CALLS)}
    with Server(home) as server:
        figures["http"] = await timed(http, work)
    stdio = StdioServerParameters(command=sys.executable, args=["-m", "wonjang", "mcp"], env=environment)
    async with Client(stdio) as client:
        figures["mcp"] = await timed(mcp, work)
    return figures


if __name__ == "__main__":
    with scratch_home() as scratch:
        for interface, figures in asyncio.run(measure(scratch)).items():
            print(interface, json.dumps(figures))
