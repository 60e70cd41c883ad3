"""The archive's copies of disputes."""

from typing import Final

from sqlalchemy import Connection, Executable, literal, select, tuple_

from rummy_events.store.archive.copies import pack_snapshots, unpack_snapshots
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import DISPUTES
from rummy_events.store.redis.snapshots import Snapshot

_IDS: Final = select(DISPUTES.c.id)


class ArchivedDisputes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, dispute: str) -> Snapshot | None:
        rows = self._database.rows(select(DISPUTES.c.snapshot).where(DISPUTES.c.id == dispute))
        return unpack_snapshots(rows[0].snapshot)[0] if rows else None

    def put(self, dispute: str, game: str, stream: Snapshot) -> None:
        """Merge `stream` into the archived copy. A dispute only grows, so no entry is dropped."""
        stream = stream.merged_with(earlier) if (earlier := self.get(dispute)) else stream
        is_ruled = any(fields[b"type"] == b"ruling" for _, fields in stream.entries())
        values = {
            "is_ruled": is_ruled,
            "entries": len(stream.rows),
            "snapshot": pack_snapshots([stream]),
        }

        def write(db: Connection) -> None:
            new = upsert(db, DISPUTES).values(id=dispute, game=game, **values)
            is_longer = DISPUTES.c.entries < len(stream.rows)
            db.execute(
                new.on_conflict_do_update(index_elements=["id"], set_=values, where=is_longer)
            )

        self._database.run(write)

    def all(self) -> list[str]:
        return sorted(self._ids(_IDS))

    def of_game(self, game: str) -> list[str]:
        # Sort in Python, since an ORDER BY would tempt the query planner to walk the primary key.
        return sorted(self._ids(_IDS.where(DISPUTES.c.game == game)))

    def queue(self, *, ruled: bool, after: str, count: int) -> list[str]:
        # The condition avoids `is_ruled =`. With that, the primary key would give the same order,
        # and the query planner might use it instead of the queue's index.
        order = (DISPUTES.c.is_ruled, DISPUTES.c.id)
        rest = _IDS.where(tuple_(*order) > (ruled, after), DISPUTES.c.is_ruled <= literal(ruled))
        return self._ids(rest.order_by(*order).limit(count))

    def _ids(self, query: Executable) -> list[str]:
        return [row.id for row in self._database.rows(query)]
