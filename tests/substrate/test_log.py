from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from tests.substrate.office import ADMIN, ASKER, AUDITOR, LAWYER, LOW_RISK, answer, kinds, sql, tamper
from wonjang.errors import ConflictError, StateError
from wonjang.policy.confidence import Opinion, Signals
from wonjang.policy.routing import Stakes
from wonjang.substrate.desk import Desk
from wonjang.substrate.exports import verify_export


def fill(desk, count=5):
    return [desk.submit(ASKER, answer()) for _ in range(count)]


def rewrite(desk, first):
    """Raises a record's confidence and mends every hash after it, as a careful forger would."""
    statements, old, new = [], "", ""
    for seq, record, hash in sql(desk, f"SELECT seq, record, hash FROM log WHERE seq >= {first} ORDER BY seq"):
        forged = record.replace(old, new) if old else record.replace("human_required", "auto")
        old, new = hash, sha256(forged.encode()).hexdigest()
        statements.append(f"UPDATE log SET record = '{forged}', hash = '{new}' WHERE seq = {seq}")
    return statements


def test_a_record_names_the_versions_and_holds_no_text(desk):
    signals = Signals(verified=1, arbiter=Opinion(0.9, "기밀 의견"))
    proposal = answer("기밀 답", "기밀 질문", rationale="기밀", signals=signals, stakes=Stakes(risk_reason="기밀"))
    held = desk.submit(ASKER, proposal, "기밀 사건", key="기밀")
    desk.approve(LAWYER, held.id, held.hash, "기밀 메모")
    stored = str([sql(desk, f"SELECT * FROM {table}") for table in ("log", "head", "decisions")])
    assert "기밀" not in stored
    assert sha256("기밀 질문".encode()).hexdigest() not in stored
    event = desk.log.show(AUDITOR, held.id)[0].event
    assert (event.versions, event.policy_version) == (proposal.versions, desk.policy().version)
    assert (event.evidence, event.confidence, event.route, event.proposal) == (("e" * 64,), 0.9, held.route, held.hash)


def test_the_database_refuses_to_change_a_record(desk):
    fill(desk, 1)
    wipe = "REPLACE INTO log VALUES (1, NULL, '', '', '')" if desk.database.file else "TRUNCATE log"
    for statement in ("UPDATE log SET hash = ''", "DELETE FROM log", wipe):
        with pytest.raises(StateError, match="append-only"):
            sql(desk, statement)
    assert desk.log.verify(AUDITOR).whole


SWAP = [f"UPDATE log SET seq = {new} WHERE seq = {old}" for old, new in ((2, 9), (3, 2), (9, 3))]
TAMPERINGS = {
    "edited": (lambda _: ["UPDATE log SET record = replace(record, 'human_required', 'auto') WHERE seq = 3"], 2),
    "edited with its hash": (lambda desk: rewrite(desk, 3)[:1], 3),
    "rewritten to the end": (lambda desk: rewrite(desk, 3), 5),
    "hidden from its decision": (lambda _: ["UPDATE log SET decision_id = 'x' WHERE seq = 3"], 3),
    "deleted": (lambda _: ["DELETE FROM log WHERE seq = 3"], 2),
    "reordered": (lambda _: SWAP, 1),
    "cut off": (lambda _: ["DELETE FROM log WHERE seq > 3"], 3),
    "emptied": (lambda _: ["DELETE FROM log", "DELETE FROM head"], 0),
    "policy forged": (lambda _: ["UPDATE head SET state = replace(state, '0.95', '0.75')"], 5),
}


@pytest.mark.parametrize(("statements", "sound"), TAMPERINGS.values(), ids=TAMPERINGS)
def test_tampering_is_detected(desk, home, database_url, statements, sound):
    fill(desk)
    tamper(desk, *statements(desk))
    reopened = Desk(home, database_url)
    found = reopened.log.verify(AUDITOR)
    reopened.close()
    assert (found.whole, found.records) == (False, sound)


def test_later_records_do_not_heal_a_cut(desk):
    fill(desk)
    tamper(desk, "DELETE FROM log WHERE seq > 3")
    fill(desk)
    assert not desk.log.verify(AUDITOR).whole


