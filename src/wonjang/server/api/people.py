"""Signing in, tokens and the approval policy."""

from fastapi import Request, Response
from msgspec import UNSET, Struct, UnsetType, to_builtins

from wonjang.policy.routing import Policy
from wonjang.server.problems import NotSignedInError, json_response
from wonjang.server.routing import Body, Call, Routes, Shape
from wonjang.server.sessions import bearer_in, new_proof
from wonjang.settings import NO_MODEL
from wonjang.substrate.tokens import Token

routes = Routes("people")


class Me(Struct, frozen=True):
    """`model` is the one that drafts this office's answers, if any."""

    name: str
    roles: list[str]
    model: str | None


class Session(Struct, frozen=True):
    """The page sends `proof` as X-CSRF-Token with every request."""

    proof: str


class Tokens(Struct, frozen=True):
    tokens: tuple[Token, ...]


class TokenRequest(Body, frozen=True):
    name: str
    roles: tuple[str, ...]
    days: int | None = None


class Issued(Struct, frozen=True):
    """`secret` is shown this once."""

    token: Token
    secret: str


class PolicyChange(Body, frozen=True):
    """What is left out stays as it is."""

    auto_threshold: float | UnsetType = UNSET
    recommended_threshold: float | UnsetType = UNSET
    arbiter_sample_rate: float | UnsetType = UNSET
    second_person: bool | UnsetType = UNSET
    withhold: bool | UnsetType = UNSET


@routes.raw("POST", "/session", Shape(result=Session))
async def sign_in(request: Request) -> Response:
    """Trades a token for a browser's session of 12 hours. A session cannot renew itself."""
    if not (token := bearer_in(request)):
        raise NotSignedInError("로그인하려면 토큰이 필요합니다.")
    session = Session(new_proof())
    response = json_response(session)
    request.app.state.sessions.begin(response, token, session.proof)
    return response


@routes.raw("DELETE", "/session", Shape())
async def sign_out(request: Request) -> Response:
    """Removes the cookie. To end every session of a token, revoke it."""
    response = json_response(None)
    request.app.state.sessions.end(response)
    return response


@routes.route("GET", "/me")
def me(call: Call) -> Me:
    """Whose token this is."""
    model = call.office.settings.model
    return Me(call.person.name, sorted(call.person.roles), None if model == NO_MODEL else model)


@routes.route("GET", "/tokens")
def list_tokens(call: Call) -> Tokens:
    """Needs `admin`."""
    return Tokens(call.office.desk.tokens.list(call.person))


@routes.route("POST", "/tokens")
def create_token(call: Call, body: TokenRequest) -> Issued:
    """Needs `admin`."""
    return Issued(*call.office.desk.tokens.create(call.person, body.name, body.roles, days=body.days))


@routes.route("POST", "/tokens/{token_id}/revoke")
def revoke_token(call: Call, token_id: str) -> None:
    """Ends the token and its sessions on every server at once. Needs `admin`."""
    call.office.desk.tokens.revoke(call.person, token_id)


@routes.route("GET", "/policy")
def show_policy(call: Call) -> Policy:
    """The approval policy in force."""
    return call.office.desk.policy()


@routes.route("PATCH", "/policy")
def change_policy(call: Call, body: PolicyChange) -> Policy:
    """The change is logged. Needs `admin`."""
    return call.office.desk.change_policy(call.person, **to_builtins(body))
