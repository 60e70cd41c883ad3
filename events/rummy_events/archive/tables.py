"""The archive's tables. A change here needs a revision in `migrations/versions/`.

Times are milliseconds since the epoch. A backup saves the `DURABLE` tables. The rest is rebuilt.
"""

from typing import Final

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
)

REVISION: Final = 4
"""The latest in `migrations/versions/`."""

SCHEMA: Final = MetaData()

IDENTITY: Final = Table("identity", SCHEMA, Column("id", String, primary_key=True))
"""One row, which the store that this archive belongs to also has."""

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

REQUESTS: Final = Table(
    "requests",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("until", BigInteger, nullable=False, index=True),
    Column("snapshot", LargeBinary, nullable=False),
)
"""A resting game's idempotency keys. They outweigh its events, and are deleted when they expire."""

DISPUTES: Final = Table(
    "disputes",
    SCHEMA,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False, index=True),
    Column("is_ruled", Boolean, nullable=False),
    Column("entries", Integer, nullable=False),
    Column("snapshot", LargeBinary, nullable=False),
    Index("disputes_in_queue", "is_ruled", "id"),
)

DURABLE: Final = (COPIES, REQUESTS, DISPUTES)

WITNESSED: Final = Table(
    "witnessed",
    SCHEMA,
    Column("key", String, primary_key=True),
    Column("at", String, nullable=False),
    Column("seen", LargeBinary, nullable=False),
)
"""For each public key, the latest head that it signed, to tell whether Redis has lost any."""

GAMES: Final = Table(
    "games",
    SCHEMA,
    Column("id", String, primary_key=True),
    Column("created", BigInteger, nullable=False),
    Column("seq", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("ruleset", String, nullable=False),
    Column("is_public", Boolean, nullable=False),
    Column("host", String, nullable=False),
    Column("series", String),
    Column("listing", LargeBinary, nullable=False),
    Index("games_by_age", "created", "id"),
    Index("games_by_visibility", "is_public", "created", "id"),
    Index("games_by_status", "status", "created", "id"),
    Index("games_by_ruleset", "ruleset", "created", "id"),
    Index("games_by_series", "series", "created", "id"),
)

MEMBERS: Final = Table(
    "members",
    SCHEMA,
    Column("player", String, primary_key=True),
    Column("created", BigInteger, primary_key=True),
    Column("game", String, primary_key=True),
    Column("status", String, nullable=False),
    Column("ruleset", String, nullable=False),
    Column("seat", Integer),
    Column("is_busy", Boolean, nullable=False),
    Column("counts", Boolean, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("resigned", Boolean, nullable=False),
    Index("members_by_status", "player", "status", "created", "game"),
    sqlite_with_rowid=False,
)
"""A game's host, its players and those invited. `counts` is for records, `is_busy` for quotas."""

RESULTS: Final = Table(
    "results",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("player", String, primary_key=True),
    Column("ruleset", String, nullable=False),
    Column("ended", BigInteger, nullable=False),
    Column("place", Integer),
    Column("side", Integer),
    Column("mu", Double),
    Column("sigma", Double),
    Column("games", Integer),
    Index("results_in_order", "ruleset", "ended", "game"),
    Index("results_by_player", "player", "ruleset", "ended", "game"),
)
"""Each person's place in a rated game and, once it is worked out, their skill after it."""

RATINGS: Final = Table(
    "ratings",
    SCHEMA,
    Column("player", String, primary_key=True),
    Column("ruleset", String, primary_key=True),
    Column("hundredths", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Index("ratings_in_order", "ruleset", "hundredths", "player"),
)

BOOKMARKS: Final = Table(
    "bookmarks",
    SCHEMA,
    Column("ruleset", String, primary_key=True),
    Column("ended", BigInteger),
    Column("game", String),
)
"""The first of a ruleset's results that is still to be rated. Null when none is."""

FIGURES: Final = Table(
    "figures",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)
"""What the reports on luck and partners know of an ended game. `members` finds a player's."""
