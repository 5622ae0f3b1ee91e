import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.substrate.office import ADMIN, ASKER, AUDITOR, LAWYER, LOW_RISK, PARTNER, STRANGER, answer, kinds, sql
from wonjang.errors import ConflictError, InputError, NotFoundError, PermissionDeniedError, StateError
from wonjang.policy.confidence import Confidence, Signals
from wonjang.policy.people import Person
from wonjang.policy.routing import Assessment, Route


def test_a_held_answer_is_a_marked_draft_until_its_asker_approves_it(desk):
    held = desk.submit_answer(LAWYER, answer(), "가상 사건")
    assert (held.state, held.label, held.text) == ("held", "미검토 초안", "가상의 답변")
    assert desk.memory(LAWYER, "가상 사건") == ()
    released = desk.approve(LAWYER, held.id, held.hash[:12], "확인함")
    assert (released.state, released.reviewer, released.notes) == ("applied", LAWYER.name, ("확인함",))
    assert desk.get(LAWYER, held.id) == released
    assert [one.answer for one in desk.memory(LAWYER, unicodedata.normalize("NFD", " 가상  사건"))] == ["가상의 답변"]
    assert kinds(desk) == ["decided", "approved", "applied"]


def test_the_agent_cannot_choose_its_route_or_its_approver(desk):
    claimed = answer(assessment=Assessment(Confidence(1.0), Route.AUTO, ()), permission="asker")
    decision = desk.submit(ASKER, claimed)
    assert (decision.route, decision.permission) == ("human_required", "reviewer")
    assert desk.submit(ASKER, answer(stakes=LOW_RISK)).label == "자동 승인됨(사람의 검토 없음)"


def test_an_approval_needs_the_permission_and_the_hash(desk):
    held, other = desk.submit(LAWYER, answer()), desk.submit(LAWYER, answer())
    rejected = desk.submit(LAWYER, answer(signals=Signals(verified=5, faulty=1)))
    for person, decision, hash, error in [
        (LAWYER.as_agent(), held, held.hash, PermissionDeniedError),
        (AUDITOR, held, held.hash, PermissionDeniedError),
        (ADMIN, held, held.hash, PermissionDeniedError),
        (STRANGER, held, held.hash, NotFoundError),
        (PARTNER, held, other.hash, ConflictError),
        (PARTNER, held, "", InputError),
        (PARTNER, rejected, rejected.hash, ConflictError),
    ]:
        with pytest.raises(error):
            desk.approve(person, decision.id, hash)
    assert kinds(desk) == ["decided"] * 3


def test_an_approval_is_used_once(desk):
    held = desk.submit(ASKER, answer())
    first = desk.approve(LAWYER, held.id, held.hash)
    assert desk.approve(LAWYER, held.id, held.hash) == first
    sql(desk, "UPDATE decisions SET status = 'held'")
    for settle in (desk.approve, desk.decline):
        with pytest.raises(ConflictError):
            settle(PARTNER, held.id, held.hash)
    assert kinds(desk) == ["decided", "approved", "applied"]


def test_of_racing_reviewers_one_wins(desk):
    held = desk.submit(ASKER, answer())

    def settle(number):
        person = Person(f"검토자 {number}", frozenset({"reviewer"}))
        return (desk.approve if number % 2 else desk.decline)(person, held.id, held.hash)

    with ThreadPoolExecutor(8) as pool:
        errors = [future.exception() for future in [pool.submit(settle, number) for number in range(8)]]
    assert [isinstance(error, ConflictError) for error in errors if error] == [True] * 7
    assert kinds(desk) in (["decided", "approved", "applied"], ["decided", "declined"])


def test_text_altered_in_the_database_is_never_shown_or_approved(desk):
    held = desk.submit(ASKER, answer())
    sql(desk, "UPDATE texts SET body = replace(body, '답변', '위조')")
    with pytest.raises(StateError, match="해시"):
        desk.approve(LAWYER, held.id, held.hash)
    assert [(one.text, one.label[:3]) for one in desk.decisions(LAWYER)] == [(None, "손상됨")]
    assert desk.log.erase(ADMIN, held.id) == [held.id]


def test_an_edit_is_verified_again_as_a_new_proposal(desk):
    held = desk.submit(ASKER, answer(stakes=LOW_RISK, signals=Signals(verified=1, unsettled=1)), "사건")
    assert desk.edit(LAWYER, held.id, held.hash, "거짓 답변").state == "rejected"
    assert desk.get(ASKER, held.id).state == "held"
    edited = desk.edit(LAWYER, held.id, held.hash, "고친 답변")
    assert (edited.route, edited.corrects, edited.owner) == ("human_required", held.id, ASKER.name)
    for decision in (held, edited):
        with pytest.raises(ConflictError):
            desk.approve(LAWYER, decision.id, held.hash)
    desk.approve(LAWYER, edited.id, edited.hash)
    assert [one.answer for one in desk.memory(ASKER, "사건")] == ["고친 답변"]
    assert desk.log.replay(AUDITOR, edited.id).same


