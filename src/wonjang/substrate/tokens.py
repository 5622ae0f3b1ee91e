"""Access tokens. A secret is shown once; the database keeps only its keyed hash."""

import hmac
import re
import secrets
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from msgspec import Struct, json, structs
from sqlalchemy import insert, select, update

from wonjang.errors import InputError, NotFoundError, PermissionDeniedError
from wonjang.policy.people import ADMIN, ROLES, Person
from wonjang.substrate.clerk import Clerk
from wonjang.substrate.log import Log
from wonjang.substrate.records import TokenCreated, TokenRevoked
from wonjang.substrate.tables import tokens

MOST_DAYS = 36_500
_ID = re.compile(r"[0-9a-f]{12}")
_SECRET = re.compile(rf"wj_({_ID.pattern})_[0-9a-f]{{64}}")


class Token(Struct, frozen=True):
    id: str
    name: str
    roles: tuple[str, ...]
    created: datetime
    expires: datetime | None
    revoked: bool = False


class Tokens:
    def __init__(self, log: Log, clerk: Clerk) -> None:
        self._log = log
        self._clerk = clerk

    def create(self, person: Person, name: str, roles: Iterable[str], *, days: int | None = None) -> tuple[Token, str]:
        """Returns the token and its secret."""
        person.require(ADMIN)
        holder = Person(name, frozenset(roles))
        known = ROLES | {action.permission for action in self._clerk.actions.values()}
        if not holder.roles or not holder.roles <= known:
            raise InputError(f"역할은 다음 가운데 하나 이상이어야 합니다: {', '.join(sorted(known))}")
        if days is not None and not 1 <= days <= MOST_DAYS:
            raise InputError(f"유효 기간은 1일부터 {MOST_DAYS}일까지여야 합니다.")
        now = datetime.now(UTC)
        expires = now + timedelta(days) if days else None
        token = Token(secrets.token_hex(6), holder.name, tuple(sorted(holder.roles)), now, expires)
        secret, terms = f"wj_{token.id}_{secrets.token_hex(32)}", json.encode(token).decode()
        with self._log.writing() as entry:
            entry.connection.execute(
                insert(tokens).values(id=token.id, terms=terms, digest=self._digest(secret, terms))
            )
            entry.append(person, None, TokenCreated(token=token.id, name=token.name, roles=token.roles))
        return token, secret

    def list(self, person: Person) -> tuple[Token, ...]:
        person.require(ADMIN)
        with self._log.database.reading() as connection:
            rows = connection.execute(select(tokens)).all()
        found = [structs.replace(json.decode(row.terms, type=Token), revoked=row.digest is None) for row in rows]
        return tuple(sorted(found, key=lambda token: token.created))

    def revoke(self, person: Person, token_id: str) -> None:
        """Destroys the hash, so that no flag can be turned back."""
        person.require(ADMIN)
        chosen = tokens.c.id == token_id
        with self._log.writing() as entry:
            row = entry.connection.execute(select(tokens).where(chosen)).first() if _ID.fullmatch(token_id) else None
            if row is None:
                # Not repeated, in case the secret was given for the id.
                raise NotFoundError("그런 번호의 토큰이 없습니다.")
            if row.digest is not None:
                entry.connection.execute(update(tokens).where(chosen).values(digest=None))
                entry.append(person, None, TokenRevoked(token=token_id))

    def authenticate(self, secret: str) -> Person:
        if match := _SECRET.fullmatch(secret.strip()):
            with self._log.database.reading() as connection:
                row = connection.execute(select(tokens).where(tokens.c.id == match[1])).first()
            if row and row.digest and hmac.compare_digest(row.digest, self._digest(match[0], row.terms)):
                token = json.decode(row.terms, type=Token)
                if token.expires is None or datetime.now(UTC) < token.expires:
                    return Person(token.name, frozenset(token.roles), "token")
        raise PermissionDeniedError("토큰이 틀렸거나, 만료되었거나, 폐기되었습니다.")

    def _digest(self, secret: str, terms: str) -> str:
        """Covers the terms, so that roles added in the database void the token."""
        return self._log.keys.digest("token", f"{secret}\0{terms}")
