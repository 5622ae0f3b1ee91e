"""MCP over streamable HTTP, under the desk's tokens. No session is kept, so any server can take any call."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from mcp.server.transport_security import TransportSecuritySettings
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from wonjang.errors import PermissionDeniedError
from wonjang.mcp.tools import Request, build_server
from wonjang.policy.people import ASKER, Person
from wonjang.service.office import Wonjang

_CALLER = "wonjang.caller"


class Endpoint:
    """An ASGI app. Whoever mounts it checks Host and Origin, and enters `running()` for as long as it serves."""

    def __init__(self, office: Callable[[], Wonjang]) -> None:
        self._office = office
        server = build_server(office, _caller)
        unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        server.streamable_http_app(json_response=True, stateless_http=True, transport_security=unchecked)
        self._sessions = server.session_manager

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._sessions.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, secret = Headers(scope=scope).get("authorization", "").partition(" ")
        status = 401
        try:
            bearer = secret if scheme.lower() == "bearer" else ""
            person = await run_in_threadpool(self._office().desk.tokens.authenticate, bearer)
            status = 403
            person.require(ASKER)
        except PermissionDeniedError as error:
            refusal = JSONResponse({"error": str(error)}, status, {"WWW-Authenticate": "Bearer"})
            await refusal(scope, receive, send)
        else:
            await self._sessions.handle_request({**scope, _CALLER: person}, receive, send)


def _caller(request: Request) -> Person:
    http = request.request_context.request
    assert http is not None
    person: Person = http.scope[_CALLER]
    return person
