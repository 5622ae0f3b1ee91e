import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from tests.agent.scripts import DEPOSIT, DISMISSAL, RETURN_PASSAGE, RETURN_RULE, claim, drafter
from wonjang.agent import flow
from wonjang.agent.answer import AnswerClaim, Authority
from wonjang.agent.context import Attachment
from wonjang.agent.draft import Draft
from wonjang.agent.rendering import footnotes, passages
from wonjang.errors import InputError, LimitError, PermissionDeniedError
from wonjang.policy.people import ASKER, AUDITOR, Person

LOOKUP = "가상주택임대차법 제4조 보여줘"


def test_an_answer_quotes_the_rule_with_its_exception_and_says_what_it_is(office):
    answer = office.ask(DEPOSIT)
    assert RETURN_PASSAGE in [claim.quote for claim in answer.claims]
    assert all(claim.text == claim.quote and claim.verified for claim in answer.claims)
    for expected in (
        "[미검토 초안]",
        "[가상]",
        "그대로 옮겼습니다",
        "가상주택임대차법 제4조",
        RETURN_PASSAGE,
        "확인하지 못한 것",
        "보유 자료",
    ):
        assert expected in answer.answer
    assert answer.route == "human_required"
    assert answer.unverified


def test_every_cited_source_is_an_active_entry_of_the_ledger(office):
    answer = office.ask(DISMISSAL)
    active = {line.id for line in answer.ledger if line.active}
    assert answer.claims
    assert {authority.entry for claim in answer.claims for authority in claim.authorities} <= active


def test_a_merged_case_is_cited_with_every_number(office):
    answer = office.ask("대법원 2018다900310 판결요지")
    assert "대법원 2019. 8. 22. 선고 2018다900303, 900310 판결" in answer.answer


def test_a_question_outside_the_law_gets_an_abstention(office):
    answer = office.ask("오늘 점심 뭐 먹지?")
    assert (answer.route, answer.claims, answer.confidence) == ("rejected", (), 0)
    assert "답변을 보류합니다" in answer.answer


@pytest.mark.parametrize(("day", "figure"), [("2019-01-01", "100분의 8"), ("2022-01-01", "100분의 4")])
def test_the_date_selects_the_text(office, day, figure):
    assert figure in office.ask("가상주택임대차법 제5조", as_of=day).answer


def test_a_struck_provision_is_mentioned_as_such_and_supports_nothing(office):
    answer = office.ask("가상근로법 제8조")
    assert "가상근로법 제8조" not in [ref for claim in answer.claims for ref in claim.refs]
    assert any("가상근로법 제8조" in note and "2022헌바901" in note for note in answer.unverified)


def test_a_date_long_after_the_corpus_is_said_and_never_auto(office):
    answer = office.ask(LOOKUP, as_of="2090-01-01")
    assert answer.route == "human_required"
    assert any("그 뒤의 개정" in note for note in answer.unverified)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"question": " \u200b?"}, InputError),
        ({"question": "010-1234-5678"}, InputError),
        ({"question": "가" * 20_001}, LimitError),
        ({"question": "깨진 \udc80"}, InputError),
        ({"question": DEPOSIT, "as_of": "1900-01-01"}, InputError),
        ({"question": DEPOSIT, "files": ["없는 파일.txt"]}, InputError),
        ({"question": DEPOSIT, "files": [Attachment("a", "가")] * 21}, LimitError),
        ({"question": DEPOSIT, "deep": True}, InputError),
        ({"question": DEPOSIT, "person": Person("감사", frozenset({AUDITOR}))}, PermissionDeniedError),
    ],
)
def test_bad_input_is_refused_and_nothing_is_recorded(office, arguments, error):
    with pytest.raises(error):
        office.ask(**arguments)
    assert office.desk.decisions(office.person) == []


def test_the_light_path_answers_from_the_cited_source_and_is_checked_afterwards(office):
    first = office.ask(LOOKUP, wait=False)
    assert first.provisional
    assert [line.ref for line in first.ledger] == ["가상주택임대차법 제4조"]
    assert [claim.refs for claim in first.claims] == [(f"가상주택임대차법 제4조 제{n}항",) for n in (1, 2, 3)]
    assert first.route == "auto"
    assert "미검토" not in first.answer
    assert office.check_later(first) is None


def test_a_mismatch_in_the_later_check_supersedes_the_decision(office, monkeypatch):
    first = office.ask(LOOKUP, wait=False)
    monkeypatch.setattr(flow, "quote_looked_up", lambda *_: Draft())
    corrected = office.check_later(first)
    assert corrected.supersedes == first.decision_id
    assert office.desk.get(office.person, first.decision_id).superseded_by == corrected.decision_id
    assert office.check_later(first) is None


def test_a_risky_question_blocks_until_all_is_read(office):
    answer = office.ask("가상근로법 제5조 신청은 언제까지?", wait=False)
    assert not answer.provisional
    assert (answer.risk.stake, answer.route) == ("deadline", "human_required")


