"""Requests to the service: paced, retried a few times, and accepted only if the reply has the expected root.

The key travels in the query string. So this uses urllib, which logs no address, and no error carries one or is
chained to one that does.
"""

import re
import threading
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit

from msgspec import Struct

from wonjang.corpus.importing.sources import MAX_FILE_BYTES
from wonjang.corpus.lawgokr.replies import LISTS, NO_RECORD, REJECTION, Node, parse_reply
from wonjang.errors import DocumentError, SetupError, SourceError
from wonjang.settings import LOOPBACK

ROWS_PER_PAGE = 100
# Each attempt's format, and the seconds to wait before it. One format has been down while the other worked.
_ATTEMPTS = (("XML", 0), ("JSON", 1), ("XML", 3))
_LIST, _RECORD = "lawSearch.do", "lawService.do"
# In a row. A few records fail for ever, and must not stop each sync at the same place.
_FAILURES_IN_AN_OUTAGE = {_LIST: 2, _RECORD: 10}
_REST_AFTER_OUTAGE, _REST_AFTER_REFUSAL = 30, 600
_LONGEST_RETRY_AFTER = 30
_PAGE = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|!--|html|head|body|script|meta)", re.IGNORECASE
)
# For each target, the root of a list and the name of its rows, then the root of one record.
_SHAPES = {
    "law": ("LawSearch", "law", "법령"),
    "eflaw": ("LawSearch", "law", "법령"),
    "lsAbrv": ("LawSearch", "law", ""),
    "admrul": ("AdmRulSearch", "admrul", "AdmRulService"),
    "prec": ("PrecSearch", "prec", "PrecService"),
    "detc": ("DetcSearch", "Detc", "DetcService"),
    "expc": ("Expc", "expc", "ExpcService"),
}


class _Failure(Struct, frozen=True):
    cause: str
    is_refusal: bool = False  # asking again would not help, and might pass for evading a block
    wait: int = 0


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        """Following one would hand the key to another address."""


