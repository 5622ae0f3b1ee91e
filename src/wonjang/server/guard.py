"""What every request passes before its body is read. A path is closed unless it is named here as open."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wonjang.errors import PermissionDeniedError, SetupError, StateError, WonjangError
from wonjang.policy.people import Person
from wonjang.server.limits import Throttle, within_size
from wonjang.server.offices import Offices
from wonjang.server.problems import NotSignedInError, logger, problem_of, refusal
from wonjang.server.sessions import Sessions, bearer_in
from wonjang.server.site import Site, origin_of
from wonjang.settings import LOOPBACK

PROBES = ("/healthz", "/readyz")  # a load balancer asks by address, so these take any Host
ASSETS = "/page/"
_OPEN = ("/", "/openapi.json", *PROBES)
# With Trusted Types the browser itself refuses to make markup of a string, should the page ever try.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class Guard:
    def __init__(self, app: ASGIApp, site: Site, offices: Offices, sessions: Sessions) -> None:
        self._app, self._offices, self._sessions = app, offices, sessions
        self._origins = {origin for url in site.urls if (origin := origin_of(url))}
        self._hosts = {*LOOPBACK, *(origin.host for origin in self._origins)}
        self._throttle = Throttle(site.rate)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request, path = HTTPConnection(scope), scope["path"]
        is_asset = path.startswith(ASSETS)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                keeping = (b"cache-control", b"no-cache" if is_asset else b"no-store")
                message["headers"] = [*message.get("headers", ()), *_HEADERS, keeping]
            await send(message)

        try:
            if path not in PROBES:
                self._require_own_site(request)
            if is_asset or path in _OPEN:
                return await self._app(scope, receive, with_headers)
            person = request.state.person = await self._identify(request)
            with self._throttle.admit(person.name):
                await self._app(scope, within_size(request, receive), with_headers)
        except WonjangError as error:
            await refusal(problem_of(error))(scope, receive, with_headers)

    def _require_own_site(self, request: HTTPConnection) -> None:
        """A foreign Host is how a web page reaches a loopback server by rebinding its own name."""
        own = origin_of(f"{request.scope['scheme']}://{request.headers.get('host', '')}")
        if own is None or own.host not in self._hosts:
            raise PermissionDeniedError(
                "이 서버의 주소가 아닙니다. 이 주소로 쓰려면 wonjang serve에 --url로 알려 주세요."
            )
        sender = request.headers.get("origin")
        if sender is not None and origin_of(sender) not in (own, *self._origins):
            raise PermissionDeniedError("다른 사이트에서 보낸 요청은 받지 않습니다.")

    async def _identify(self, request: HTTPConnection) -> Person:
        token = bearer_in(request) or self._sessions.token_in(request)
        try:
            return await run_in_threadpool(lambda: self._offices.current.desk.tokens.authenticate(token))
        except PermissionDeniedError as error:
            raise NotSignedInError(str(error)) from error
        except (StateError, SetupError) as error:
            # The cause names hosts and files, and the caller may be anyone.
            logger.error("%s", error)
            raise StateError("서버가 상태 데이터베이스를 읽지 못했습니다. 잠시 뒤에 다시 시도해 주세요.") from error
