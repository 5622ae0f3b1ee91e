"""For the benchmarks of `wonjang serve`: the real command as a child process, and a light client."""

import http.client
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

DROPPED = (OSError, http.client.HTTPException)


class Server:
    def __init__(self, home, *options, **environment):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self._command = [sys.executable, "-m", "wonjang", "serve", "--port", str(self.port), *options]
        self._environment = os.environ | {"WONJANG_HOME": str(home), "TMPDIR": str(home)} | environment
        self._log, self._local = Path(home, "serve.log"), threading.local()

    def __enter__(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self._command, env=self._environment, stderr=log, start_new_session=True)
        while self.process.poll() is None:
            with suppress(*DROPPED):
                if self.call("GET", "/readyz")[0] == 200:
                    return self
            time.sleep(0.1)
        raise SystemExit(self._log.read_text())

    def __exit__(self, failure=None, *_):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if failure:
            print(self._log.read_text(), file=sys.stderr)

    def call(self, method, path, token="", body=None, headers=()):
        """The status and the JSON. Each thread keeps its connection."""
        if not hasattr(self._local, "connection"):
            self._local.connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=600)
        connection = self._local.connection
        data = body if body is None or isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
        try:
            connection.request(method, path, data, {"Authorization": f"Bearer {token}", **dict(headers)})
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read())
        except DROPPED:
            connection.close()
            raise

    def cpu_seconds(self):
        """Of the main process, on Linux."""
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
