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
    TextClause,
    text,
)

REVISION: Final = 5
"""The latest revision in `migrations/versions/`."""

SCHEMA: Final = MetaData()

# These conditions hold for every row. A query includes one to select the matching partial index.
IN_ORDER_OF_ENDING: Final = text("ended >= 0")
IN_ORDER_OF_RATING: Final = text("games >= 0")


def _only_for(condition: TextClause, name: str, *columns: str) -> Index:
    """A partial index. No planner can choose it for a query that lacks the condition."""
    return Index(name, *columns, sqlite_where=condition, postgresql_where=condition)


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

REQUESTS: Final = Table(
    "requests",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("until", BigInteger, nullable=False, index=True),
    Column("snapshot", LargeBinary, nullable=False),
)
"""An archived game's idempotency keys.

They are larger than its events, so expired ones are deleted.
"""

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

SIGNED_HEADS: Final = Table(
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
    Column("listing", LargeBinary, nullable=False),
)

LISTS: Final = Table(
    "lists",
    SCHEMA,
    Column("list", LargeBinary, primary_key=True),
    Column("created", BigInteger, primary_key=True),
    Column("game", String, primary_key=True),
    sqlite_with_rowid=False,
)
"""A row for each list that a game is in. It must have no other index: see `lists.py`."""

TOTALS: Final = Table(
    "totals",
    SCHEMA,
    Column("sheet", LargeBinary, primary_key=True),
    Column("line", String, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("resigned", Integer, nullable=False),
    Column("points", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
"""Players' records and series' standings."""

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
    _only_for(IN_ORDER_OF_ENDING, "results_in_order", "ruleset", "ended", "game"),
    _only_for(text("games IS NOT NULL"), "results_by_player", "player", "ruleset", "ended", "game"),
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
    _only_for(IN_ORDER_OF_RATING, "ratings_in_order", "ruleset", "hundredths", "player"),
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
"""What the reports on luck and partners know of an ended game. `lists` finds a player's."""
