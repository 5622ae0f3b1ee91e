"""Each error as an HTTP status and one shape of JSON."""

import logging
from collections.abc import Mapping

import msgspec
from msgspec import Struct
from starlette.responses import Response

from wonjang import errors
from wonjang.surrogates import showable

logger = logging.getLogger("wonjang.server")


class NotSignedInError(errors.RefusedError):
    """No token or session, or one that has ended."""


class TooLargeError(errors.LimitError):
    """The request's body."""


class TooManyError(errors.RefusedError):
    """One person's requests, in a second or at once."""


class Problem(Struct, frozen=True):
    """`error` is a Korean sentence for the user, and `code` is for programs."""

    error: str
    code: str
    status: int


_KINDS: dict[type, tuple[str, int]] = {
    NotSignedInError: ("not_signed_in", 401),
    errors.PermissionDeniedError: ("permission_denied", 403),
    errors.NotFoundError: ("not_found", 404),
    errors.RefusedError: ("conflict", 409),
    TooLargeError: ("too_large", 413),
    errors.InputError: ("input", 422),
    errors.LimitError: ("limit", 422),
    errors.DocumentError: ("document", 422),
    TooManyError: ("too_many", 429),
    errors.DependencyError: ("dependency", 502),
    errors.StateError: ("state", 503),
    errors.SetupError: ("setup", 503),
    errors.NoCorpusError: ("no_corpus", 503),
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "5"}}
INTERNAL = Problem("서버에서 예상하지 못한 오류가 났습니다. 관리자에게 알려 주세요.", "internal", 500)


def problem_of(error: Exception) -> Problem:
    """What was not foreseen is logged and not shown, since its message could hold anything."""
    if kind := next((_KINDS[cls] for cls in type(error).__mro__ if cls in _KINDS), None):
        return Problem(showable(error), *kind)
    logger.error("요청을 처리하지 못했습니다.", exc_info=error)
    return INTERNAL


def refusal(problem: Problem, headers: Mapping[str, str] | None = None) -> Response:
    return json_response(problem, problem.status, headers or _HEADERS.get(problem.status))


def json_response(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")
