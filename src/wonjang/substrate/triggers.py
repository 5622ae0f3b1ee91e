"""The triggers by which the database itself keeps the log append-only."""

from sqlalchemy import Connection

_ABORT = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
_REFUSE = "ON log FOR EACH STATEMENT EXECUTE FUNCTION log_refuse()"

_TRIGGERS = {
    "sqlite": {
        "log_no_update": f"BEFORE UPDATE ON log {_ABORT}",
        "log_no_delete": f"BEFORE DELETE ON log {_ABORT}",
        # INSERT OR REPLACE removes the row in its way without firing the delete trigger.
        "log_no_replace": "BEFORE INSERT ON log WHEN EXISTS (SELECT 1 FROM log WHERE seq = NEW.seq) OR EXISTS "
        f"(SELECT 1 FROM log WHERE decision_id = NEW.decision_id AND kind = NEW.kind) {_ABORT}",
    },
    "postgresql": {
        "log_no_update": f"BEFORE UPDATE {_REFUSE}",
        "log_no_delete": f"BEFORE DELETE {_REFUSE}",
        "log_no_truncate": f"BEFORE TRUNCATE {_REFUSE}",
    },
}
_PRESENT = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'log'",
    "postgresql": "SELECT tgname FROM pg_trigger WHERE tgrelid = 'log'::regclass AND tgenabled IN ('O', 'A')",
}
_FUNCTION = (
    "CREATE OR REPLACE FUNCTION log_refuse() RETURNS trigger LANGUAGE plpgsql AS "
    "$$ BEGIN RAISE EXCEPTION 'the log is append-only'; END $$"
)


def missing_triggers(connection: Connection) -> list[str]:
    present = set(connection.exec_driver_sql(_PRESENT[connection.dialect.name]).scalars())
    return [name for name in _TRIGGERS[connection.dialect.name] if name not in present]


def protect_log(connection: Connection) -> None:
    create = "CREATE"
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(_FUNCTION)
        create = "CREATE OR REPLACE"  # one that was disabled is still there
    for name in missing_triggers(connection):
        connection.exec_driver_sql(f"{create} TRIGGER {name} {_TRIGGERS[connection.dialect.name][name]}")
