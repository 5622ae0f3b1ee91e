"""A browser's session, in two halves: a cookie that scripts cannot read, and a proof that other sites cannot.

The cookie is the token, encrypted under a key made from the office's secret and the proof. So any server can open it, a
forged request lacks the proof, and a cookie that reaches another port of the same host is of no use there.
"""

import secrets
from base64 import urlsafe_b64encode
from contextlib import suppress

from cryptography.fernet import Fernet, InvalidToken
from starlette.requests import HTTPConnection
from starlette.responses import Response

from wonjang.server.problems import NotSignedInError
from wonjang.substrate.keys import Keys

COOKIE = "wonjang"
PROOF_HEADER = "X-CSRF-Token"
SESSION_SECONDS = 12 * 60 * 60


class Sessions:
    def __init__(self, keys: Keys, *, secure: bool) -> None:
        self._keys, self._secure = keys, secure
        # With this prefix, a browser lets no other subdomain set the cookie.
        self._name = f"__Host-{COOKIE}" if secure else COOKIE

    def begin(self, response: Response, token: str, proof: str) -> None:
        sealed = self._cipher(proof).encrypt(token.encode()).decode()
        response.set_cookie(self._name, sealed, secure=self._secure, httponly=True, samesite="strict")

    def end(self, response: Response) -> None:
        response.delete_cookie(self._name, secure=self._secure, httponly=True, samesite="strict")

    def token_in(self, request: HTTPConnection) -> str:
        sealed, proof = request.cookies.get(self._name), request.headers.get(PROOF_HEADER)
        if not (sealed and proof):
            raise NotSignedInError("로그인이 필요합니다. API는 Authorization: Bearer 헤더에 토큰을 넣어 부릅니다.")
        with suppress(InvalidToken):
            return self._cipher(proof).decrypt(sealed.encode(), SESSION_SECONDS).decode()
        raise NotSignedInError("로그인이 만료되었습니다. 다시 로그인해 주세요.")

    def _cipher(self, proof: str) -> Fernet:
        return Fernet(urlsafe_b64encode(bytes.fromhex(self._keys.digest("session", proof))))


def new_proof() -> str:
    return secrets.token_urlsafe(32)


def bearer_in(request: HTTPConnection) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else None
