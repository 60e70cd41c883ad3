"""Named lists of games, in order of creation.

The table has one index, and a read takes only the end of each list that it names. So no planner has
a choice to make, and a page costs the same however many games there are.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from hashlib import blake2b
from typing import Any, Final, TypeAlias

from sqlalchemy import (
    ARRAY,
    BigInteger,
    Column,
    Connection,
    LargeBinary,
    Select,
    String,
    Table,
    bindparam,
    delete,
    func,
    literal,
    select,
    tuple_,
    union_all,
)

from rummy_events.store.archive.database import upsert
from rummy_events.store.archive.tables import SCHEMA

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
"""A row for each list that a game is in. It must have no other index."""

Place: TypeAlias = tuple[int, str]
"""When a game was created, and its id."""

EARLIEST: Final[Place] = (-(2**62), "")
LATEST: Final[Place] = (2**62, "")

_NAME_BYTES: Final = 12
_REMOVE: Final = delete(LISTS).where(
    LISTS.c.list.in_(bindparam("names", expanding=True)),
    LISTS.c.created == bindparam("created"),
    LISTS.c.game == bindparam("game"),
)


def name_of(*words: str) -> bytes:
    """A list's name: a digest of `words`, which keeps rows small. No word may contain a NUL."""
    return blake2b("\0".join(words).encode(), digest_size=_NAME_BYTES).digest()


def add(db: Connection, names: Collection[bytes], place: Place) -> None:
    if not names:
        return
    new, (created, game) = upsert(db, LISTS).on_conflict_do_nothing(), place
    if db.dialect.name == "sqlite":
        db.execute(new, [{"list": name, "created": created, "game": game} for name in names])
    else:
        # A statement for each row would take several times as long.
        each_name = func.unnest(literal(list(names), ARRAY(LargeBinary)))
        db.execute(
            new.from_select(LISTS.c.keys(), select(each_name, literal(created), literal(game)))
        )


def remove(db: Connection, names: Collection[bytes], place: Place) -> None:
    if names:
        db.execute(_REMOVE, {"names": list(names), "created": place[0], "game": place[1]})


def length(db: Connection, name: bytes) -> int:
    return db.scalars(select(func.count()).where(LISTS.c.list == name)).one()


def page(
    db: Connection,
    names: Sequence[bytes],
    count: int,
    between: tuple[Place, Place] = (EARLIEST, LATEST),
    *,
    oldest_first: bool = False,
) -> Sequence[Any]:
    """The `created`, `game` and `listing` of the first games in these lists, taken together."""
    values: dict[str, object] = {f"list_{n}": name for n, name in enumerate(names)}
    for side, (created, game) in zip(("low", "high"), between, strict=True):
        values |= {f"{side}_created": created, f"{side}_game": game}
    return db.execute(_page_query(len(names), oldest_first), {**values, "count": count}).all()


@cache
def _page_query(lists: int, oldest_first: bool) -> Select[Any]:
    def in_order(rows: Any) -> Iterable[Any]:
        return (x if oldest_first else x.desc() for x in (rows.c.created, rows.c.game))

    def first_of(rows: Any, *conditions: Any) -> Any:
        query = select(rows.c.created, rows.c.game).where(*conditions)
        return query.order_by(*in_order(rows)).limit(count).subquery()

    count, place = bindparam("count", type_=BigInteger), tuple_(LISTS.c.created, LISTS.c.game)
    low, high = (
        tuple_(bindparam(f"{x}_created", type_=BigInteger), bindparam(f"{x}_game", type_=String))
        for x in ("low", "high")
    )
    ends = (
        select(first_of(LISTS, LISTS.c.list == bindparam(f"list_{n}"), place > low, place < high))
        for n in range(lists)
    )
    found = first_of(union_all(*ends).subquery())
    # A subquery always looks the listing up by id. The query planner could reverse a join.
    listing = select(GAMES.c.listing).where(GAMES.c.id == found.c.game).scalar_subquery()
    return select(found, listing.label("listing")).order_by(*in_order(found))
