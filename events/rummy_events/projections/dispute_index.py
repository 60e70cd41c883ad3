"""The lists of disputes: each game's, and the operator's queues of open and ruled ones."""

from collections.abc import Collection
from typing import Final, cast

from redis import Redis
from sqlalchemy import Boolean, Column, Connection, Index, String, Table, literal, select, tuple_

from rummy_events.audits.disputes import DisputeAggregate, RecordedDispute
from rummy_events.store.archive import bulk
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import SCHEMA
from rummy_events.store.projection import Projection
from rummy_events.store.redis import keys
from rummy_tournament.ids import tournament_of

DISPUTE_INDEX: Final = Table(
    "dispute_index",
    SCHEMA,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False, index=True),
    Column("player", String, index=True),
    Column("is_ruled", Boolean, nullable=False),
    Index("dispute_index_in_queue", "is_ruled", "id"),
)

_IDS: Final = select(DISPUTE_INDEX.c.id)


class UnlistedDisputes(Projection[RecordedDispute]):
    """The disputes that the index may lack. With them, a slow archive hides none from a list."""

    follows, kept_in = DisputeAggregate.name, "redis"

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def is_changed_by(self, before: RecordedDispute, after: RecordedDispute) -> bool:
        return _changes_queue(before, after)

    def update(self, head: RecordedDispute) -> None:
        self._redis.hset(keys.UNLISTED_DISPUTES(), head.state.id, head.state.claim.game)

    def remove(self, dispute: str) -> None:
        self._redis.hdel(keys.UNLISTED_DISPUTES(), dispute)

    def all(self) -> dict[str, str]:
        """Each one's game."""
        stored = cast("dict[bytes, bytes]", self._redis.hgetall(keys.UNLISTED_DISPUTES()))
        return {dispute.decode(): game.decode() for dispute, game in stored.items()}


class DisputeIndex(Projection[RecordedDispute]):
    follows, kept_in = DisputeAggregate.name, "archive"

    def __init__(self, database: Database, unlisted: UnlistedDisputes) -> None:
        self._database, self._unlisted = database, unlisted

    def of_game(self, game: str) -> list[str]:
        unlisted = [dispute for dispute, about in self._unlisted.all().items() if about == game]
        # Sort in Python, since an ORDER BY would tempt the query planner to walk the primary key.
        rows = self._database.rows(_IDS.where(DISPUTE_INDEX.c.game == game))
        return sorted({*unlisted, *(row.id for row in rows)})

    def of_games(self, games: Collection[str]) -> set[str]:
        unlisted = [dispute for dispute, about in self._unlisted.all().items() if about in games]
        rows = self._database.rows(_IDS.where(DISPUTE_INDEX.c.game.in_(games)))
        return {*unlisted, *(row.id for row in rows)}

    def of_tournament(self, tournament: str) -> list[str]:
        unlisted = [
            x for x, game in self._unlisted.all().items() if tournament_of(game) == tournament
        ]
        # The id of each of a tournament's games begins with its own.
        rows = self._database.rows(_IDS.where(DISPUTE_INDEX.c.game.startswith(tournament)))
        return sorted({*unlisted, *(row.id for row in rows)})

    def maybe_of_player(self, player: str) -> set[str]:
        """All that the player opened, and while the archive lags some others too."""
        unlisted = self._unlisted.all()
        rows = self._database.rows(_IDS.where(DISPUTE_INDEX.c.player == player))
        return {*unlisted, *(row.id for row in rows)}

    def queue(self, *, ruled: bool, after: str, count: int) -> list[str]:
        """A page of ids, oldest first. While the archive lags, some are of the other queue."""
        unlisted = [dispute for dispute in self._unlisted.all() if dispute > after]
        # The condition avoids `is_ruled =`. With that, the primary key would give the same order,
        # and the query planner might use it instead of the queue's index.
        order = is_ruled, _ = DISPUTE_INDEX.c.is_ruled, DISPUTE_INDEX.c.id
        rest = _IDS.where(tuple_(*order) > (ruled, after), is_ruled <= literal(ruled))
        rows = self._database.rows(rest.order_by(*order).limit(count))
        return sorted({*unlisted, *(row.id for row in rows)})[:count]

    def is_changed_by(self, before: RecordedDispute, after: RecordedDispute) -> bool:
        return _changes_queue(before, after)

    def update(self, head: RecordedDispute) -> None:
        self.update_early(head, None)

    def update_early(self, head: RecordedDispute, timeout: float | None) -> None:
        # A ruling is never taken back, so a late update from before it must change nothing.
        self._put(head, timeout, overwrites=head.state.is_ruled)

    def rebuild(self, head: RecordedDispute) -> None:
        self._put(head, None, overwrites=True)

    def clear(self) -> None:
        self._database.run(lambda db: bulk.empty(db, DISPUTE_INDEX))

    def _put(self, head: RecordedDispute, timeout: float | None, *, overwrites: bool) -> None:
        claim, is_ruled = head.state.claim, head.state.is_ruled
        values = {"game": claim.game, "player": claim.player, "is_ruled": is_ruled}

        def write(db: Connection) -> None:
            new = upsert(db, DISPUTE_INDEX).values(id=head.state.id, **values)
            db.execute(
                new.on_conflict_do_update(
                    index_elements=["id"], set_=values, where=literal(overwrites)
                )
            )

        self._database.run(write, timeout)
        self._unlisted.remove(head.state.id)


def _changes_queue(before: RecordedDispute, after: RecordedDispute) -> bool:
    return before.state.is_ruled != after.state.is_ruled
