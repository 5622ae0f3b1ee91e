"""The state's tables as the newest migration leaves them."""

from sqlalchemy import BigInteger, Column, Index, Integer, LargeBinary, MetaData, Table, Text

REVISION = "1"

metadata = MetaData()

# The truth about every decision. A record is text, since a JSON column would reorder what was hashed.
log = Table(
    "log",
    metadata,
    Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    Column("decision_id", Text),
    Column("kind", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("hash", Text, nullable=False),
    # The database itself refuses a second approval or application.
    Index("log_once", "decision_id", "kind", unique=True),
)

# One row: where the log ends and which policy is in force. Writers queue on it.
head = Table(
    "head",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("seal", Text, nullable=False),
)

# Only for finding decisions. What a decision is, and who may see it, is always read from the log.
decisions = Table(
    "decisions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seq", BigInteger, nullable=False),
    Column("owner", Text, nullable=False),
    Column("permission", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("matter", Text),
    Column("request_key", Text),
    Index("decisions_by_status", "status", "seq"),
    Index("decisions_by_owner", "owner", "seq"),
    Index("decisions_by_origin", "origin"),
    Index("decisions_by_matter", "matter", "seq"),
    Index("decisions_by_request", "request_key", unique=True),
)

# All that people wrote or read. It can be erased, since the log holds only its keyed hash.
texts = Table(
    "texts",
    metadata,
    Column("decision_id", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

# Names to mask before a matter's text reaches a remote model. Erased with the matter.
parties = Table(
    "parties",
    metadata,
    Column("matter", Text, primary_key=True),
    Column("name", Text, primary_key=True),
)

tokens = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("terms", Text, nullable=False),
    Column("digest", Text),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("saved", BigInteger, nullable=False),
    Column("state", LargeBinary, nullable=False),
    Index("runs_by_age", "saved"),
)
