"""The judge, the arbiter, a replay and a reviewer's edit."""

import textwrap

import pytest
from msgspec.structs import replace

from tests.agent.scripts import DEDUCTION_RULE, DEPOSIT, RETURN_PASSAGE, RETURN_RULE, claim, drafter, model_of
from wonjang.agent import flow
from wonjang.agent.conclusion import replay
from wonjang.agent.consulting import Line
from wonjang.agent.context import Attachment
from wonjang.agent.models.interface import Failure, Trouble
from wonjang.agent.opinions import ModelArbiter, ModelJudge
from wonjang.errors import InputError
from wonjang.service.asking import Asking
from wonjang.service.models import arbiter_line, drafter_line, judge_line
from wonjang.settings import load_settings

LOOSE = "임대차가 끝난 날부터 30일 이내에 집주인은 세입자가 맡긴 돈을 내어 줄 책임을 집니다."


def decide(office, sentence, **advisers):
    asking = Asking(office)
    context = replace(asking.context(drafter(claim(sentence))), **advisers)
    return flow.decide(asking.inquiry(DEPOSIT), context), context


@pytest.mark.parametrize(
    ("verdict", "quote", "support"),
    [
        ("supported", RETURN_RULE, 0.98),
        ("unsupported", RETURN_RULE, 0.02),
        ("supported", "임대인은 언제든 보증금을 돌려준다.", 0.5),
        ("supported", "보증금", 0.5),
    ],
)
def test_a_judges_opinion_counts_only_with_a_verbatim_quote(verdict, quote, support):
    judge = ModelJudge(Line(model_of(judge={"verdict": verdict, "quote": quote})))
    assert judge.weigh(LOOSE, [RETURN_PASSAGE]).support == support


def test_a_judge_cannot_overrule_a_rule(office):
    judge = ModelJudge(Line(model_of(judge={"verdict": "supported", "quote": RETURN_RULE})))
    proposal, _ = decide(office, RETURN_RULE.replace("30일", "14일"), judge=judge)
    assert proposal.signals.repaired == 1


@pytest.mark.parametrize(("verdict", "ceiling"), [("sound", 1), ("incomplete", 0.65), ("misleading", 0.2)])
def test_the_arbiter_can_only_lower_confidence(office, verdict, ceiling):
    alone, _ = decide(office, RETURN_PASSAGE)
    arbiter = ModelArbiter(Line(model_of(arbiter={"verdict": verdict, "reason": "까닭"})))
    reviewed, _ = decide(office, RETURN_PASSAGE, arbiter=arbiter)
    assert reviewed.assessment.confidence.value == min(alone.assessment.confidence.value, ceiling)


@pytest.mark.parametrize(("role", "adviser"), [("judge", ModelJudge), ("arbiter", ModelArbiter)])
def test_an_adviser_that_fails_calls_for_a_person(office, role, adviser):
    proposal, _ = decide(office, LOOSE, **{role: adviser(Line(model_of(**{role: Failure(Trouble.TIMEOUT)})))})
    assert f"{role}_failed" in proposal.outcome
    assert proposal.stakes.needs_person


def test_a_replay_gives_the_same_proposal_and_calls_no_model(office):
    model = model_of(
        judge={"verdict": "supported", "quote": RETURN_RULE}, arbiter={"verdict": "incomplete", "reason": ""}
    )
    proposal, context = decide(office, LOOSE, judge=ModelJudge(Line(model)), arbiter=ModelArbiter(Line(model)))
    assert [request.purpose for request in model.requests] == ["judge", "arbiter"]
    assert replay(proposal, context) == proposal
    assert len(model.requests) == 2


def test_an_address_and_key_go_only_to_their_own_provider(home):
    given = {
        "MODEL": "vllm:a",
        "MODEL_URL": "http://127.0.0.1:9/v1",
        "MODEL_KEY": "k",
        "JUDGE": "vllm:b",
        "ARBITER": "openai:c",
    }
    settings = load_settings(home, {f"WONJANG_{name}": value for name, value in given.items()})
    lines = [drafter_line(settings), judge_line(settings), arbiter_line(settings), drafter_line(settings, "ollama:d")]
    assert [(line.model.url == given["MODEL_URL"], line.model.key) for line in lines] == [(True, "k")] * 2 + [
        (False, None)
    ] * 2
    assert drafter_line(settings, "none") is None


