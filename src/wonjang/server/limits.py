"""How much one person may ask of one server. Only the event loop comes here, so nothing is locked."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.requests import HTTPConnection
from starlette.types import Message, Receive

from wonjang.documents.limits import MAX_FILE_BYTES, MEGABYTE
from wonjang.server.problems import TooLargeError, TooManyError

UPLOADS = "/api/files/"
LARGEST_JSON = 16 * MEGABYTE
LARGEST_UPLOAD = MAX_FILE_BYTES + MEGABYTE // 2  # with the form around it
MOST_AT_ONCE = 64
BURST_SECONDS = 5


class Throttle:
    """A token bucket for each person, and a count of what they have in progress."""

    def __init__(self, rate: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._full_at: dict[str, float] = {}
        self._running: Counter[str] = Counter()

    @contextmanager
    def admit(self, name: str) -> Iterator[None]:
        now = self._clock()
        full_at = max(self._full_at.get(name, now), now) + 1 / self._rate
        if full_at - now > BURST_SECONDS:
            raise TooManyError(f"요청이 한도인 초당 {self._rate:,}건을 넘었습니다. 잠시 뒤에 다시 보내 주세요.")
        if self._running[name] >= MOST_AT_ONCE:
            raise TooManyError(f"한 사람의 요청은 동시에 {MOST_AT_ONCE}건까지 처리합니다. 앞의 요청을 기다려 주세요.")
        self._full_at[name] = full_at
        self._running[name] += 1
        try:
            yield
        finally:
            self._running[name] -= 1


def within_size(request: HTTPConnection, receive: Receive) -> Receive:
    """Refuses a declared length before any of the body is read, and an undeclared one as it passes the limit."""
    limit = LARGEST_UPLOAD if request.scope["path"].startswith(UPLOADS) else LARGEST_JSON
    received = 0

    def require(size: int) -> None:
        if size > limit:
            raise TooLargeError(f"보낸 내용이 한도인 {limit // MEGABYTE}MB보다 큽니다. 나누어서 넣어 주세요.")

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        require(received)
        return message

    require(int(request.headers.get("content-length", 0)))
    return counted
