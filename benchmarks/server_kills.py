"""Two servers on one PostgreSQL take 5,000 requests from 32 clients while they are killed in turn.

Nothing acknowledged may be lost, and nothing may be applied twice. Needs WONJANG_TEST_DATABASE_URL: `source .ci/postgres`.
"""

import json
import os
import random
import secrets
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import psycopg
from _serving import DROPPED, Server
from durability import PAYMENT, empty_schema

from wonjang import Wonjang
from wonjang.substrate.decisions import State

CLIENTS, REQUESTS, BETWEEN_KILLS = 32, 5000, 200
PAYMENTS = 600
ACTIONS = [PAYMENT]
QUESTION = "임대인이 보증금을 언제까지 반환해야 하나요?"


class Clients:
    """What they were told is kept, to be set against the database at the end."""

    def __init__(self, servers, names, payments):
        self._servers, self._names, self._jobs, self._lock = servers, names, count(), threading.Lock()
        # Each payment is handed to two clients in a row, who race to approve it.
        self._payments = [(payment.id, payment.hash) for payment in payments for _ in range(2)]
        self.counts, self.filed, self.approvals = Counter(), [], set()

    def work(self, token):
        while self.counts["answered"] < REQUESTS:
            (self._ask, self._pay, self._pay, self._ask, self._run)[next(self._jobs) % 5](token)

    def _post(self, token, path, body, headers=()):
        """Sends the same request to either server until one answers."""
        while True:
            try:
                status, reply = random.choice(self._servers).call("POST", path, token, body, headers)
            except ConnectionRefusedError:
                time.sleep(0.05)
            except DROPPED:
                self._count("dropped_and_resent")
            else:
                assert status == 200 or (status == 409 and path.endswith("approve")), reply
                self._count("answered")
                return reply if status == 200 else None

    def _count(self, name):
        with self._lock:
            self.counts[name] += 1

    def _approve(self, token, decision_id, hash):
        """The same person may repeat an approval. Two people must not both be told that theirs counted."""
        if self._post(token, f"/api/proposals/{decision_id}/approve", {"hash": hash}):
            self.approvals.add((decision_id, self._names[token]))

    def _pay(self, token):
        with suppress(IndexError):
            self._approve(token, *self._payments.pop())

    def _ask(self, token):
        answer = self._post(token, "/api/ask", {"question": QUESTION}, {"Idempotency-Key": secrets.token_hex()})
        self.filed.append((answer["decision_id"], answer["hash"]))
        self._approve(token, answer["decision_id"], answer["hash"])

    def _run(self, token):
        """If an acknowledged move were lost, the gate would refuse the draft."""
        started = self._post(token, "/api/runs", {"question": QUESTION})
        path, (first, *rest) = f"/api/runs/{started['run']}", started["owed"]
        quote = self._post(token, f"{path}/moves", {"tool": "read", "id": first})["passages"][0]["text"]
        self._post(token, f"{path}/moves", {"tool": "attest", "id": first, "requirement": quote, "quote": quote})
        for other in rest:
            self._post(token, f"{path}/moves", {"tool": "exclude", "id": other, "reason": "반환 기한과 관계없다"})
        draft = {"claims": [{"text": quote, "evidence": [first], "quote": quote}]}
        if answer := self._post(token, f"{path}/finalize", draft)["answer"]:
            self.filed.append((answer["decision_id"], answer["hash"]))
        else:
            self._count("runs_that_lost_a_move")


def storm(servers, clients, tokens):
    kills = 0
    with ThreadPoolExecutor(CLIENTS) as pool:
        working = [pool.submit(clients.work, token) for token in tokens]
        while not all(each.done() for each in working):
            time.sleep(random.uniform(0, 0.05))
            if clients.counts["answered"] > (kills + 1) * BETWEEN_KILLS:
                servers[kills % 2].__exit__()
                servers[kills % 2].__enter__()
                kills += 1
        for each in working:
            each.result()
    return kills


def audit(office, clients, payments, connection):
    desk, person = office.desk, office.person
    stored = {id: desk.get(person, id) for (id,) in connection.execute("SELECT id FROM decisions").fetchall()}
    approved = {id for id, _ in clients.approvals}
    paid = Counter(number for (number,) in connection.execute("SELECT number FROM payments"))
    applied = Counter(id for (id,) in connection.execute("SELECT decision_id FROM log WHERE kind = 'applied'"))
    lost = [
        *(id for id, hash in clients.filed if id not in stored or stored[id].hash != hash),
        *(id for id, who in clients.approvals if (stored[id].state, stored[id].reviewer) != (State.APPLIED, who)),
        *(number for number, payment in enumerate(payments) if payment.id in approved and not paid[number]),
    ]
    return {
        "decisions": len(stored),
        "payments": len(paid),
        "lost": len(lost) + clients.counts["runs_that_lost_a_move"],
        "filed_twice": len(stored) - len(clients.filed) - len(payments),
        "approved_twice": len(clients.approvals) - len(approved),
        "applied_twice": sum(times > 1 for times in (*paid.values(), *applied.values())),
        "log_broken": not desk.log.verify(person).whole,
    }


def run(folder, url):
    shared = {"WONJANG_KEY_FILE": str(folder / "secret.key"), "WONJANG_ACTIONS": "server_kills:ACTIONS"}
    os.environ |= shared | {"WONJANG_DATABASE_URL": url, "PYTHONPATH": str(Path(__file__).parent)}
    office = Wonjang(folder)
    desk, person, roles = office.desk, office.person, ["asker", "reviewer", PAYMENT.permission]
    tokens = {desk.tokens.create(person, name, roles)[1]: name for name in map(str, range(CLIENTS))}
    payments = [desk.submit(person, PAYMENT.propose(number, f"지급 {number}")) for number in range(PAYMENTS)]
    homes = [tempfile.mkdtemp(dir=folder) for _ in range(2)]
    with Server(homes[0], "--sample") as first, Server(homes[1], "--sample") as second:
        clients = Clients((first, second), tokens, payments)
        kills = storm((first, second), clients, tokens)
    with psycopg.connect(url) as connection:
        found = audit(office, clients, payments, connection)
    desk.close()
    return {"clients": CLIENTS, "kills": kills, **clients.counts, **found}


def main():
    if not (url := os.environ.get("WONJANG_TEST_DATABASE_URL")):
        print("Skipped: WONJANG_TEST_DATABASE_URL is not set. Run `source .ci/postgres` first.")
        return
    with empty_schema(url) as own, tempfile.TemporaryDirectory() as folder:
        found = run(Path(folder), own)
    print(json.dumps(found))
    sys.exit(any(found[name] for name in ("lost", "filed_twice", "approved_twice", "applied_twice", "log_broken")))


if __name__ == "__main__":
    main()
