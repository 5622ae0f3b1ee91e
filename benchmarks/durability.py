"""Eight processes make 5,000 decisions while some are killed: nothing acknowledged is lost or applied twice.

Runs on SQLite, and on the PostgreSQL at WONJANG_TEST_DATABASE_URL if that is set.
"""

import multiprocessing
import os
import random
import secrets
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from sqlalchemy import text

from wonjang.errors import ConflictError
from wonjang.policy.confidence import Signals
from wonjang.policy.people import ROLES, Person
from wonjang.policy.proposal import RELEASE_ANSWER, Change, Proposal, new_decision_id
from wonjang.policy.routing import Stakes
from wonjang.substrate.actions import Action
from wonjang.substrate.decisions import State
from wonjang.substrate.desk import Desk

AUDITOR = Person("auditor", ROLES)


def pay(number, application):
    """The table has no key, so nothing but the desk stops a second payment."""
    application.connection.execute(text("CREATE TABLE IF NOT EXISTS payments (number INTEGER)"))
    application.connection.execute(text("INSERT INTO payments VALUES (:number)"), {"number": number})


PAYMENT = Action("payment", int, pay)


def proposal(number):
    """In turn: a payment that needs approval, an answer that does, and an answer that does not."""
    if number % 3 == 0:
        return PAYMENT.propose(number, f"지급 {number}")
    return Proposal(
        decision_id=new_decision_id(),
        question=f"질문 {number}",
        change=Change.of(RELEASE_ANSWER, {"answer": "가상의 답변입니다. " * 100}),
        signals=Signals(verified=3),
        stakes=Stakes(high_risk=number % 3 == 1),
    )


def work(home, url, worker, numbers):
    """Carries on after its last acknowledgement, and races the others to approve whatever is held."""
    desk, person = Desk(home, url, actions=[PAYMENT]), Person(f"worker-{worker}", ROLES)
    path = home / f"acknowledged-{worker}"
    with path.open("ab", buffering=0) as acknowledged:
        for number in numbers[len(path.read_text().splitlines()) :]:
            own = desk.submit(person, proposal(number), key=str(number))
            for held in (*desk.decisions(person, state=State.HELD, limit=1), own):
                with suppress(ConflictError):
                    desk.approve(person, held.id, held.hash)
            acknowledged.write(f"{own.id}\n".encode())


def acknowledgements(home):
    return [id for path in home.glob("acknowledged-*") for id in path.read_text().split()]


def run(home, url, decisions=5000, processes=8, kills=60):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["wonjang.substrate.desk", "alembic.command"])

    def start(worker):
        process = context.Process(target=work, args=(home, url, worker, range(worker, decisions, processes)))
        process.start()
        return process

    workers, chance, killed = [start(worker) for worker in range(processes)], random.Random(0), 0
    while alive := [worker for worker, process in enumerate(workers) if process.is_alive()]:
        if killed < kills and len(acknowledgements(home)) > killed * decisions * 0.8 / kills:
            victim = chance.choice(alive)
            workers[victim].kill()
            workers[victim].join()
            workers[victim] = start(victim)
            killed += 1
        time.sleep(0.02)
    failed = sum(process.exitcode != 0 for process in workers)
    return {"killed": killed, "workers that failed": failed} | tally(home, url)


def tally(home, url):
    desk = Desk(home, url, actions=[PAYMENT])
    desk.resume(AUDITOR)
    records = [msgspec.json.decode(line)["record"] for line in list(desk.log.export(AUDITOR))[1:]]
    events = Counter((record["event"]["kind"], record["decision_id"]) for record in records)
    ordered = sum(record["event"].get("change") == PAYMENT.kind for record in records)
    with desk.database.reading() as connection:
        paid = connection.execute(text("SELECT number FROM payments")).scalars().all()
    whole = desk.log.verify(AUDITOR).whole
    desk.close()
    return {
        "decisions": sum(kind == "decided" for kind, _ in events),
        "acknowledged": len(acknowledgements(home)),
        "lost": sum(not (events["decided", id] and events["applied", id]) for id in acknowledgements(home)),
        "applied twice": len(paid) - len(set(paid)) + sum(count > 1 for count in events.values()),
        "recorded but not paid": ordered - len(set(paid)),
        "chain whole": whole,
    }


def report(name, url):
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        figures = run(Path(folder), url)
    for figure, value in {**figures, "seconds": round(time.monotonic() - started)}.items():
        print(f"{name} {figure}: {value}", flush=True)


@contextmanager
def empty_schema(url):
    """The address of a new schema in that PostgreSQL, which is dropped afterwards."""
    import psycopg

    schema = f"benchmark_{secrets.token_hex(6)}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        try:
            yield f"{url}{'&' if '?' in url else '?'}options=-csearch_path%3D{schema}"
        finally:
            connection.execute(f"DROP SCHEMA {schema} CASCADE")


def main():
    report("sqlite", None)
    if not (url := os.environ.get("WONJANG_TEST_DATABASE_URL")):
        print("postgresql skipped, since WONJANG_TEST_DATABASE_URL is not set", file=sys.stderr)
        return
    with empty_schema(url) as own:
        report("postgresql", own)


if __name__ == "__main__":
    main()
