"""The ASGI application."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path

import anyio
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.routing import Match

from wonjang.errors import InputError, WonjangError
from wonjang.mcp.http import Endpoint
from wonjang.server.api import files, law, log, people, proposals, runs
from wonjang.server.guard import ASSETS, PROBES, Guard
from wonjang.server.offices import Offices
from wonjang.server.openapi import describe
from wonjang.server.problems import INTERNAL, Problem, json_response, logger, problem_of, refusal
from wonjang.server.sessions import Sessions
from wonjang.server.site import Site
from wonjang.server.workers import Workers
from wonjang.substrate.keys import find_key_file, read_keys

PAGE = Path(__file__).with_name("page")
REFRESH_SECONDS = 2
# Most of them only wait for a model. One person can take `limits.MOST_AT_ONCE`.
MOST_THREADS = 512

_API = [module.routes for module in (law, files, runs, proposals, log, people)]
_NOT_ROUTED = {
    404: Problem("그런 경로가 없습니다. /openapi.json을 보세요.", "not_found", 404),
    405: Problem("이 경로에는 쓸 수 없는 메서드입니다.", "method", 405),
}


def create_app(site: Site) -> FastAPI:
    offices = Offices(site.home, site.sample)
    office, mcp = offices.current, Endpoint(lambda: offices.current)
    office.desk.policy()  # a wrong database or key stops the start, and an empty home gets its key
    keys = read_keys(find_key_file(site.home, office.settings.key_file))
    sessions = Sessions(keys, secure=site.address.lower().startswith("https:"))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = MOST_THREADS
        async with mcp.running(), anyio.create_task_group() as tasks:
            tasks.start_soon(_follow_corpus, offices)
            tasks.start_soon(anyio.to_thread.run_sync, _resume, offices)
            if not site.only_mcp:
                tasks.start_soon(app.state.workers.start_one)
            yield
            tasks.cancel_scope.cancel()
        offices.current.desk.close()

    app = FastAPI(
        title="wonjang",
        summary="Korean legal answers and citation checks that rest only on text that was read.",
        version=version("wonjang"),
        lifespan=lifespan,
        # Both pages load scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        openapi_url=None if site.only_mcp else "/openapi.json",
        redirect_slashes=False,
        # Its logs carry exceptions' messages, which can quote a question.
        telemetry={"logs": False, "exclude": lambda scope: scope["path"] in PROBES},
        exception_handlers=dict.fromkeys(
            (WonjangError, HTTPException, RequestValidationError, ClientDisconnect, Exception), _refuse
        ),
    )
    app.state.offices, app.state.sessions, app.state.workers = offices, sessions, Workers(site)
    app.add_middleware(Guard, site, offices, sessions)
    app.router.add_route("/healthz", _alive, include_in_schema=False)
    app.router.add_route("/readyz", _ready, include_in_schema=False)
    app.router.add_route("/mcp", mcp, include_in_schema=False)  # type: ignore[arg-type]
    if not site.only_mcp:
        _add_api_and_page(app)
    return app


def _add_api_and_page(app: FastAPI) -> None:
    for routes in _API:
        app.include_router(routes.router)
    shapes = {name: shape for routes in _API for name, shape in routes.shapes.items()}
    app.openapi = cache(lambda: describe(app, shapes))  # type: ignore[method-assign]
    app.router.add_route("/", lambda _: FileResponse(PAGE / "index.html"), include_in_schema=False)
    app.mount(ASSETS.rstrip("/"), StaticFiles(directory=PAGE))


async def _alive(_: Request) -> Response:
    return json_response({"alive": True})


def _ready(request: Request) -> Response:
    offices: Offices = request.app.state.offices
    try:
        state = bool(offices.current.desk.policy())
    except WonjangError:
        state = False
    return json_response({"corpus": offices.warm, "state": state}, 200 if state and offices.warm else 503)


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case WonjangError():
            return refusal(problem_of(error))
        case RequestValidationError():
            causes = "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors())
            return refusal(problem_of(InputError(f"요청의 값이 올바르지 않습니다({causes}).")))
        case HTTPException():
            malformed = Problem(f"요청을 읽을 수 없습니다: {error.detail}", "input", error.status_code)
            allowed = {"Allow": ", ".join(_methods_of(request))} if error.status_code == 405 else None
            return refusal(_NOT_ROUTED.get(error.status_code, malformed), allowed)
        case ClientDisconnect():
            return refusal(problem_of(InputError("요청을 다 받기 전에 연결이 끊겼습니다.")))
    return refusal(INTERNAL)  # Starlette raises it again, and uvicorn logs it


def _methods_of(request: Request) -> Iterator[str]:
    """Starlette names only those of the first route on the path."""
    for method in ("GET", "POST", "PATCH", "DELETE"):
        if any(route.matches({**request.scope, "method": method})[0] is Match.FULL for route in request.app.routes):
            yield method


async def _follow_corpus(offices: Offices) -> None:
    """Also waits for a first corpus, so a server can be started before the import ends."""
    told = None
    while True:
        try:
            await anyio.to_thread.run_sync(offices.refresh)
            told = None
        except Exception as error:  # noqa: BLE001 - whatever is wrong with a new corpus, the old one serves
            if told != str(error):
                logger.error(str(error), exc_info=not isinstance(error, WonjangError))
            told = str(error)
        await anyio.sleep(REFRESH_SECONDS)


def _resume(offices: Offices) -> None:
    try:
        offices.current.desk.resume(offices.current.person)
    except Exception:  # noqa: BLE001 - an office's own handler can raise anything, and its approval stands
        logger.exception("승인된 뒤 적용되지 못한 제안을 마저 적용하지 못했습니다.")