def edited(office, answer, change):
    text = office.desk.get(office.person, answer.decision_id).text
    decision = office.desk.edit(office.person, answer.decision_id, answer.hash, change(text))
    return decision, decision.text


@pytest.fixture(params=["quoted", "drafted", "memo"])
def answer(request, office):
    if request.param == "memo":
        return office.memo(DEPOSIT)
    sentences = claim(RETURN_PASSAGE), claim(DEDUCTION_RULE, DEDUCTION_RULE)
    return office.ask(DEPOSIT, model=drafter(*sentences) if request.param == "drafted" else None)


def test_an_edit_that_changes_nothing_keeps_every_claim(office, answer):
    decision, _ = edited(office, answer, lambda text: text)
    assert (decision.state, decision.proposal.signals.verified) == ("held", len(answer.claims))
    assert decision.proposal.signals.unsettled == 0


def test_wrapped_lines_and_a_copied_label_change_nothing(office, answer):
    def mailed(text):
        return "\n".join(["[미검토 초안]", *(textwrap.fill(line, 30) for line in text.splitlines())])

    decision, _ = edited(office, answer, mailed)
    assert (decision.proposal.signals.verified, decision.proposal.signals.unsettled) == (len(answer.claims), 0)


def test_a_sources_heading_cannot_be_edited(office):
    with pytest.raises(InputError, match="출처 표시"):
        edited(office, office.ask(DEPOSIT), lambda text: text.replace("[1] 가상", "[1] 옛 가상"))


def test_an_edit_with_a_wrong_figure_is_rejected_and_the_old_answer_stands(office, answer):
    decision, text = edited(office, answer, lambda text: text.replace("30일 이내", "14일 이내", 1))
    assert decision.state == "rejected"
    assert "고친 글의 오류" in text
    assert office.desk.get(office.person, answer.decision_id).state == "held"


def test_a_reviewers_own_advice_is_kept_and_not_shown_as_verified(office, answer):
    decision, text = edited(office, answer, lambda text: f"{text}\n먼저 내용증명을 보내 보십시오.")
    assert decision.proposal.signals.unsettled == 1
    assert text.index("검토자 의견(검증하지 않음)") < text.index("먼저 내용증명을")


def test_what_a_reviewer_cites_is_read_and_verified(office, answer):
    added = "가상근로법 제7조에 따라 사용자는 1년 동안 일한 근로자에게 18일의 유급휴가를 주어야 한다."
    decision, _ = edited(office, answer, lambda text: f"{text}\n{added}")
    assert decision.state == "held"
    assert "가상근로법 제7조" in [evidence.ref for evidence in decision.proposal.evidence]


def test_an_edit_that_cites_what_does_not_exist_is_rejected(office, answer):
    decision, _ = edited(office, answer, lambda text: f"{text}\n가상근로법 제99조에 따라 두 배를 받습니다.")
    assert decision.state == "rejected"


def test_the_log_replays_a_decision_and_its_edit(office, answer):
    decision, _ = edited(office, answer, lambda text: f"{text}\n먼저 내용증명을 보내 보십시오.")
    for decision_id in (answer.decision_id, decision.id):
        assert office.desk.log.replay(office.person, decision_id).differences == ()


def test_a_remote_arbiter_does_not_see_a_name_that_a_local_drafter_took_from_a_file(office, monkeypatch):
    arbiter = model_of(remote=True, arbiter={"verdict": "sound", "reason": ""})
    monkeypatch.setattr("wonjang.service.asking.arbiter_line", lambda _: Line(arbiter))
    model = drafter(claim(RETURN_RULE.replace("임대인은", "임대인 마바사는")))
    office.ask(DEPOSIT, files=[Attachment("계약서", "임대인: 마바사")], model=model)
    assert "임대인 [이름1]는" in arbiter.requests[0].data["draft"]
