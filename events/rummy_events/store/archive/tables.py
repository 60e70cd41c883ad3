"""The store's own tables. Each projection adds its tables to `SCHEMA` in its own file.

A change to any table needs a revision in `migrations/versions/`.

Times are milliseconds since the epoch. A backup saves the `DURABLE` tables, and any
`primary_tables` of a projection. The rest is rebuilt.
"""

from typing import Final

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

REVISION: Final = 9
"""The latest revision in `migrations/versions/`."""

SCHEMA: Final = MetaData()

IDENTITY: Final = Table("identity", SCHEMA, Column("id", String, primary_key=True))
"""One row: the archive's id. The store that owns this archive has the same id."""

COPIES: Final = Table(
    "copies",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("hash", String, nullable=False),
    Column("is_over", Boolean, nullable=False),
    Column("version", String, nullable=False),
    Column("events", LargeBinary, nullable=False),
    Column("papers", LargeBinary, nullable=False),
)
"""Archived streams. `game` is the stream's id, and `papers` is its metadata."""

REQUESTS: Final = Table(
    "requests",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("until", BigInteger, nullable=False, index=True),
    Column("snapshot", LargeBinary, nullable=False),
)
"""An archived stream's idempotency keys.

They are larger than its events, so expired ones are deleted.
"""

OLD_DISPUTES: Final = Table(
    "disputes",
    SCHEMA,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False, index=True),
    Column("is_ruled", Boolean, nullable=False),
    Column("entries", Integer, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Index("disputes_in_queue", "is_ruled", "id"),
)
"""Disputes as release 0.2.0 archived them. `upgrade.py` empties it."""

DURABLE: Final = (COPIES, REQUESTS, OLD_DISPUTES)

SIGNED_HEADS: Final = Table(
    "witnessed",
    SCHEMA,
    Column("key", String, primary_key=True),
    Column("at", String, nullable=False),
    Column("seen", LargeBinary, nullable=False),
)
"""For each public key, the latest head that it signed, to tell whether Redis has lost any."""
