"""Starts a server, and tells whoever started it how to get in."""

import gc
import socket
import ssl
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

import uvicorn
from fastapi import FastAPI
from msgspec.structs import replace
from uvicorn.supervisors import Multiprocess

from wonjang.errors import SetupError
from wonjang.policy.people import ADMIN
from wonjang.server.app import create_app
from wonjang.server.site import Site, origin_of
from wonjang.service.office import Wonjang
from wonjang.settings import LOOPBACK

LINK_DAYS = 30
KEEP_ALIVE_SECONDS = 75  # longer than a load balancer's usual 60, so that it is the one to close


def serve(site: Site, tell: Callable[[str], None], *, workers: int = 1, new_link: bool = False) -> None:
    """Returns once stopped by a signal, when the requests in progress have been answered."""
    _require_certificate(site)
    with _listen(site) as listener:
        site = replace(site, port=listener.getsockname()[1])
        _greet(site, tell, new_link)
        config = configure(site, workers)
        if workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def configure(site: Site, workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        partial(_start, site),
        factory=True,
        workers=workers,
        lifespan="on",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_worker_healthcheck=60,
        ssl_certfile=site.certificate,
        ssl_keyfile=site.certificate_key,
    )


def _start(site: Site) -> FastAPI:
    # The corpus's caches keep growing, and at the default of 700 a walk over all of them stops every request too often.
    gc.set_threshold(20_000)
    return create_app(site)


def _listen(site: Site) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in site.host else socket.AF_INET
        listener = socket.create_server((site.host, site.port), family=family)
    except OSError as error:
        raise SetupError(
            f"{site.host}의 {site.port}번 포트를 열 수 없습니다. --port로 다른 번호를 주세요: {error.strerror}"
        ) from error
    # Inherited by each connection. Without it, a reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _require_certificate(site: Site) -> None:
    if site.certificate or site.certificate_key:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(site.certificate or "", site.certificate_key)
        except OSError as error:
            raise SetupError(f"--tls-cert와 --tls-key의 PEM 파일을 읽을 수 없습니다: {error}") from error


def _greet(site: Site, tell: Callable[[str], None], new_link: bool) -> None:
    office = Wonjang(site.home)
    person, tokens, now = office.person, office.desk.tokens, datetime.now(UTC)
    locked_out = person.has(ADMIN) and all(
        token.revoked or (token.expires and token.expires <= now) for token in tokens.list(person)
    )
    tell(f"MCP 주소: {site.address}/mcp" if site.only_mcp else f"원장: {site.address}")
    if site.sample:
        tell("실제 법이 아닌 가상 자료를 씁니다.")
    if any(origin and origin.scheme == "http" and origin.host not in LOOPBACK for origin in map(origin_of, site.urls)):
        tell("주의: http 주소에서는 토큰과 문서가 암호화되지 않은 채 오갑니다. --tls-cert나 TLS 프록시를 쓰세요.")
    if site.only_mcp:
        tell("토큰은 wonjang token create 이름 으로 발급해 Authorization: Bearer 헤더에 넣습니다.")
    elif new_link or locked_out:
        _, secret = tokens.create(person, person.name, person.roles, days=LINK_DAYS)
        # A browser does not send what follows #, so the token is in no proxy's log.
        tell(f"{person.name}의 로그인 링크입니다. {LINK_DAYS}일 동안 모든 권한을 가지니 남에게 보이지 마세요.")
        tell(f"{site.address}/#token={secret}")
    else:
        tell("발급받은 토큰으로 로그인하세요. 새 로그인 링크가 필요하면 --link를 붙여 실행하세요.")
    office.desk.close()
