"""Processes for files and long texts, so that none of them can slow the server or bring it down."""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import anyio
import msgspec
from anyio import to_process

from wonjang.errors import DocumentError, WonjangError
from wonjang.progress import Progress
from wonjang.server.offices import Offices
from wonjang.server.site import Site
from wonjang.service.office import Wonjang

MOST_WORKERS = 8
MOST_WORKERS_EACH = 3  # so that one person's batch leaves room for the others
LONGEST_MINUTES = 15
HEAD_START_SECONDS = 3  # for the server itself to warm up

Job = Callable[[Wonjang], Any]
"""It is pickled. It returns a file's bytes, or a value to be sent as JSON."""


class Workers:
    def __init__(self, site: Site) -> None:
        self._work = partial(_work, site.home, site.sample)
        self._all, self._processes = anyio.Semaphore(MOST_WORKERS), anyio.CapacityLimiter(MOST_WORKERS)
        self._each: defaultdict[str, anyio.Semaphore] = defaultdict(lambda: anyio.Semaphore(MOST_WORKERS_EACH))

    async def start_one(self) -> None:
        """So that the first upload does not wait for imports. If this fails, that upload will say why."""
        await anyio.sleep(HEAD_START_SECONDS)
        with suppress(WonjangError):
            await self.run(bool)

    @asynccontextmanager
    async def turn(self, who: str, tell: Progress) -> AsyncIterator[None]:
        tell("차례를 기다리는 중")
        async with self._each[who], self._all:
            yield

    async def run(self, job: Job) -> bytes:
        try:
            with anyio.fail_after(LONGEST_MINUTES * 60):
                return await to_process.run_sync(self._work, job, cancellable=True, limiter=self._processes)
        except TimeoutError as error:
            raise DocumentError(f"{LONGEST_MINUTES}분 안에 끝내지 못했습니다. 나누어서 넣어 주세요.") from error
        except anyio.BrokenWorkerProcess as error:
            raise DocumentError("읽다가 중단되었습니다. 파일이 손상되었거나 서버의 메모리가 모자랍니다.") from error


def _work(home: Path, sample: bool, job: Job) -> bytes:
    offices = _offices(home, sample)
    offices.refresh()
    result = job(offices.current)
    return result if isinstance(result, bytes) else msgspec.json.encode(result)


_offices = cache(Offices)
