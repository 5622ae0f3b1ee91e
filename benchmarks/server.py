"""Throughput of one `wonjang serve` process, and a check's delay while slow work is going on.

It serves the corpus in WONJANG_HOME with a state of its own. The clients share the machine. While throughput is
measured, no page or question repeats.
"""

import json
import socket
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from _measuring import pages, questions, scratch_home
from _serving import Server

from wonjang import Wonjang

CLIENTS = 8
PAGES, PROBES = 1000, 100
STALLED_CALLS, UPLOAD_PAGES = 32, 200


def form_of(text):
    head = '--edge\r\nContent-Disposition: form-data; name="file"; filename="large.txt"\r\n\r\n'
    return f"{head}{text}\r\n--edge--\r\n".encode(), {"Content-Type": "multipart/form-data; boundary=edge"}


def measure(server, token, corpus, model):
    def post(path, body, headers=()):
        began = time.perf_counter()
        status, reply = server.call("POST", path, token, body, headers)
        assert status == 200, reply
        return time.perf_counter() - began

    def throughput(name, path, bodies):
        began, spent = time.perf_counter(), server.cpu_seconds()
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(lambda body: post(path, body), bodies))
        figures[f"{name}_per_s"] = len(bodies) / (time.perf_counter() - began)
        figures[f"{name}_server_cpu_ms"] = 1e3 * (server.cpu_seconds() - spent) / len(bodies)

    def delays(name, going=lambda: False):
        waits = []
        while len(waits) < PROBES or going():
            waits.append(1e3 * post("/api/check", checks[len(waits) % PAGES]))
            time.sleep(0.01)
        figures[f"check_ms_{name}"] = {"median": round(statistics.median(waits), 1), "worst": round(max(waits), 1)}

    figures, day, texts = {}, str(corpus.date), pages(corpus, PAGES)
    checks = [{"text": text, "as_of": day, "support": False} for text in texts]
    asks = [{"question": question, "as_of": day} for question in questions()]
    form = form_of("\n".join(texts[:UPLOAD_PAGES]))
    throughput("checks", "/api/check", checks)
    throughput("answers", "/api/ask", [ask | {"quote_only": True} for ask in asks])
    delays("idle")
    with ThreadPoolExecutor(STALLED_CALLS) as pool:
        upload = pool.submit(post, "/api/files/check", *form)
        delays("during_upload", lambda: not upload.done())
        figures[f"upload_s_for_{UPLOAD_PAGES}_pages"] = upload.result()
        for _ in range(STALLED_CALLS):
            pool.submit(post, "/api/ask", {"question": "해고예고수당은 언제까지 받을 수 있나요?", "as_of": day})
        calls = [model.accept()[0] for _ in range(STALLED_CALLS)]
        delays("during_model_calls")
        for each in (model, *calls):
            each.close()
    return figures


def main():
    with scratch_home() as home, socket.create_server(("127.0.0.1", 0)) as model:
        office = Wonjang(home)
        token = office.desk.tokens.create(office.person, "benchmark", ["asker"])[1]
        # A model that takes calls and never answers.
        model.settimeout(120)
        silent = {"WONJANG_MODEL": "llama:silent", "WONJANG_MODEL_URL": f"http://127.0.0.1:{model.getsockname()[1]}/v1"}
        with Server(home, "--rate", "100000", **silent) as server:
            figures = measure(server, token, office.corpus, model)
    print(json.dumps({name: round(value, 1) if isinstance(value, float) else value for name, value in figures.items()}))


if __name__ == "__main__":
    main()
