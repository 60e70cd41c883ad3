"""The tables of ratings. A game's rows are keyed by its last hash, as its entry in the log is."""

from collections.abc import Iterable, Mapping
from typing import Any, Final, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    select,
    text,
    update,
)

from rummy_events.projections.bradley_terry import Skill
from rummy_events.projections.rating_changes import Changes, PlayerRating
from rummy_events.store.archive.database import upsert
from rummy_events.store.archive.tables import SCHEMA

IN_ORDER_OF_RANK: Final = text("games >= 0")
"""This holds for every row. Only a query that says so can use the leaderboard's partial index."""

_SETTLED_BONUS: Final = 10_000_000

RESULTS: Final = Table(
    "results",
    SCHEMA,
    Column("hash", LargeBinary, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)
"""Each rated game's `Result`. With it, ratings stay the same if the game is later damaged."""

RATING_CHANGES: Final = Table(
    "rating_changes",
    SCHEMA,
    Column("hash", LargeBinary, primary_key=True),
    Column("ruling", Integer, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)
"""A rated game's `Changes` as it ended, where `ruling` is 0, and after each ruling."""

RATINGS: Final = Table(
    "ratings",
    SCHEMA,
    Column("player", String, primary_key=True),
    Column("ruleset", String, primary_key=True),
    Column("standing", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("opponents", LargeBinary, nullable=False),
    Index(
        "ratings_in_order",
        *("ruleset", "standing", "player"),
        sqlite_where=IN_ORDER_OF_RANK,
        postgresql_where=IN_ORDER_OF_RANK,
    ),
)

RATED_THROUGH: Final = Table(
    "rated_through",
    SCHEMA,
    Column("log", String, nullable=False),
    Column("size", BigInteger, nullable=False),
)
"""One row, a `Cursor`. Whoever writes `RATINGS` holds its lock."""

RatingKey: TypeAlias = tuple[str, str]
"""A player and a ruleset."""


class Cursor(NamedTuple):
    """The ratings follow from the first `size` entries of the log with this id."""

    log: str
    size: int


def standing_of(rating: PlayerRating) -> int:
    """The leaderboard's sort key, which puts provisional ratings after the rest."""
    return rating.skill.hundredths + (0 if rating.is_provisional else _SETTLED_BONUS)


def rating_in(row: Any) -> PlayerRating:
    return PlayerRating(Skill(row.mu, row.sigma, row.games), msgspec.json.decode(row.opponents))


def read_ratings(db: Connection, players: Iterable[str]) -> dict[RatingKey, PlayerRating]:
    rows = db.execute(select(RATINGS).where(RATINGS.c.player.in_(list(players))))
    return {(row.player, row.ruleset): rating_in(row) for row in rows}


def write_ratings(db: Connection, ratings: Mapping[RatingKey, PlayerRating]) -> None:
    rows = [
        (*key, standing_of(rating), *rating.skill, msgspec.json.encode(rating.opponents))
        for key, rating in ratings.items()
    ]
    put(db, RATINGS, rows)


def read_changes(db: Connection, game_hash: bytes, ruling: int) -> Changes:
    """The latest changes, up to and including those of that ruling."""
    columns = RATING_CHANGES.c
    query = select(columns.packed).where(columns.hash == game_hash, columns.ruling <= ruling)
    packed = db.scalar(query.order_by(columns.ruling.desc()).limit(1))
    return msgspec.json.decode(packed, type=Changes) if packed else Changes()


def read_cursor(db: Connection) -> Cursor:
    return Cursor(*db.execute(select(RATED_THROUGH)).one())


def move_cursor(db: Connection, was: Cursor, to: Cursor) -> bool:
    """Take the lock. Returns False if another process has moved the cursor meanwhile."""
    moved = update(RATED_THROUGH).filter_by(**was._asdict()).values(to._asdict())
    return db.execute(moved).rowcount == 1


def put(db: Connection, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert the rows, or overwrite them."""
    if values := [dict(zip(table.c.keys(), row, strict=True)) for row in rows]:
        new = upsert(db, table)
        others = {x.name: new.excluded[x.name] for x in table.c if not x.primary_key}
        db.execute(new.on_conflict_do_update(index_elements=table.primary_key, set_=others), values)