def test_a_checkpoint_exposes_a_database_put_back_to_an_earlier_day(desk):
    fill(desk, 3)
    [(state, seal)] = sql(desk, "SELECT state, seal FROM head")
    fill(desk, 2)
    kept = desk.log.checkpoint(AUDITOR)
    assert desk.log.verify(AUDITOR, [kept]).whole
    tamper(desk, "DELETE FROM log WHERE seq > 3", f"UPDATE head SET state = '{state}', seal = '{seal}'")
    assert "잘렸습니다" in desk.log.verify(AUDITOR, [kept]).problem
    assert "서명" in desk.log.verify(AUDITOR, [structs.replace(kept, seq=3)]).problem
    fill(desk, 4)
    assert "체크포인트와 다릅니다" in desk.log.verify(AUDITOR, [kept]).problem


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    desk = Desk(folder)
    fill(desk)
    yield folder / "log.jsonl", list(desk.log.export(AUDITOR)), desk.log.checkpoint(AUDITOR).public_key
    desk.close()


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n\r\n")])
def test_an_export_verifies_however_it_was_saved(exported, encoding, end):
    path, lines, signer = exported
    path.write_bytes(end.join(lines).encode(encoding))
    found = verify_export(path, signer=signer)
    assert (found.whole, found.records, found.warnings) == (True, 5, ())
    assert verify_export(path).warnings
    assert not verify_export(path, signer="0" * 64).whole


@given(order=st.lists(st.integers(0, 5), max_size=7) | st.permutations(range(6)))
def test_no_other_choice_or_order_of_an_exports_lines_verifies(exported, order):
    path, lines, signer = exported
    path.write_text("\n".join(lines[index] for index in order), encoding="utf-8")
    assert verify_export(path, signer=signer).whole == (list(order) == list(range(6)))


@given(line=st.integers(1, 5), place=st.integers(0, 10_000), flip=st.integers(1, 255))
def test_no_changed_byte_of_an_exported_record_verifies(exported, line, place, flip):
    path, lines, signer = exported
    changed = [bytearray(text.encode()) for text in lines]
    changed[line][place % len(changed[line])] ^= flip
    path.write_bytes(b"\n".join(changed))
    assert not verify_export(path, signer=signer).whole


def test_erasing_removes_the_text_with_its_corrections_and_keeps_the_chain(desk, home):
    held, kept = desk.submit(ASKER, answer("기밀 답" * 3000, "기밀 질문"), "기밀 사건"), desk.submit(ASKER, answer())
    desk.parties(ASKER, "기밀 사건", ["기밀 의뢰인"])
    assert desk.parties(LAWYER, "기밀 사건") == ("기밀 의뢰인",)
    edited = desk.edit(LAWYER, held.id, held.hash, "기밀 수정")
    assert desk.log.erase(ADMIN, held.id) == desk.log.erase(ADMIN, matter="기밀 사건") == [edited.id, held.id]
    assert "기밀" not in str(sql(desk, "SELECT * FROM texts") + sql(desk, "SELECT * FROM parties"))
    assert not any(
        "기밀".encode() in path.read_bytes() for path in home.glob("state/state.db*") if "shm" not in path.name
    )
    assert [(one.state, one.text) for one in desk.decisions(ASKER)][:2] == [("withdrawn", None), ("held", kept.text)]
    with pytest.raises(ConflictError):
        desk.approve(LAWYER, edited.id, edited.hash)
    assert desk.log.verify(AUDITOR).whole
    assert kinds(desk, edited.id) == ["decided", "erased"]


def test_a_replay_uses_the_recorded_policy_and_names_what_differs(desk, checker):
    decision = desk.submit(ASKER, answer(stakes=LOW_RISK, signals=Signals(verified=2)))
    desk.change_policy(ADMIN, auto_threshold=1.0)
    assert desk.log.replay(AUDITOR, decision.id).same
    checker.forbidden = "답변"
    assert desk.log.replay(AUDITOR, decision.id).differences == ("signals", "confidence", "route")


def test_calibration_reads_the_reviews_in_the_log(desk):
    near = {"stakes": LOW_RISK, "signals": Signals(verified=2, retrieval_strength=0.87)}
    for number in range(6):
        held = desk.submit(ASKER, answer(question=f"질문 {number}", **near))
        desk.approve(LAWYER, held.id, held.hash)
    high_risk, declined = desk.submit(ASKER, answer(signals=near["signals"])), desk.submit(ASKER, answer(**near))
    desk.decline(LAWYER, high_risk.id, high_risk.hash)
    assert desk.log.calibrate(AUDITOR, error_rate=0.4).proposed == 0.9
    desk.decline(LAWYER, declined.id, declined.hash)
    desk.edit(LAWYER, held.id, held.hash, "정정")
    found = desk.log.calibrate(AUDITOR, error_rate=0.4)
    assert (found.proposed, found.bands[0].reviewed, found.bands[0].wrong) == (None, 7, 2)
