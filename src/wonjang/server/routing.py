"""Plain functions of msgspec types as FastAPI routes.

A handler takes a `Call`, a `body` if it has one, and FastAPI's path, query and header parameters. It runs on a thread.
"""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast

import anyio
import msgspec
from fastapi import APIRouter, Header, Request, Response
from msgspec import Struct

from wonjang.errors import InputError
from wonjang.policy.people import Person
from wonjang.progress import Progress, silent
from wonjang.server.progress import EVENT_STREAM, ProgressResponse, Work
from wonjang.server.workers import Workers
from wonjang.service.office import Wonjang

JSON = "application/json"
CHECKING = "인용을 원문과 대조하는 중"
LONGEST_ON_A_THREAD = 10_000  # characters

Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., Any])

IdempotencyKey = Annotated[
    str | None,
    Header(alias="Idempotency-Key", min_length=1, max_length=200, description="A retry returns the first decision."),
]
Day = Annotated[
    str | None,
    msgspec.Meta(description="YYYY-MM-DD. The default is today in Korea.", examples=["2026-06-05"]),
]


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    """A misspelt `as_of` must not quietly mean today."""


class Call(Struct, frozen=True):
    office: Wonjang
    person: Person
    progress: Progress
    workers: Workers

    def on_text(self, text: str, job: Callable[[Wonjang], Result]) -> Result:
        """A long text goes to a worker. What comes back is the result already encoded, fit only to be returned."""
        if len(text) <= LONGEST_ON_A_THREAD:
            return job(self.office)

        async def apart() -> bytes:
            async with self.workers.turn(self.person.name, self.progress):
                self.progress(CHECKING)
                return await self.workers.run(job)

        return cast(Result, msgspec.Raw(anyio.from_thread.run(apart)))


class Shape(Struct, frozen=True):
    """What the OpenAPI document says of one route. A `result` that is a string is a media type."""

    body: Any = None
    result: Any = None
    streams: bool = False
    upload: bool = False


class Routes:
    def __init__(self, tag: str) -> None:
        self.router = APIRouter(prefix="/api", tags=[tag])
        self.shapes: dict[str, Shape] = {}

    def route(self, method: str, path: str, *, streams: bool = False) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            signature = inspect.signature(handler)
            _, *parameters = signature.parameters.values()
            body = signature.parameters["body"].annotation if "body" in signature.parameters else None

            async def endpoint(request: Request, **arguments: Any) -> Response:
                office = request.app.state.offices.current
                data = await request.body() if body else b""

                def run(progress: Progress) -> bytes:
                    decoded = {"body": _decode(data, body)} if body else {}
                    call = Call(office, request.state.person, progress, request.app.state.workers)
                    return msgspec.json.encode(handler(call, **decoded, **arguments))

                return await respond(request, lambda tell: anyio.to_thread.run_sync(run, tell), streams=streams)

            request = inspect.signature(endpoint).parameters["request"]
            others = (parameter for parameter in parameters if parameter.name != "body")
            vars(endpoint).update(__signature__=inspect.Signature([request, *others]))
            endpoint.__name__, endpoint.__doc__ = handler.__name__, handler.__doc__
            self.raw(method, path, Shape(body, signature.return_annotation, streams))(endpoint)
            return handler

        return register

    def raw(self, method: str, path: str, shape: Shape) -> Callable[[Handler], Handler]:
        """For a FastAPI endpoint that makes its own response."""

        def register(endpoint: Handler) -> Handler:
            name = endpoint.__name__
            self.shapes[name] = shape
            self.router.add_api_route(path, endpoint, methods=[method], operation_id=name, response_model=None)
            return endpoint

        return register


async def respond(request: Request, work: Work, *, streams: bool) -> Response:
    if streams and EVENT_STREAM in request.headers.get("accept", ""):
        return ProgressResponse(work)
    return Response(await work(silent), media_type=JSON)


def attachment(name: str) -> dict[str, str]:
    """`name` is always one of ours."""
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _decode(data: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(data.removeprefix(b"\xef\xbb\xbf"), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"요청 본문이 올바른 UTF-8 JSON이 아니거나 형식에 맞지 않습니다: {error}") from error
