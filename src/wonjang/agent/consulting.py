"""The one door to a model: masks what goes out, validates what comes back, and keeps count against the caps."""

import time
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from wonjang.agent.capabilities import Capability
from wonjang.agent.masking import Mask
from wonjang.agent.models.interface import Failure, Json, Model, Reply, Request, Trouble
from wonjang.agent.models.prompting import load_prompt
from wonjang.evidence.wording import estimate_tokens

MOST_TRIES = 3
REPLY_TOKENS = 8000  # models that reason spend most of this before they write
REQUEST_SECONDS = 180.0
_ID_KEYS = ("id", "owed")  # a source's id can look like an account number

Output = TypeVar("Output")


class ModelCall(Struct, frozen=True, omit_defaults=True):
    """One request, as the trace shows it."""

    prompt: str
    input_tokens: int = 0
    output_tokens: int = 0
    trouble: Trouble | None = None


class Line(Struct, frozen=True):
    """A model, and the terms on which it is called."""

    model: Model
    seconds: float = REQUEST_SECONDS  # for one request
    masked: bool = True  # has no effect on a model on this machine


class Consultation:
    """One run's dealings with one model."""

    def __init__(
        self, line: Line, capability: Capability, names: Iterable[str] = (), clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.capability = capability
        self.model = line.model.name
        self.calls: list[ModelCall] = []
        self._line, self._clock = line, clock
        self._mask = Mask(names) if line.model.remote and line.masked else None
        self._deadline = clock() + capability.seconds

    @property
    def steps_left(self) -> int:
        return self.capability.steps - len(self.calls)

    def ask(
        self, purpose: str, data: Json, schema: Json, shape: type[Output], tries: int = MOST_TRIES
    ) -> Output | Failure:
        """Only invalid output is tried again. A retry adds one line to the request, so the prompt never swells."""
        prompt = load_prompt(purpose)
        data = _map_text(data, self._mask.hide) if self._mask else data
        for attempt in range(tries):
            sent = (
                data | {"retry": f"{attempt}번째 응답이 형식에 맞지 않았습니다. 더 짧게, JSON 객체만 쓰십시오."}
                if attempt
                else data
            )
            reply = self._send(Request(purpose, prompt.text, sent, schema, REPLY_TOKENS, self._line.seconds))
            output = reply if isinstance(reply, Failure) else self._read(reply.text, shape)
            tokens = (reply.input_tokens, reply.output_tokens) if isinstance(reply, Reply) else (0, 0)
            trouble = output.trouble if isinstance(output, Failure) else None
            self.calls.append(ModelCall(prompt.version, *tokens, trouble))
            if trouble is not Trouble.INVALID_OUTPUT:
                break
        return output

    def _send(self, request: Request) -> Reply | Failure:
        size = estimate_tokens(request.instructions + msgspec.json.encode(request.data).decode())
        tokens = self.capability.tokens - size - sum(call.input_tokens + call.output_tokens for call in self.calls)
        seconds = self._deadline - self._clock()
        if min(self.steps_left, tokens, seconds) <= 0:
            return Failure(Trouble.CAP)
        request = msgspec.structs.replace(
            request, max_tokens=min(request.max_tokens, tokens), seconds=min(request.seconds, seconds)
        )
        reply = self._line.model.complete(request)
        if isinstance(reply, Reply) and not reply.input_tokens:
            # A server that reports no usage must not escape the cap.
            return Reply(reply.text, size, estimate_tokens(reply.text))
        return reply

    def _read(self, text: str, shape: type[Output]) -> Output | Failure:
        # Without constrained decoding, the object comes inside a code fence or after the model's thoughts.
        text = text.rpartition("</think>")[2]
        try:
            value = msgspec.json.decode(text[text.find("{") : text.rfind("}") + 1])
            return msgspec.convert(_map_text(value, self._mask.restore) if self._mask else value, shape)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return Failure(Trouble.INVALID_OUTPUT)


def _map_text(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: item if key in _ID_KEYS else _map_text(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value
