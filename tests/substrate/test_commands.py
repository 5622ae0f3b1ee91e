import json
import subprocess
import sys

import pytest

from examples.actions import refunds
from tests.substrate.office import answer, tamper
from wonjang import Wonjang
from wonjang.errors import StateError
from wonjang.policy.confidence import Opinion, Signals


@pytest.fixture
def run(cli):
    def run(*arguments):
        code, printed, errors = cli(*arguments)
        return code, printed or errors

    return run


@pytest.fixture
def office():
    office = Wonjang()
    yield office
    office.desk.close()


def test_a_reviewer_reads_and_approves_from_the_terminal(run, office):
    doubted = Signals(verified=2, arbiter=Opinion(0.5, "단서를 빠뜨렸습니다."))
    held = office.desk.submit(office.person, answer("가상의 답변\x1b[2J", signals=doubted))
    assert held.id in run("review")[1]
    shown = run("review", "show", held.id)[1]
    assert all(part in shown for part in ("미검토 초안", "가상의 답변", "가상법 제1조", "검증 2건", held.hash[:12]))
    assert "단서를 빠뜨렸습니다." in shown
    assert "\x1b" not in shown
    assert run("review", "approve", held.id, "0" * 12)[0] == 2
    assert run("review", "approve", held.id, held.hash[:12]) == (0, f"{held.id}: 승인됨\n")
    assert json.loads(run("review", "--json")[1]) == {"decisions": []}
    assert "승인" in run("log", "show", held.id)[1]


def test_the_team_policy_binds_the_terminal(run, office, monkeypatch):
    assert run("policy", "--second-person", "--withhold")[0] == 0
    held = office.desk.submit(office.person, answer())
    for arguments in (["show", held.id], ["show", held.id, "--json"], ["show", held.id, "--text"], ["--json"]):
        assert "가상의 답변" not in run("review", *arguments)[1]
    assert run("review", "approve", held.id, held.hash)[0] == 2
    monkeypatch.setenv("WONJANG_TOKEN", run("token", "create", "가상 대표", "--role", "reviewer")[1])
    assert run("policy", "--no-withhold")[0] == 2
    assert json.loads(run("review", "approve", held.id, held.hash, "--json")[1])["reviewer"] == "가상 대표"


def test_ones_own_action_is_reviewed_from_the_terminal(run, monkeypatch, tmp_path):
    monkeypatch.setenv("WONJANG_ACTIONS", "examples.actions.refunds:ACTIONS")
    office = Wonjang()
    refunds.open_accounts(office.desk)
    held = office.desk.submit(office.person, refunds.REFUND.propose({"to": "가상 의뢰인", "won": 70_000}, "환급"))
    (tmp_path / "edit.txt").write_bytes('{"to": "가상 의뢰인", "won": 60000}\r\n'.encode("cp949"))
    edited = json.loads(run("review", "edit", held.id, held.hash, tmp_path / "edit.txt", "--json")[1])
    assert run("review", "approve", edited["id"], edited["hash"])[0] == 0
    assert refunds.balances(office.desk)["가상 의뢰인"] == 60_000


def test_verify_exits_0_if_whole_and_1_if_not(run, office):
    code, printed = run("log", "verify")
    assert (code, "기록이 하나도 없습니다" in printed) == (0, True)
    office.desk.submit(office.person, answer())
    assert run("log", "verify") == (0, "기록 1건이 온전합니다.\n")
    tamper(office.desk, "DELETE FROM log")
    assert run("log", "verify")[0] == 1
    office.desk.close()


def test_a_database_that_cannot_be_opened_is_not_whole(run, home):
    (home / "state").mkdir(parents=True)
    (home / "state" / "state.db").write_bytes(b"not a database" * 100)
    assert run("log", "verify")[0] == 1


def test_an_export_is_verified_with_no_home(run, office, tmp_path, monkeypatch):
    export, checkpoint, elsewhere = tmp_path / "log.jsonl", tmp_path / "checkpoint.json", tmp_path / "elsewhere"
    office.desk.submit(office.person, answer())
    assert [run("log", "export", export)[0] for _ in range(2)] == [0, 2]
    office.desk.submit(office.person, answer())
    checkpoint.write_text(run("log", "checkpoint")[1])
    monkeypatch.setenv("WONJANG_HOME", str(elsewhere))
    key = json.loads(checkpoint.read_text())["public_key"]
    assert run("log", "verify", export, "--public-key", key) == (0, "기록 1건이 온전합니다.\n")
    assert "누가 서명했는지는 확인하지 못했습니다" in run("log", "verify", export)[1]
    assert run("log", "verify", export, "--checkpoint", checkpoint)[0] == 1
    assert not elsewhere.exists()


def test_calibrate_changes_nothing_without_evidence(run):
    assert "59건" in run("calibrate", "--apply")[1]
    assert json.loads(run("log", "show", "--json")[1]) == {"records": []}


def test_a_desk_that_needs_no_migration_does_not_import_alembic(office):
    office.desk.policy()
    script = "import sys, wonjang; wonjang.Wonjang().desk.policy(); sys.exit('alembic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_an_export_that_fails_leaves_no_file(run, office, tmp_path, monkeypatch):
    def fail(*_):
        raise StateError("연결이 끊겼습니다.")

    office.desk.submit(office.person, answer())
    monkeypatch.setattr("wonjang.substrate.audit.export_line", fail)
    assert run("log", "export", tmp_path / "log.jsonl")[0] == 2
    assert not (tmp_path / "log.jsonl").exists()


def test_mistakes_at_the_terminal_are_named(run):
    assert run("review", "show", "-h")[0] == 0
    assert "0.7" in run("policy", "--auto-threshold", "0.5")[1]
    assert "--http" in run("mcp", "--port", "9000")[1]
    assert "파일을 열 수 없습니다(none.json)" in run("audit", "none.json")[1]
    assert run("token", "create", "가상인", "--role", "asker,reviewer")[0] == 0
    assert "asker,reviewer" in run("token", "list")[1]


def test_a_replay_says_when_another_version_made_the_decision(run, monkeypatch):
    asked = Wonjang(sample=True).ask("퇴직금은 언제까지 지급해야 하나요?")
    assert "버전" not in run("log", "replay", asked.decision_id)[1]
    monkeypatch.setattr("wonjang.substrate.audit.software_version", lambda: "99")
    assert "→ 99" in run("log", "replay", asked.decision_id)[1]
