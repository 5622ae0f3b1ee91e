import os
import shutil
import time
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from benchmarks import durability
from tests.substrate.office import ADMIN, ASKER, AUDITOR, LAWYER, LOW_RISK, STRANGER, answer, kinds, sql
from wonjang.errors import ConflictError, InputError, NotFoundError, PermissionDeniedError, SetupError, StateError
from wonjang.substrate import runs, tables, tokens
from wonjang.substrate.desk import Desk

REBUILD_THE_LOG = f"""
from alembic import op
from sqlalchemy import Column, Text
revision, down_revision = "later", "{tables.REVISION}"
def upgrade():
    with op.batch_alter_table("log", recreate="always" if op.get_bind().dialect.name == "sqlite" else "auto") as batch:
        batch.add_column(Column("extra", Text))
"""


@pytest.mark.skipif(os.name != "posix", reason="workers are forked")
def test_killed_processes_lose_nothing_and_apply_nothing_twice(home, database_url):
    home.mkdir()
    figures = durability.run(home, database_url, decisions=90, processes=4, kills=4)
    assert figures.pop("killed") > 0
    assert figures == {
        "workers that failed": 0,
        "decisions": 90,
        "acknowledged": 90,
        "lost": 0,
        "applied twice": 0,
        "recorded but not paid": 0,
        "chain whole": True,
    }


def test_a_full_disk_releases_nothing_and_harms_nothing(desk):
    held = desk.submit(ASKER, answer(), "사건")

    def limit_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")  # no more than it has now

    if desk.database.file:
        event.listen(desk.database.engine, "checkout", limit_pages)
    else:
        sql(
            desk,
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$",
            "CREATE TRIGGER no_room BEFORE INSERT ON log EXECUTE FUNCTION no_room()",
        )
    with pytest.raises(StateError, match="full"):
        desk.submit(ASKER, answer("긴 답변" * 5000, stakes=LOW_RISK), "사건")
    with pytest.raises(StateError, match="full"):
        desk.approve(LAWYER, held.id, held.hash, "긴 의견" * 5000)
    assert (desk.memory(ASKER, "사건"), desk.decisions(ASKER), kinds(desk)) == ((), [held], ["decided"])
    if desk.database.file:
        event.remove(desk.database.engine, "checkout", limit_pages)
        desk.close()
    else:
        sql(desk, "DROP TRIGGER no_room ON log")
    assert desk.approve(LAWYER, held.id, held.hash).state == "applied"
    assert desk.log.verify(AUDITOR).whole


def test_the_migrations_build_the_tables_that_the_code_uses(desk):
    with desk.database.reading() as connection:
        context = MigrationContext.configure(connection)
        assert (context.get_current_revision(), compare_metadata(context, tables.metadata)) == (tables.REVISION, [])


def test_a_migration_that_rebuilds_the_log_keeps_it_append_only(desk, home, database_url, tmp_path):
    desk.submit(ASKER, answer())
    (tmp_path / "later.py").write_text(REBUILD_THE_LOG)
    desk.database.migrate(tmp_path)
    assert sql(desk, "SELECT extra FROM log") == [(None,)]
    with pytest.raises(StateError, match="append-only"):
        sql(desk, "DELETE FROM log")
    found = desk.log.verify(AUDITOR)
    assert (found.whole, found.records, found.warnings) == (True, 1, ())
    with pytest.raises(SetupError, match="더 새로운"):
        Desk(home, database_url)


def test_servers_on_one_database_must_share_its_key(desk, home, database_url, tmp_path):
    url, key = database_url or f"sqlite:///{desk.database.file}", home / "keys" / "secret.key"
    with pytest.raises(SetupError, match="WONJANG_KEY_FILE"):
        Desk(tmp_path / "keyless", url)
    Desk(tmp_path / "other").close()
    stranger, twin = Desk(tmp_path / "other", url), Desk(tmp_path / "twin", url, key_file=key)
    with pytest.raises(SetupError, match="같은 키"):
        stranger.submit(ASKER, answer())
    held = desk.submit(ASKER, answer())
    assert twin.approve(LAWYER, held.id, held.hash).state == "applied"
    stranger.close()
    twin.close()


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX")
def test_the_key_and_the_state_are_private(home, tmp_path):
    desk = Desk(home)
    desk.submit(ASKER, answer())
    assert {path.stat().st_mode & 0o077 for path in home.rglob("*") if path.suffix != ".lock"} == {0}
    desk.close()
    shutil.copy(home / "keys" / "secret.key", tmp_path / "open.key").chmod(0o644)
    with pytest.raises(SetupError, match="chmod"):
        Desk(home, key_file=tmp_path / "open.key")


