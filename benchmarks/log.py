"""What the flow and its durable log cost beside LangGraph, and how fast the log is verified. Needs the bench extra."""

import sqlite3
import tempfile
import time
import tracemalloc
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TypedDict
from unittest.mock import patch
from uuid import uuid4

from _measuring import cpu_seconds
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph

from wonjang import Wonjang
from wonjang.agent import flow
from wonjang.checking.checker import Checker
from wonjang.service.desk_log import save_export, verify_log
from wonjang.substrate.keys import find_key_file
from wonjang.substrate.log import Log

QUESTION = "집주인이 보증금을 돌려주지 않으면 어떻게 하나요?"
ROUNDS, CALLS = 5, 40
BATCH = 1000


class State(TypedDict):
    question: str


def eleven_empty_nodes(folder):
    graph, names = StateGraph(State), [f"step{number}" for number in range(11)]
    for name in names:
        graph.add_node(name, lambda _: {})
    for first, second in pairwise([START, *names, END]):
        graph.add_edge(first, second)
    compiled = graph.compile(checkpointer=SqliteSaver(sqlite3.connect(folder / "peer.db", check_same_thread=False)))
    return lambda: compiled.invoke({"question": QUESTION}, {"configurable": {"thread_id": uuid4().hex}})


def remembered(function, key):
    results = {}

    def recall(*arguments):
        if key(*arguments) not in results:
            results[key(*arguments)] = function(*arguments)
        return results[key(*arguments)]

    return recall


def empty_steps():
    """The peer's nodes do nothing, so here searching, drafting and verifying return what they returned before.

    The guards, repairs, rendering, routing and the log all run.
    """
    return [
        patch.object(flow, "gather", remembered(flow.gather, lambda query, *_: query)),
        patch.object(flow, "quote", remembered(flow.quote, lambda query, *_: query)),
        patch.object(Checker, "check_claim", remembered(Checker.check_claim, lambda _, claim, *__: claim)),
    ]


def cpu_ms(call, patches=()):
    with ExitStack() as stack:
        for one in patches:
            stack.enter_context(one)
        call()
        return 1e3 * cpu_seconds(call, number=CALLS)


def compare_flows(office, folder):
    peer, ask = eleven_empty_nodes(folder), partial(office.ask, QUESTION)
    if not ask().claims:
        raise SystemExit("The question got an abstention, which would flatter the figures.")
    rounds = [(cpu_ms(peer), cpu_ms(ask, empty_steps()), cpu_ms(ask)) for _ in range(ROUNDS)]
    theirs, ours, whole = (sorted(column)[ROUNDS // 2] for column in zip(*rounds, strict=True))
    print(f"LangGraph, 11 empty nodes with SQLite, CPU ms: {theirs:.2f}")
    print(f"flow with its log, CPU ms: {ours:.2f}")
    print(f"flow / LangGraph: {ours / theirs:.2f}")
    print(f"whole ask on the sample corpus / LangGraph: {whole / theirs:.2f}")


def grow(office, records):
    """Repeats a real decision's record, the longest kind."""
    [record] = office.desk.log.show(office.person, before=2)
    log = Log(office.desk.database, find_key_file(office.settings.home, office.settings.key_file))
    while (missing := records - office.desk.log.checkpoint(office.person).seq) > 0:
        with log.writing() as entry:
            for _ in range(min(missing, BATCH)):
                entry.append(office.person, uuid4().hex[:20], record.event)


def time_verifying(name, verify):
    started = time.process_time()
    found = verify()
    if not found.whole:
        raise SystemExit(found.problem)
    print(f"verify {name}, records a CPU second: {found.records / (time.process_time() - started):,.0f}")
    tracemalloc.start()
    verify()
    print(f"verify {name}, peak MB: {tracemalloc.get_traced_memory()[1] / 1e6:.2f}")
    tracemalloc.stop()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A database of its own, whatever the environment names: a log can never be cleaned up.
        with patch.dict("os.environ", WONJANG_DATABASE_URL="", WONJANG_KEY_FILE="", WONJANG_TOKEN="", WONJANG_MODEL=""):
            office = Wonjang(folder / "home", sample=True)
        compare_flows(office, folder)
        for records in (10_000, 100_000):
            grow(office, records)
            save_export(office, export := folder / f"{records}.jsonl")
            time_verifying(f"{records:,} in SQLite", partial(verify_log, office))
            time_verifying(f"{records:,} in an export", partial(verify_log, office, export))
        office.desk.close()


if __name__ == "__main__":
    main()
