"""MCP over streamable HTTP. No session is kept, so any server can take any call."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from wonjang.mcp.tools import Request, build_server
from wonjang.policy.people import ASKER, Person
from wonjang.service.office import Wonjang


class Endpoint:
    """An ASGI app. Whoever mounts it checks Host and Origin, sets `state.person`, and enters `running()` to serve."""

    def __init__(self, office: Callable[[], Wonjang]) -> None:
        server = build_server(office, _caller)
        unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        server.streamable_http_app(json_response=True, stateless_http=True, transport_security=unchecked)
        self._sessions = server.session_manager

    def running(self) -> AbstractAsyncContextManager[None]:
        return self._sessions.run()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        HTTPConnection(scope).state.person.require(ASKER)
        await self._sessions.handle_request(scope, receive, send)


def _caller(request: Request) -> Person:
    http = request.request_context.request
    assert http is not None
    person: Person = http.state.person
    return person
