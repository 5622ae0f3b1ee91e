"""Long work as server-sent events: any number of `progress`, then one `result` or `error`."""

import asyncio
from collections.abc import Awaitable, Callable

import anyio
import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from wonjang.progress import Progress
from wonjang.server.problems import problem_of

EVENT_STREAM = "text/event-stream"
HEARTBEAT_SECONDS = 10  # well inside a proxy's usual timeout of 60

Work = Callable[[Progress], Awaitable[bytes]]


class ProgressResponse(Response):
    """If the caller leaves, a file's worker is stopped. A thread cannot be, so an answer is finished and filed."""

    def __init__(self, work: Work) -> None:
        super().__init__(media_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})
        del self.headers["content-length"]
        self._work = work

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        events: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._run, events)
            tasks.start_soon(_cancel_on_leaving, receive, tasks.cancel_scope)
            going = True
            while going:
                chunk = b": \n\n"
                with anyio.move_on_after(HEARTBEAT_SECONDS):
                    name, data = await events.get()
                    chunk, going = b"event: %s\ndata: %s\n\n" % (name.encode(), data), name == "progress"
                await send({"type": "http.response.body", "body": chunk, "more_body": going})
            tasks.cancel_scope.cancel()

    async def _run(self, events: asyncio.Queue[tuple[str, bytes]]) -> None:
        loop = asyncio.get_running_loop()

        def tell(name: str, data: bytes) -> None:
            loop.call_soon_threadsafe(events.put_nowait, (name, data))

        try:
            tell("result", await self._work(lambda stage: tell("progress", msgspec.json.encode({"stage": stage}))))
        except Exception as error:  # noqa: BLE001 - the status has gone out, so every failure must go in the stream
            tell("error", msgspec.json.encode(problem_of(error)))


async def _cancel_on_leaving(receive: Receive, scope: anyio.CancelScope) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    scope.cancel()
