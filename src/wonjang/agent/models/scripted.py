"""A model that says what it is told to, for tests and examples."""

from collections.abc import Callable

import msgspec

from wonjang.agent.models.interface import Failure, Json, Reply, Request

Line = Json | str | Failure
_CHARACTERS_PER_TOKEN = 2


class ScriptedModel:
    """Gives its lines in turn and then repeats the last. A line is an object, raw text, a failure or a function."""

    def __init__(self, *lines: Line | Callable[[Request], Line], name: str = "scripted", remote: bool = False) -> None:
        self.name = name
        self.remote = remote
        self.requests: list[Request] = []
        self._lines = lines

    def complete(self, request: Request) -> Reply | Failure:
        scripted = self._lines[min(len(self.requests), len(self._lines) - 1)]
        self.requests.append(request)
        line = scripted(request) if callable(scripted) else scripted
        if isinstance(line, Failure):
            return line
        text = line if isinstance(line, str) else msgspec.json.encode(line).decode()
        sent = len(request.instructions) + len(msgspec.json.encode(request.data).decode())
        return Reply(text, sent // _CHARACTERS_PER_TOKEN, len(text) // _CHARACTERS_PER_TOKEN)
