"""The archive's copies of streams."""

import secrets
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from rummy_events.store import compression
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import COPIES, REQUESTS
from rummy_events.store.redis import keys
from rummy_events.store.redis.snapshots import Snapshot
from rummy_proof import times

_PAGE: Final = 500
_HEAD_COLUMNS: Final = (COPIES.c.seq, COPIES.c.hash, COPIES.c.is_over, COPIES.c.version)
_HEAD: Final = select(*_HEAD_COLUMNS).where(COPIES.c.game == bindparam("game"))
_WHOLE: Final = _HEAD.add_columns(
    COPIES.c.events, COPIES.c.papers, REQUESTS.c.until, REQUESTS.c.snapshot
).select_from(COPIES.outerjoin(REQUESTS, REQUESTS.c.game == COPIES.c.game))


class CopyHead(NamedTuple):
    seq: int
    hash: str
    is_over: bool
    version: str
    """A random token that changes with each write."""


class Copy(NamedTuple):
    head: CopyHead
    events: bytes
    metadata: Mapping[str, Snapshot]
    """The stream's metadata, by Redis key name."""


def new_version() -> str:
    return secrets.token_hex(4)


class Copies:
    def __init__(self, database: Database) -> None:
        self._run, self._rows = database.run, database.rows

    def head(self, stream: str) -> CopyHead | None:
        row = self._run(lambda db: db.execute(_HEAD, {"game": stream}).first())
        return CopyHead(*row) if row else None

    def get(self, stream: str) -> Copy | None:
        if not (row := self._run(lambda db: db.execute(_WHOLE, {"game": stream}).first())):
            return None
        metadata = compression.unpack(row.papers, list[Snapshot])
        if row.snapshot and (left := row.until - times.epoch_milliseconds(times.now())) > 0:
            metadata += [
                replace(each, lives_ms=left)
                for each in compression.unpack(row.snapshot, list[Snapshot])
            ]
        return Copy(CopyHead(*row[:4]), row.events, {each.name: each for each in metadata})

    def put(self, stream: str, copy: Copy, in_place_of: CopyHead | None) -> bool:
        """False if somebody else has written since `in_place_of` was read."""
        metadata = dict(copy.metadata)
        requests = metadata.pop(keys.REQUESTS(stream), None)
        values = {
            **copy.head._asdict(),
            "events": copy.events,
            "papers": compression.pack([*metadata.values()]),
        }

        def write(db: Connection) -> bool:
            if in_place_of:
                is_it = (COPIES.c.game == stream, COPIES.c.version == in_place_of.version)
                written = db.scalar(
                    update(COPIES).where(*is_it).values(values).returning(COPIES.c.game)
                )
            else:
                new = upsert(db, COPIES).values(game=stream, **values).on_conflict_do_nothing()
                written = db.scalar(new.returning(COPIES.c.game))
            if written:
                db.execute(delete(REQUESTS).where(REQUESTS.c.game == stream))
            if written and requests:
                until = times.epoch_milliseconds(times.now()) + requests.lives_ms
                db.execute(
                    insert(REQUESTS).values(
                        game=stream, until=until, snapshot=compression.pack([requests])
                    )
                )
            return bool(written)

        return self._run(write)

    def heads(self) -> Iterator[tuple[str, CopyHead]]:
        after = ""
        while True:
            page = select(COPIES.c.game, *_HEAD_COLUMNS).where(COPIES.c.game > after)
            rows = self._rows(page.order_by(COPIES.c.game).limit(_PAGE))
            yield from ((stream, CopyHead(*head)) for stream, *head in rows)
            if len(rows) < _PAGE:
                return
            after = rows[-1].game

    def forget_old_requests(self) -> None:
        expired = REQUESTS.c.until < times.epoch_milliseconds(times.now())
        self._run(lambda db: db.execute(delete(REQUESTS).where(expired)))
