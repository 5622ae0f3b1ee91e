"""The log, its head, the index of decisions, their texts, parties, tokens and gated runs."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "log",
        Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
        Column("decision_id", Text),
        *_required("kind", "record", "hash"),
    )
    op.create_index("log_once", "log", ["decision_id", "kind"], unique=True)
    op.create_table("head", Column("id", Integer, primary_key=True, autoincrement=False), *_required("state", "seal"))
    op.create_table(
        "decisions",
        Column("id", Text, primary_key=True),
        Column("seq", BigInteger, nullable=False),
        *_required("owner", "permission", "status", "origin"),
        Column("matter", Text),
        Column("request_key", Text),
    )
    op.create_index("decisions_by_status", "decisions", ["status", "seq"])
    op.create_index("decisions_by_owner", "decisions", ["owner", "seq"])
    op.create_index("decisions_by_origin", "decisions", ["origin"])
    op.create_index("decisions_by_matter", "decisions", ["matter", "seq"])
    op.create_index("decisions_by_request", "decisions", ["request_key"], unique=True)
    op.create_table(
        "texts",
        Column("decision_id", Text, primary_key=True),
        Column("digest", Text, primary_key=True),
        *_required("body"),
    )
    op.create_table("parties", Column("matter", Text, primary_key=True), Column("name", Text, primary_key=True))
    op.create_table("tokens", Column("id", Text, primary_key=True), *_required("terms"), Column("digest", Text))
    op.create_table(
        "runs",
        Column("id", Text, primary_key=True),
        *_required("owner"),
        Column("version", Integer, nullable=False),
        Column("saved", BigInteger, nullable=False),
        Column("state", LargeBinary, nullable=False),
    )
    op.create_index("runs_by_age", "runs", ["saved"])


def _required(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]
