import pydantic
import pytest

from examples.actions import refunds
from examples.actions.refunds import REFUND, balances
from tests.substrate.office import ADMIN, ASKER, AUDITOR, LAWYER, kinds
from wonjang.errors import ConflictError, NotFoundError, SetupError
from wonjang.policy.people import Person
from wonjang.substrate.actions import Action
from wonjang.substrate.desk import Desk

TREASURER = Person("가상 회계", frozenset({"treasurer"}))
CLIENT = "가상 의뢰인"


@pytest.fixture
def bank(desk):
    desk.register(REFUND)
    refunds.open_accounts(desk)
    return desk


def refund(desk, won, **options):
    return desk.submit(ASKER, REFUND.propose({"to": CLIENT, "won": won}, "환급"), **options)


def test_the_example_pays_each_sound_refund_once(home, capsys):
    refunds.main(home)
    assert capsys.readouterr().out.splitlines() == [
        "30,000원: auto",
        "700,000원: human_required",
        "99,000,000원: rejected",
        "{'가상 의뢰인': 730000, '예수금': 270000}",
    ]


def test_the_type_and_the_rules_reject_before_anyone_is_asked(bank):
    for won, reason in [(-5, "형식"), ("많이", "형식"), (10_000_001, "10,000,000원까지")]:
        decision = refund(bank, won)
        assert decision.state == "rejected"
        assert reason in decision.assessment.reasons[-1]
    assert balances(bank)[CLIENT] == 0


def test_money_moves_only_on_the_actions_own_permission(bank):
    held = refund(bank, 100_000, key="k")
    with pytest.raises(NotFoundError):
        bank.approve(LAWYER, held.id, held.hash)
    with pytest.raises(ConflictError):
        refund(bank, 900_000, key="k")
    edited = bank.edit(TREASURER, held.id, held.hash, f'{{"to": "{CLIENT}", "won": 10}}')
    assert (edited.state, balances(bank)[CLIENT]) == ("held", 0)
    assert bank.approve(TREASURER, edited.id, edited.hash).notes == (f"이체 {edited.id}",)
    assert balances(bank)[CLIENT] == 10
    assert bank.log.replay(AUDITOR, edited.id).same
    with pytest.raises(ConflictError):
        bank.edit(TREASURER, edited.id, edited.hash, "{}")


def test_a_refusal_halfway_undoes_the_half_and_is_logged(bank):
    held = refund(bank, 2_000_000)
    assert bank.approve(TREASURER, held.id, held.hash).state == "failed"
    assert balances(bank) == {CLIENT: 0, "예수금": 1_000_000}
    assert kinds(bank) == ["decided", "approved", "failed"]


def test_rules_are_checked_again_when_the_change_is_applied(bank, monkeypatch):
    held = refund(bank, 500_000)
    monkeypatch.setattr(refunds, "LIMIT", 100)
    assert bank.approve(TREASURER, held.id, held.hash).state == "failed"


def test_a_crash_in_the_handler_keeps_the_approval_and_the_key(desk, home, database_url):
    calls = []

    def call_the_bank(_, application):
        calls.append(application.key)
        if len(calls) == 1:
            raise TimeoutError

    wire = Action("wire", int, call_the_bank)
    desk.register(wire)
    held = desk.submit(ASKER, wire.propose(1, "송금"))
    with pytest.raises(TimeoutError):
        desk.approve(LAWYER, held.id, held.hash)
    with pytest.raises(ConflictError):
        desk.log.erase(ADMIN, held.id)
    restarted = Desk(home, database_url)
    with pytest.raises(SetupError, match="wire"):
        restarted.approve(LAWYER, held.id, held.hash)
    restarted.register(wire)
    assert [one.state for one in restarted.resume(ADMIN)] == ["applied"]
    assert restarted.resume(ADMIN) == []
    assert desk.approve(LAWYER, held.id, held.hash).state == "applied"
    assert calls == [held.id] * 2
    restarted.close()


def submitted(desk, action, value):
    desk.register(action)
    return desk.submit(ASKER, action.propose(value, "가상 요청"))


@pytest.mark.parametrize("won", [5, -5])
def test_a_predicate_is_not_read_backwards_as_a_rule(desk, won):
    with pytest.raises(SetupError, match="이유"):
        submitted(desk, Action("pay", int, lambda *_: None, rules=[lambda won: won > 0]), won)


def test_a_handler_that_would_never_be_awaited_is_refused():
    async def send(value, application):
        return None

    with pytest.raises(SetupError, match="async"):
        Action("send", int, send)


@pytest.mark.parametrize(("high_risk", "state"), [(False, "applied"), (True, "held"), (lambda _: None, "held")])
def test_only_a_plain_no_makes_an_action_low_risk(desk, high_risk, state):
    assert submitted(desk, Action("pay", int, lambda *_: None, high_risk=high_risk), 5).state == state


def test_any_receipt_leaves_the_queue_readable(desk):
    submitted(desk, Action("pay", int, lambda *_: {"receipt": 7}, high_risk=False), 5)
    assert desk.decisions(AUDITOR)[0].notes == ("{'receipt': 7}",)


def test_a_pydantic_model_can_be_the_type(desk):
    class Mail(pydantic.BaseModel):
        copies: pydantic.PositiveInt

    mail = Action("mail", Mail, lambda mail, _: f"sent {mail.copies}", high_risk=False)
    assert submitted(desk, mail, Mail(copies=2)).notes == ("sent 2",)
    assert submitted(desk, mail, {"copies": 0}).state == "rejected"


def test_a_handler_that_keeps_failing_holds_up_no_other(desk):
    down, sent = {1, 2, 3}, []

    def send(number, _):
        if number in down:
            raise TimeoutError
        sent.append(number)

    action = Action("send", int, send, high_risk=False)
    for number in (1, 2, 3):
        with pytest.raises(TimeoutError):
            submitted(desk, action, number)
    down -= {2, 3}
    with pytest.raises(TimeoutError):
        desk.resume(ADMIN)
    assert sent == [2, 3]
