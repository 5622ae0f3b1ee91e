"""The research loop, and the gated tools under it."""

from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from tests.agent.scripts import DEDUCTION_RULE, DEPOSIT, DISMISSAL, claim, diligent, draft_of, model_of
from wonjang.agent import capabilities
from wonjang.agent.conclusion import conclude
from wonjang.agent.consulting import Consultation, Line
from wonjang.agent.draft import Draft
from wonjang.agent.flow import make_record
from wonjang.agent.intake import guard_input
from wonjang.agent.models.interface import Failure, Trouble
from wonjang.agent.models.scripted import ScriptedModel
from wonjang.agent.record import Section
from wonjang.errors import RefusedError
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Claim
from wonjang.evidence.moves import Cause, Mandate, Move
from wonjang.service.asking import Asking

FINALIZE = {"calls": [{"tool": "finalize"}]}


def researcher(step):
    return model_of(research=step, draft=lambda request: draft_of(request, claim(DEDUCTION_RULE, DEDUCTION_RULE)))


def moves(answer, refused=None):
    return [event.move for event in answer.trace if event.refused == refused]


def test_a_model_that_reads_and_attests_gets_to_answer(office):
    model = researcher(diligent)
    answer = office.ask(DEPOSIT, model=model, deep=True)
    assert [claim.text for claim in answer.claims] == [DEDUCTION_RULE]
    assert {Move.SEARCH, Move.OPEN, Move.ATTEST, Move.FINALIZE} <= set(moves(answer))
    assert Move.READ not in moves(answer)
    assert DEDUCTION_RULE not in str(model.requests[0].data)


def test_a_question_in_several_steps_goes_to_the_loop_unasked(office):
    question = "보증금은 언제 받나요? 그렇다면 이자도 붙나요? 월세는 공제되나요?"
    assert office.ask(question, model=researcher(diligent)).model_calls[0].prompt == "research.v1"
    assert office.ask(question, model=researcher(diligent), deep=False).model_calls[0].prompt == "expect.v1"


def test_an_early_finalize_gets_a_mandate_and_the_gate_reads(office):
    model = researcher(FINALIZE)
    answer = office.ask(DEPOSIT, model=model, deep=True)
    assert moves(answer, Cause.UNREAD) == [Move.FINALIZE]
    assert Move.READ in moves(answer)
    assert DEDUCTION_RULE in str(model.requests[-1].data["evidence"])


def dry_reader(request):
    hit = request.data["hits"][0]
    attest = {"tool": "attest", "id": hit["id"], "requirement": "보증금을 반환하여야 한다", "quote": "보증금"}
    return {"calls": [{"tool": "read", "id": hit["id"]}, attest, {"tool": "finalize"}]}


@pytest.mark.parametrize(("step", "cause"), [(FINALIZE, Cause.UNREAD), (dry_reader, Cause.DRY_READ)])
def test_a_model_that_will_not_read_reaches_the_cap_and_a_person(open_office, step, cause):
    model = researcher(step)
    answer = open_office(force_reads=False).ask(DEPOSIT, model=model, deep=True)
    assert len(model.requests) == capabilities.RESEARCH.steps
    assert moves(answer, cause)
    assert "refused" in model.requests[-1].data["replies"][-1]
    assert (answer.model, answer.route) == (None, "human_required")
    assert any("상한" in reason for reason in answer.reasons)


def test_excluding_everything_can_only_abstain(office):
    def exclude_all(request):
        excluded = [{"tool": "exclude", "id": hit, "reason": "관계없는 자료"} for hit in request.data["owed"]]
        return {"calls": [*excluded, {"tool": "finalize"}]}

    answer = office.ask(DEPOSIT, model=researcher(exclude_all), deep=True)
    assert (answer.route, answer.claims, moves(answer)[-1]) == ("rejected", (), Move.ABSTAIN)


def test_a_tool_outside_the_allowlist_is_neither_offered_nor_run(office, monkeypatch):
    monkeypatch.setattr(capabilities, "RESEARCH", replace(capabilities.RESEARCH, tools=("read", "attest", "finalize")))
    model = researcher({"calls": [{"tool": "search", "query": DISMISSAL}, {"tool": "finalize"}]})
    answer = office.ask(DEPOSIT, model=model, deep=True)
    assert "search" not in str(model.requests[0].schema)
    assert moves(answer).count(Move.SEARCH) == 1


@pytest.mark.parametrize(("cap", "sent"), [({"steps": 2}, 2), ({"tokens": 1200}, 1), ({"seconds": 3.5}, 3)])
def test_each_cap_stops_the_calls(cap, sent):
    model = ScriptedModel({"queries": ["가" * 2000]})
    consultation = Consultation(Line(model), replace(capabilities.RESEARCH, **cap), clock=count().__next__)
    outcomes = [consultation.ask("expect", {}, {}, dict) for _ in range(5)]
    assert len(model.requests) == sent
    assert outcomes[-1] == Failure(Trouble.CAP)


def stored(gate):
    return msgspec.json.decode(msgspec.json.encode(gate), type=Gate)


def test_an_outside_agent_is_held_until_it_has_read_with_its_gate_stored_between_calls(office):
    asking = Asking(office, office.person.as_agent())
    tools = asking.tools()
    gate, results = tools.search(asking.begin(DEPOSIT), DEPOSIT)
    [source] = [hit.id for hit in results.hits if hit.title.startswith("가상주택임대차법 제4조")]
    draft = Draft((Claim(DEDUCTION_RULE, (source,), DEDUCTION_RULE),))
    gate, mandate = asking.finalize(DEPOSIT, None, stored(gate), draft)
    assert isinstance(mandate, Mandate)
    assert office.desk.decisions(office.person) == []
    for hit in mandate.unread:
        gate, body = tools.read(stored(gate), hit.id)
        gate, _ = tools.attest(stored(gate), hit.id, body.passages[0].text, body.passages[0].text)
    gate, answer = asking.finalize(DEPOSIT, None, stored(gate), draft)
    assert answer.claims[0].refs == ("가상주택임대차법 제4조 제2항",)
    assert asking.finalize(DEPOSIT, None, stored(gate), draft)[1].cause is Cause.CLOSED


def test_an_id_that_no_search_returned_cannot_be_read(office):
    asking = Asking(office)
    gate, refusal = asking.tools().read(asking.begin(DEPOSIT), "law:sample-1:4")
    assert (refusal.cause, gate.ledger.entries) == (Cause.UNKNOWN_ID, ())


def test_the_tail_refuses_a_gate_that_has_not_opened(office):
    asking = Asking(office)
    context, tools = asking.context(), asking.tools()
    gate, _ = tools.force_reads(tools.search(asking.begin(DEPOSIT), DEPOSIT)[0])
    section = Section(Draft((Claim(DEDUCTION_RULE, ("E1",), DEDUCTION_RULE),)))
    record = make_record(guard_input(asking.inquiry(DEPOSIT), office.corpus.names), gate, [section], context)
    with pytest.raises(RefusedError):
        conclude("any", record, context)
