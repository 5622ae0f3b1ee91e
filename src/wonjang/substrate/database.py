"""SQLite or PostgreSQL behind two kinds of transaction. Every failure of either is a StateError."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from wonjang.errors import SetupError, StateError
from wonjang.substrate.tables import REVISION

MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_WAIT_SECONDS = 60
CONNECT_SECONDS = 10

_BEGIN_READING = {"sqlite": "BEGIN", "postgresql": "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY"}
_MIGRATION_LOCK = int.from_bytes(b"wonjang")
# Alembic keeps the running migration in module globals.
_ONE_MIGRATION = Lock()


class Database:
    def __init__(self, home: Path, url: str | None = None) -> None:
        address = _read_url(url) if url else URL.create("sqlite", database=str(home / "state" / "state.db"))
        self.file = Path(address.database or "") if address.drivername == "sqlite" else None
        self.engine = _open_sqlite(address, self.file) if self.file else _open_postgresql(address)
        with self.reading() as connection:
            due = _revision(connection) != REVISION
        if due:
            self.migrate()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """One snapshot, whatever is written meanwhile."""
        with _reported(), self.engine.connect() as connection:
            connection.exec_driver_sql(_BEGIN_READING[connection.dialect.name])
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """All or nothing, and on disk before the block ends."""
        with _reported(), self.engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def migrate(self, *more_versions: Path) -> None:
        """Safe when many processes start on an empty database at once: one migrates and the rest find it done."""
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        folders = "\n".join(str(folder) for folder in (MIGRATIONS / "versions", *more_versions))
        options = {"script_location": str(MIGRATIONS), "version_locations": folders, "path_separator": "newline"}
        for name, value in options.items():
            config.set_main_option(name, value.replace("%", "%%"))
        with _ONE_MIGRATION, self._migrating() as connection:
            config.attributes["connection"] = connection
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise SetupError(
                    f"상태 데이터베이스가 더 새로운 wonjang이나 다른 프로그램의 것입니다. 업그레이드하거나 주소를 확인하세요: {error}"
                ) from error

    def scrub(self) -> None:
        """Drops the copies of deleted rows that SQLite's write-ahead file still holds."""
        if self.file:
            with _reported(), self.engine.connect() as connection:
                if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                    raise StateError(
                        "지웠으나 다른 프로세스가 읽는 중이어서 임시 파일에 사본이 남았습니다. 다시 실행하세요."
                    )

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _migrating(self) -> Iterator[Connection]:
        if self.file:
            from filelock import FileLock

            # The journal mode cannot be changed in a transaction, and two who try at once fail without waiting.
            with _reported(), FileLock(f"{self.file}.lock"), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.writing() as connection:
            if not self.file:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            yield connection


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except SQLAlchemyError as error:
        # Only the first line: PostgreSQL's further lines quote the row.
        cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
        raise StateError(f"상태 데이터베이스를 읽거나 쓰지 못했습니다: {cause}") from error


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _read_url(url: str) -> URL:
    # The address may hold a password, so no message repeats it.
    refusal = SetupError("WONJANG_DATABASE_URL은 postgresql://사용자@호스트/이름 또는 sqlite:///파일 꼴이어야 합니다.")
    try:
        address = make_url(url.strip())
    except (ArgumentError, ValueError):
        raise refusal from None
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.get_backend_name() == "sqlite" and address.database not in (None, "", ":memory:"):
        return address.set(drivername="sqlite")
    raise refusal


def _open_sqlite(address: URL, file: Path) -> Engine:
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not file.exists():
            file.touch(mode=0o600)
    except OSError as error:
        raise StateError(f"상태 데이터베이스를 만들 수 없습니다({file}): {error.strerror}") from error
    arguments = {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}
    engine = create_engine(address, connect_args=arguments, hide_parameters=True, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON")

    return engine


def _open_postgresql(address: URL) -> Engine:
    options = f"-c lock_timeout={LOCK_WAIT_SECONDS}s {address.query.get('options', '')}"
    try:
        return create_engine(
            address,
            connect_args={"connect_timeout": CONNECT_SECONDS, "options": options, "client_encoding": "utf8"},
            isolation_level="READ COMMITTED",
            hide_parameters=True,
            pool_pre_ping=True,
        )
    except ImportError as error:
        raise SetupError("PostgreSQL을 쓰려면 pip install 'wonjang[postgres]'를 실행하세요.") from error
