"""Who is acting, and in which roles."""

import re
import unicodedata
from typing import Literal

from msgspec import Struct, structs

from wonjang.errors import InputError, PermissionDeniedError

ASKER = "asker"
REVIEWER = "reviewer"
AUDITOR = "auditor"
ADMIN = "admin"
ROLES = frozenset({ASKER, REVIEWER, AUDITOR, ADMIN})

LONGEST_NAME = 100
_ROLE = re.compile(r"[\w.:-]{1,50}")


class Person(Struct, frozen=True):
    """No role implies another. An action's own permission, such as "treasurer", is one more role.

    `via` says how the name was established, and is logged with it.
    """

    name: str
    roles: frozenset[str] = frozenset({ASKER})
    via: Literal["local", "token", "agent"] = "local"

    def __post_init__(self) -> None:
        name = unicodedata.normalize("NFC", " ".join(self.name.split()))
        if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
            raise InputError(f"사용자 이름은 보이는 글자 1~{LONGEST_NAME}자여야 합니다: {self.name[:LONGEST_NAME]!r}")
        if isinstance(self.roles, str) or not all(_ROLE.fullmatch(role) for role in self.roles):
            raise InputError(f"역할은 공백 없는 이름의 집합이어야 합니다: {self.roles!r}")
        structs.force_setattr(self, "name", name)
        structs.force_setattr(self, "roles", frozenset(self.roles))

    def has(self, *roles: str) -> bool:
        """Whether any one of the roles is held."""
        return not self.roles.isdisjoint(roles)

    def require(self, *roles: str) -> None:
        if not self.has(*roles):
            raise PermissionDeniedError(f"{self.name}에게는 {' 또는 '.join(roles)} 권한이 없습니다.")

    def is_among(self, names: tuple[str, ...]) -> bool:
        """Case is ignored, so that Kim is no second person to kim."""
        return self.name.casefold() in {name.casefold() for name in names}

    def as_agent(self) -> "Person":
        """For a model that acts on this person's behalf: it may ask, and nothing else."""
        return Person(self.name, self.roles & {ASKER}, "agent")
