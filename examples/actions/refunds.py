"""An action of one's own: a model proposes refunds from a client account, and only the desk moves the money.

Run it with `python refunds.py`. To review refunds with `wonjang review`, put this folder on PYTHONPATH and set
`actions = "refunds:ACTIONS"`.
"""

import tempfile
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from sqlalchemy import BigInteger, Column, MetaData, Table, Text, insert, select, update

from wonjang import Action, Application, Desk, Person, RefusedError

SMALL = 50_000
LIMIT = 10_000_000

accounts = Table("accounts", MetaData(), Column("name", Text, primary_key=True), Column("won", BigInteger))


class Refund(Struct, frozen=True, forbid_unknown_fields=True):
    to: str
    won: Annotated[int, Meta(gt=0)]


def within_limit(refund: Refund) -> str | None:
    return f"한 번에 {LIMIT:,}원까지 돌려줄 수 있습니다." if refund.won > LIMIT else None


def pay(refund: Refund, application: Application) -> str:
    """Writes through the desk's transaction, so the money and its record move together or not at all."""
    for name, won in ((refund.to, refund.won), ("예수금", -refund.won)):
        covered = (accounts.c.name == name) & (accounts.c.won + won >= 0)
        if not application.connection.execute(
            update(accounts).where(covered).values(won=accounts.c.won + won)
        ).rowcount:
            raise RefusedError(f"{name} 계좌가 없거나 잔액이 모자랍니다.")
    return f"이체 {application.key}"


REFUND = Action("refund", Refund, pay, "treasurer", rules=[within_limit], high_risk=lambda refund: refund.won > SMALL)
ACTIONS = [REFUND]


def open_accounts(desk: Desk) -> None:
    with desk.database.writing() as connection:
        accounts.create(connection)
        connection.execute(insert(accounts), [{"name": "예수금", "won": 1_000_000}, {"name": "가상 의뢰인", "won": 0}])


def balances(desk: Desk) -> dict[str, int]:
    with desk.database.reading() as connection:
        return {row.name: row.won for row in connection.execute(select(accounts).order_by(accounts.c.name))}


def main(home: Path) -> None:
    desk = Desk(home, actions=ACTIONS)
    open_accounts(desk)
    agent, treasurer = Person("사무원").as_agent(), Person("회계", frozenset({"treasurer"}))
    for won in (30_000, 700_000, 99_000_000):
        from_the_model = {"to": "가상 의뢰인", "won": won}
        decision = desk.submit(agent, REFUND.propose(from_the_model, "남은 예수금을 돌려주세요"))
        print(f"{won:,}원: {decision.route}")
        if decision.state == "held":
            desk.approve(treasurer, decision.id, decision.hash)
            desk.approve(treasurer, decision.id, decision.hash)  # a retry moves nothing
    print(balances(desk))
    desk.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
