"""Opens an office's desk, and says who is at the terminal."""

import getpass
import pkgutil
from typing import TYPE_CHECKING, Any

from wonjang.errors import SetupError
from wonjang.policy.people import ROLES, Person
from wonjang.policy.proposal import Proposal
from wonjang.substrate.actions import Action
from wonjang.substrate.desk import Desk

if TYPE_CHECKING:
    from wonjang.service.office import Wonjang


class _Reverifier:
    """Opens the corpus only when an answer is edited or replayed, so that the rest of the desk works without one."""

    def __init__(self, office: "Wonjang") -> None:
        self._office = office

    def replay(self, proposal: Proposal) -> Proposal:
        from wonjang.service.asking import replay

        return replay(self._office, proposal)

    def revise(self, proposal: Proposal, text: str) -> Proposal:
        from wonjang.service.asking import revise

        return revise(self._office, proposal, text)


def open_desk(office: "Wonjang") -> Desk:
    settings = office.settings
    return Desk(
        settings.home,
        settings.database_url,
        _Reverifier(office),
        _own_actions(settings.actions),
        key_file=settings.key_file,
    )


def local_person(office: "Wonjang") -> Person:
    """Whoever can read the key file runs the office, and so holds every role unless they give a token."""
    if office.settings.token:
        return office.desk.tokens.authenticate(office.settings.token)
    roles = ROLES | {action.permission for action in _own_actions(office.settings.actions)}
    try:
        return Person(office.settings.user or getpass.getuser(), roles)
    except (KeyError, OSError) as error:
        raise SetupError("운영체제의 사용자 이름을 알 수 없습니다. WONJANG_USER에 이름을 적으세요.") from error


def _own_actions(name: str | None) -> list[Action[Any]]:
    try:
        found = pkgutil.resolve_name(name) if name else []
    except (ImportError, AttributeError, ValueError) as error:
        raise SetupError(f"actions 설정({name})을 불러올 수 없습니다: {error}") from error
    if not isinstance(found, list | tuple) or not all(isinstance(action, Action) for action in found):
        raise SetupError(f"actions 설정({name})은 Action의 목록을 가리켜야 합니다.")
    return list(found)