def test_a_later_check_supersedes_a_released_answer(desk):
    first = desk.submit(ASKER, answer("처음", stakes=LOW_RISK), "사건")
    correction = answer("정정")
    second = desk.supersede(ASKER, first.id, correction)
    assert desk.supersede(ASKER, first.id, correction) == second
    old = desk.get(ASKER, first.id)
    assert (old.state, old.superseded_by, second.corrects, second.matter) == ("superseded", second.id, first.id, "사건")
    assert desk.memory(ASKER, "사건") == ()
    with pytest.raises(ConflictError):
        desk.supersede(ASKER, first.id, answer("또 정정"))


def test_a_team_policy_needs_a_second_person_and_withholds_the_text(desk):
    desk.change_policy(ADMIN, second_person=True, withhold=True)
    held = desk.submit(LAWYER, answer("비밀 초안", draft="비밀 초안"), "사건", key="k")
    desk.change_policy(ADMIN, second_person=False, withhold=False)
    views = [
        held,
        desk.get(LAWYER, held.id),
        desk.submitted(LAWYER, "k"),
        *desk.decisions(LAWYER),
        desk.get(ADMIN, held.id),
    ]
    assert all(view.withheld and "비밀 초안" not in repr(view) for view in views)
    with pytest.raises(PermissionDeniedError):
        desk.approve(LAWYER, held.id, held.hash)
    with pytest.raises(PermissionDeniedError):
        desk.edit(LAWYER, held.id, held.hash, "고침")
    edited = desk.edit(PARTNER, held.id, held.hash, "대표가 고침")
    for author in (LAWYER, PARTNER):
        with pytest.raises(PermissionDeniedError):
            desk.approve(author, edited.id, edited.hash)
    desk.approve(Person("셋째", frozenset({"reviewer"})), edited.id, edited.hash)
    assert (desk.get(LAWYER, edited.id).text, desk.get(LAWYER, held.id).text) == ("대표가 고침", None)


def test_a_team_policy_binds_what_is_already_held_but_hides_no_abstention(desk):
    held = desk.submit(Person("Kim", LAWYER.roles), answer())
    desk.change_policy(ADMIN, second_person=True, withhold=True)
    with pytest.raises(PermissionDeniedError):
        desk.approve(Person("kim ", LAWYER.roles), held.id, held.hash)
    assert desk.submit(ASKER, answer("모릅니다", signals=Signals())).text == "모릅니다"
    assert desk.submit(ASKER, answer(signals=Signals(faulty=1))).text is None


def test_only_an_admin_changes_the_policy_and_the_change_is_logged(desk):
    with pytest.raises(PermissionDeniedError):
        desk.change_policy(LAWYER, auto_threshold=0.8)
    for wrong in ({"auto_threshold": 0.1}, {"withhold": True}, {"unknown": 1}, {"auto_threshold": float("nan")}):
        with pytest.raises(InputError):
            desk.change_policy(ADMIN, **wrong)
    changed = desk.change_policy(ADMIN, auto_threshold=0.8)
    [record] = desk.log.show(AUDITOR)
    assert (record.actor, record.event.policy, desk.policy().auto_threshold) == (ADMIN.name, changed, 0.8)


def test_an_asker_sees_only_their_own(desk):
    own = [desk.submit(ASKER, answer(stakes=LOW_RISK), "사건", key=str(number)).id for number in range(3)]
    assert (desk.decisions(STRANGER), desk.memory(STRANGER, "사건"), desk.submitted(STRANGER, "0")) == ([], (), None)
    for id in (own[0], "없는\x00번호"):
        with pytest.raises(NotFoundError):
            desk.get(STRANGER, id)
    with pytest.raises(PermissionDeniedError):
        desk.log.show(ASKER)
    assert [one.id for one in desk.decisions(LAWYER, before=own[2], limit=1)] == [own[1]]
    assert [one.decision_id for one in desk.memory(ASKER, "사건", limit=2)] == own[1:]


def test_an_idempotency_key_stands_for_one_request(desk):
    with ThreadPoolExecutor(4) as pool:
        decisions = list(pool.map(lambda number: desk.submit(ASKER, answer(f"답 {number}"), key="k"), range(4)))
    assert len({(one.id, one.text) for one in decisions}) == 1
    with pytest.raises(ConflictError):
        desk.submit(ASKER, answer(question="다른 질문"), key="k")
    with pytest.raises(ConflictError):
        desk.submit(STRANGER, decisions[0].proposal)
    assert desk.submit(STRANGER, answer(), key="k").id != decisions[0].id


def test_any_text_comes_back_as_it_was_or_is_refused(desk):
    odd = "널\x00 따옴표'\"; DROP TABLE log; %s \u2028 😀"
    held = desk.submit(LAWYER, answer(odd, odd), "'%\x00", key=odd)
    desk.decline(LAWYER, held.id, held.hash, odd)
    assert (desk.get(LAWYER, held.id).text, desk.get(LAWYER, held.id).notes) == (odd, (odd,))
    with pytest.raises(InputError, match="깨진"):
        desk.submit(ASKER, answer(question="\ud800"))