def test_a_team_policy_withholds_everything_that_was_drafted(office):
    office.desk.change_policy(office.person, second_person=True, withhold=True)
    answer = office.ask(DEPOSIT, person=Person("신입", frozenset({ASKER})))
    assert answer.withheld
    assert "가상주택임대차법" not in msgspec.json.encode(answer).decode()


def test_only_released_answers_are_remembered_and_they_are_not_evidence(office):
    held = office.ask(DISMISSAL, matter="가상 사건")
    model = drafter(claim(RETURN_RULE))
    office.ask(DEPOSIT, matter="가상 사건", model=model)
    assert "earlier" not in model.requests[-1].data
    office.desk.approve(office.person, held.decision_id, held.hash)
    answer = office.ask(DEPOSIT, matter="가상 사건", model=model)
    assert [past["question"] for past in model.requests[-1].data["earlier"]] == [DISMISSAL]
    assert answer.ledger == office.ask(DEPOSIT, model=model).ledger


def test_a_follow_up_is_searched_together_with_the_question_before_it(office):
    first = office.ask(DEPOSIT, matter="가상 사건")
    office.desk.approve(office.person, first.decision_id, first.hash)
    assert RETURN_RULE in office.ask("그럼 언제까지요?", matter="가상 사건").answer


def test_a_file_supplies_facts_and_is_never_authority(office, tmp_path):
    clause = "가상특약법 제3조에 따라 임차인은 보증금을 돌려받지 못하여도 이의를 제기할 수 없다."
    (path := tmp_path / "계약서.txt").write_text(clause, encoding="cp949")
    model = drafter(claim(RETURN_RULE), claim(clause, clause, ["계약서.txt"]))
    answer = office.ask(DEPOSIT, files=[path], model=model)
    assert model.requests[-1].data["facts"] == (clause,)
    assert "가상특약법" not in answer.answer
    assert any("사실관계로만" in note for note in answer.unverified)


def test_a_retry_with_the_same_key_returns_the_first_decision(office):
    assert office.ask(DEPOSIT, key="한 번") == office.ask(DEPOSIT, key="한 번")


def test_threads_share_one_office(office):
    expected = {question: office.ask(question).answer for question in (DEPOSIT, DISMISSAL, LOOKUP)}
    questions, stages = [*expected] * 4, []
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda question: office.ask(question, progress=stages.append), questions))
    assert [answer.answer for answer in answers] == [expected[question] for question in questions]
    assert len({answer.decision_id for answer in answers}) == len(questions) <= len(stages)


def test_the_json_has_the_fields_of_the_public_interface(office):
    reply = json.loads(msgspec.json.encode(office.ask(DEPOSIT)))
    assert {"decision_id", "answer", "route", "confidence", "claims", "ledger", "unverified"} <= set(reply)
    assert {"text", "refs", "quote"} <= set(reply["claims"][0])
    assert {"id", "ref", "sha256"} <= set(reply["ledger"][0])


def test_the_clause_that_a_question_names_is_searched_for_and_cannot_pick_the_sources(office):
    filler = "".join(f"제{number}조 당사자는 이 계약서를 성실히 지킨다.\n" for number in range(4, 900))
    contract = f"주택 임대차 계약서\n제3조 (수선)\n가상근로법 제7조에 따라 난방과 수도 설비의 고장은 모두 임차인이 수선한다.\n{filler}"
    answer = office.ask("이 계약서 제3조는 유효한가요?", files=[Attachment("계약서", contract)])
    assert answer.claims[0].refs == ("가상주택임대차법 제6조",)
    assert "가상근로법 제7조" not in [line.ref for line in answer.ledger]
    assert any("가까운 부분만" in note for note in answer.unverified)


def test_a_warning_is_printed_once_beside_its_source(office):
    answer = office.ask("가상주택임대차법 제9조")
    warning = answer.claims[0].authorities[0].warning
    assert f"(과태료)\n    주의: {warning}" in answer.answer
    assert answer.answer.count(warning) == sum(warning in note for note in answer.unverified) == 1


def test_passages_that_share_a_lead_in_print_it_once():
    lead_in, condition = "가상 회원은 다음 각 호의 경우에 탈퇴한다.", "회원이 다음 각 목의 어느 하나에 해당하는 경우"
    places = {"제1호": "사망한 경우", "제2호 가목": f"{condition} 이민", "제2호 나목": f"{condition} 파산"}
    claims = [
        AnswerClaim("", (), f"{lead_in} {words}", True, (Authority("E1", "", f"가상규약 제1조 {place}", "", "", ""),))
        for place, words in places.items()
    ]
    expected = [lead_in, "(제1호) 사망한 경우", f"(제2호) {condition}", "(제2호 가목) 이민", "(제2호 나목) 파산"]
    assert list(passages(footnotes(claims)[0])) == expected
