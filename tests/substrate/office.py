"""Invented people and proposals, and the hands of someone who has the database but not the key."""

from msgspec import structs

from wonjang.policy.confidence import Signals
from wonjang.policy.people import Person
from wonjang.policy.proposal import RELEASE_ANSWER, Change, Evidence, Proposal, Versions, new_decision_id
from wonjang.policy.routing import Stakes
from wonjang.substrate.triggers import protect_log

ASKER = Person("가상 질문자")
STRANGER = Person("가상 타인")
LAWYER = Person("가상 변호사", frozenset({"asker", "reviewer"}))
PARTNER = Person("가상 대표", frozenset({"asker", "reviewer"}))
AUDITOR = Person("가상 감사", frozenset({"auditor"}))
ADMIN = Person("가상 관리자", frozenset({"admin"}))
LOW_RISK = Stakes(high_risk=False)


def answer(text="가상의 답변", question="가상의 질문", **fields):
    defaults = {
        "signals": Signals(verified=2),
        "evidence": (Evidence("E1", "가상법 제1조", "e" * 64),),
        "versions": Versions(model="quoting", prompt="1", corpus="c1"),
    }
    change = Change.of(RELEASE_ANSWER, {"answer": text})
    return Proposal(decision_id=new_decision_id(), question=question, change=change, **(defaults | fields))


class WordChecker:
    """Finds fault with any answer that holds its forbidden word."""

    forbidden = "거짓"

    def replay(self, proposal):
        faulty = int(self.forbidden in proposal.change.payload)
        return structs.replace(proposal, signals=Signals(verified=2 - faulty, faulty=faulty))

    def revise(self, proposal, text):
        return self.replay(answer(text, proposal.question, stakes=proposal.stakes))


def kinds(desk, decision_id=None):
    return [record.event.kind for record in desk.log.show(AUDITOR, decision_id, limit=1000)]


def sql(desk, *statements):
    with desk.database.writing() as connection:
        for statement in statements:
            result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None


def tamper(desk, *statements):
    """Drops the triggers, changes the log, and puts them back."""
    on = "" if desk.database.file else " ON log"
    sql(desk, f"DROP TRIGGER log_no_update{on}", f"DROP TRIGGER log_no_delete{on}", *statements)
    with desk.database.writing() as connection:
        protect_log(connection)