class Client:
    """Threads may share one, and then share its pace."""

    def __init__(
        self, key: str, address: str, *, interval: float, timeout: float, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        parts = urlsplit(address)
        if not (parts.scheme == "https" or (parts.scheme == "http" and parts.hostname in LOOPBACK)):
            raise SetupError("법제처 주소(law_url)는 https://로 시작해야 합니다. 인증키가 주소에 실려 가기 때문입니다.")
        self._key, self._address, self._interval, self._timeout = key, address.rstrip("/"), interval, timeout
        self._opener, self._sleep, self._lock = urllib.request.build_opener(_NoRedirects), sleep, threading.Lock()
        self._next_turn = self._resting_until = 0.0
        self._failures, self._cause = 0, ""

    @property
    def is_resting(self) -> bool:
        """After a refusal or an outage nothing is asked for a while, and each call fails with that cause."""
        return time.monotonic() < self._resting_until

    def rows(self, target: str, most_pages: int, **query: str) -> Iterator[Node]:
        """Every row of a list. One that cannot be read to its end is an error, and never a shorter list."""
        root, name, _ = _SHAPES[target]
        seen, previous = 0, None
        for page in range(1, most_pages + 1):
            paging = {"target": target, "display": str(ROWS_PER_PAGE), "page": str(page)}
            reply = self._ask(_LIST, paging | query, root)
            rows, total = (reply.nodes(name), reply.count("totalCnt")) if reply else ([], 1)
            if rows == previous or (not rows and seen < total):
                break
            if total > most_pages * ROWS_PER_PAGE:
                raise SourceError(f"법제처의 검색 결과가 {total:,}건이나 되어 그 가운데에서 찾지 못했습니다.")
            yield from rows
            seen, previous = seen + len(rows), rows
            if seen >= total:
                return
        raise SourceError("법제처의 목록이 중간에 끊겼습니다.")

    def record(self, target: str, **query: str) -> Node | None:
        """None if the service says that it has no text under that identifier."""
        return self._ask(_RECORD, {"target": target} | query, _SHAPES[target][2])

    def _ask(self, path: str, query: Mapping[str, str], root: str) -> Node | None:
        if self.is_resting:
            raise SourceError(self._cause)
        failure = _Failure("")
        for form, wait in _ATTEMPTS:
            self._wait_for_turn(max(wait, failure.wait))
            body = self._get(f"{self._address}/{path}?{urlencode({'OC': self._key, 'type': form, **query})}")
            outcome = body if isinstance(body, _Failure) else _accept(body, root)
            if not isinstance(outcome, _Failure):
                self._failures = 0
                return outcome
            failure = outcome
            if failure.is_refusal:
                break
        self._failures, self._cause = self._failures + 1, failure.cause.replace(self._key, "***")
        if failure.is_refusal or self._failures >= _FAILURES_IN_AN_OUTAGE[path]:
            self._resting_until = time.monotonic() + (_REST_AFTER_REFUSAL if failure.is_refusal else _REST_AFTER_OUTAGE)
        raise SourceError(self._cause)

    def _wait_for_turn(self, at_least: float) -> None:
        with self._lock:
            now = time.monotonic()
            turn = max(now, self._next_turn)
            self._next_turn = turn + self._interval
        self._sleep(max(turn - now, at_least))

    def _get(self, address: str) -> bytes | _Failure:
        request = urllib.request.Request(address, headers={"User-Agent": "wonjang"})
        try:
            with self._opener.open(request, timeout=self._timeout) as response:
                body: bytes = response.read(MAX_FILE_BYTES + 1)
        except HTTPError as error:
            with error:
                return _failure_of(error.code, error.headers.get("Retry-After", ""))
        except (OSError, HTTPException, ValueError) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, TimeoutError):
                return _Failure(f"법제처가 {self._timeout:g}초 안에 응답하지 않았습니다.")
            return _Failure(f"법제처에 연결하지 못했거나 연결이 끊겼습니다({type(reason).__name__}).")
        return body if len(body) <= MAX_FILE_BYTES else _Failure("법제처의 응답이 너무 큽니다.")


def _failure_of(status: int, retry_after: str) -> _Failure:
    if status in (401, 403):
        return _Failure(f"법제처가 접근을 거부했습니다(HTTP {status}). 인증키와 등록한 IP 주소를 확인하십시오.", True)
    wait = min(int(retry_after[:6]), _LONGEST_RETRY_AFTER) if retry_after.isdecimal() else 0
    return _Failure(f"법제처가 요청을 처리하지 못했습니다(HTTP {status}).", wait=wait)


def _accept(body: bytes, expected: str) -> Node | _Failure | None:
    if not body.strip():
        return _Failure("법제처가 빈 응답을 보냈습니다.")
    if _PAGE.match(body):
        if b"location.assign" in body:
            cause = "법제처 사이트가 자동 접속 확인 화면으로 요청을 막았습니다. 이 서버의 접속 허용을 법제처에 문의하십시오."
            return _Failure(cause, True)
        return _Failure(
            "법제처가 자료 대신 안내 화면을 보냈습니다. 점검 중이거나, 인증키에 이 API의 사용 승인이 없을 수 있습니다."
        )
    try:
        root, reply = parse_reply(body)
    except DocumentError as error:
        return _Failure(f"법제처의 응답을 읽을 수 없습니다. {error}")
    if root == REJECTION:
        said = " ".join(f"{reply.text('result')} {reply.text('msg')}".split())
        return _Failure(
            f"법제처가 요청을 거부했습니다. open.law.go.kr에서 인증키와 등록한 IP 주소를 확인하십시오. 법제처의 안내: {said}",
            True,
        )
    if root == NO_RECORD and "일치하는" in reply.text():
        return None
    if root != expected or (root in LISTS and not ("totalCnt" in reply and reply.text("resultCode") in ("", "00"))):
        return _Failure("법제처가 요청한 것과 다른 응답을 보냈습니다.")
    return reply
