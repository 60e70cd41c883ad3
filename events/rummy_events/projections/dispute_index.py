"""The lists of disputes: each game's, and the operator's queues of open and ruled ones."""

from typing import Final

from sqlalchemy import Boolean, Column, Connection, Index, String, Table, literal, select, tuple_

from rummy_events.audits.disputes import DisputeAggregate, RecordedDispute
from rummy_events.store.archive import bulk
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import SCHEMA
from rummy_events.store.projection import Projection

DISPUTE_INDEX: Final = Table(
    "dispute_index",
    SCHEMA,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False, index=True),
    Column("is_ruled", Boolean, nullable=False),
    Index("dispute_index_in_queue", "is_ruled", "id"),
)

_IDS: Final = select(DISPUTE_INDEX.c.id)


class DisputeIndex(Projection[RecordedDispute]):
    follows, kept_in = DisputeAggregate.name, "archive"

    def __init__(self, database: Database) -> None:
        self._database = database

    def of_game(self, game: str) -> list[str]:
        # Sort in Python, since an ORDER BY would tempt the query planner to walk the primary key.
        rows = self._database.rows(_IDS.where(DISPUTE_INDEX.c.game == game))
        return sorted(row.id for row in rows)

    def queue(self, *, ruled: bool, after: str, count: int) -> list[str]:
        # The condition avoids `is_ruled =`. With that, the primary key would give the same order,
        # and the query planner might use it instead of the queue's index.
        order = is_ruled, _ = DISPUTE_INDEX.c.is_ruled, DISPUTE_INDEX.c.id
        rest = _IDS.where(tuple_(*order) > (ruled, after), is_ruled <= literal(ruled))
        return [row.id for row in self._database.rows(rest.order_by(*order).limit(count))]

    def is_changed_by(self, before: RecordedDispute, after: RecordedDispute) -> bool:
        return bool(before.state.rulings) != bool(after.state.rulings)

    def update(self, head: RecordedDispute) -> None:
        self.hurry(head, None)

    def hurry(self, head: RecordedDispute, timeout: float | None) -> None:
        # A ruling is never taken back, so a late update from before it must change nothing.
        self._put(head, timeout, overwrites=bool(head.state.rulings))

    def rebuild(self, head: RecordedDispute) -> None:
        self._put(head, None, overwrites=True)

    def clear(self) -> None:
        self._database.run(lambda db: bulk.empty(db, DISPUTE_INDEX))

    def _put(self, head: RecordedDispute, timeout: float | None, *, overwrites: bool) -> None:
        values = {"game": head.state.claim.game, "is_ruled": bool(head.state.rulings)}

        def write(db: Connection) -> None:
            new = upsert(db, DISPUTE_INDEX).values(id=head.state.id, **values)
            db.execute(
                new.on_conflict_do_update(
                    index_elements=["id"], set_=values, where=literal(overwrites)
                )
            )

        self._database.run(write, timeout)
