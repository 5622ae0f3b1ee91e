"""Opens an office's desk, and says who is at the terminal."""

import getpass
from typing import TYPE_CHECKING

from wonjang.errors import SetupError
from wonjang.policy.people import ROLES, Person
from wonjang.policy.proposal import Proposal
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
    return Desk(settings.home, settings.database_url, _Reverifier(office), key_file=settings.key_file)


def local_person(office: "Wonjang") -> Person:
    """Whoever can read the key file runs the office, and so holds every built-in role unless they give a token."""
    if office.settings.token:
        return office.desk.tokens.authenticate(office.settings.token)
    try:
        return Person(office.settings.user or getpass.getuser(), ROLES)
    except (KeyError, OSError) as error:
        raise SetupError("운영체제의 사용자 이름을 알 수 없습니다. WONJANG_USER에 이름을 적으세요.") from error