@pytest.mark.parametrize("url", ["mysql://me:hunter2@db/x", "hunter2", "sqlite://", "postgresql://me:hunter2@db:x/y"])
def test_a_wrong_address_is_refused_without_repeating_it(home, url):
    with pytest.raises(SetupError, match="WONJANG_DATABASE_URL") as refusal:
        Desk(home, url)
    assert "hunter2" not in str(refusal.value)


def test_a_token_stands_for_its_holder_until_it_is_revoked(desk):
    token, secret = desk.tokens.create(ADMIN, "가상 직원", ["asker"])
    person = desk.tokens.authenticate(secret)
    assert (person.name, person.roles, person.via) == ("가상 직원", {"asker"}, "token")
    assert secret[-64:] not in str(sql(desk, "SELECT * FROM tokens") + sql(desk, "SELECT * FROM log"))
    with pytest.raises(PermissionDeniedError):
        desk.tokens.create(person, "나", ["admin"])
    with pytest.raises(InputError, match="reviewer"):
        desk.tokens.create(ADMIN, "오타", ["reviwer"])
    desk.tokens.revoke(ADMIN, token.id)
    assert [one.revoked for one in desk.tokens.list(ADMIN)] == [True]
    assert kinds(desk) == ["token_created", "token_revoked"]
    with pytest.raises(PermissionDeniedError):
        desk.tokens.authenticate(secret)


def test_a_wrong_expired_or_promoted_token_is_refused(desk, monkeypatch):
    class Later(datetime):
        now = staticmethod(lambda _: datetime.max.replace(tzinfo=UTC))

    _, expiring = desk.tokens.create(ADMIN, "갑", ["reviewer"], days=1)
    _, promoted = desk.tokens.create(ADMIN, "을", ["asker"])
    _, sound = desk.tokens.create(ADMIN, "병", ["auditor"])
    sql(desk, "UPDATE tokens SET terms = replace(terms, 'asker', 'admin')")
    monkeypatch.setattr(tokens, "datetime", Later)
    for secret in (expiring, promoted, sound[:-64] + "0" * 64, "", "토큰\x00"):
        with pytest.raises(PermissionDeniedError):
            desk.tokens.authenticate(secret)
    assert desk.tokens.authenticate(sound).name == "병"


def test_any_server_continues_a_run_but_only_for_its_owner(desk, home, database_url, monkeypatch):
    other = Desk(home, database_url)
    run = desk.runs.start(ASKER, b"\x00first")
    other.runs.save(ASKER, other.runs.load(ASKER, run.id), b"second")
    other.close()
    with pytest.raises(ConflictError):
        desk.runs.save(ASKER, run, b"stale")
    latest = desk.runs.load(ASKER, run.id)
    assert (latest.version, latest.state) == (2, b"second")
    with pytest.raises(NotFoundError):
        desk.runs.save(STRANGER, latest, b"theirs")
    tomorrow = time.time() + runs.KEPT_SECONDS + 1
    monkeypatch.setattr(runs.time, "time", lambda: tomorrow)
    fresh = desk.runs.start(ASKER, b"")
    assert sql(desk, "SELECT id FROM runs") == [(fresh.id,)]


def test_erasing_also_drops_abandoned_runs(desk, monkeypatch):
    desk.runs.start(ASKER, b"question")
    tomorrow = time.time() + runs.KEPT_SECONDS + 1
    monkeypatch.setattr(runs.time, "time", lambda: tomorrow)
    desk.log.erase(ADMIN, desk.submit(ASKER, answer()).id)
    assert sql(desk, "SELECT id FROM runs") == []
