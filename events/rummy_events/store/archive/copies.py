"""The archive's copies of games."""

import secrets
import zlib
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, delete, insert, select, update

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


class Head(NamedTuple):
    seq: int
    hash: str
    is_over: bool
    version: str
    """A random token that changes with each write."""


class Copy(NamedTuple):
    head: Head
    events: bytes
    metadata: Mapping[str, Snapshot]
    """The game's metadata, by Redis key name."""


def pack_snapshots(snapshots: list[Snapshot]) -> bytes:
    return zlib.compress(msgspec.msgpack.encode(snapshots))


def unpack_snapshots(packed: bytes) -> list[Snapshot]:
    try:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=list[Snapshot])
    except (zlib.error, msgspec.DecodeError) as error:
        raise ValueError("its bytes cannot be unpacked") from error


def new_version() -> str:
    return secrets.token_hex(4)


class Copies:
    def __init__(self, database: Database) -> None:
        self._run, self._rows = database.run, database.rows

    def head(self, game: str) -> Head | None:
        row = self._run(lambda db: db.execute(_HEAD, {"game": game}).first())
        return Head(*row) if row else None

    def get(self, game: str) -> Copy | None:
        if not (row := self._run(lambda db: db.execute(_WHOLE, {"game": game}).first())):
            return None
        metadata = unpack_snapshots(row.papers)
        if row.snapshot and (left := row.until - times.epoch_milliseconds(times.now())) > 0:
            metadata += [replace(each, lives_ms=left) for each in unpack_snapshots(row.snapshot)]
        return Copy(Head(*row[:4]), row.events, {each.name: each for each in metadata})

    def put(self, game: str, copy: Copy, in_place_of: Head | None) -> bool:
        """False if somebody else has written since `in_place_of` was read."""
        metadata = dict(copy.metadata)
        requests = metadata.pop(keys.REQUESTS(game), None)
        values = {
            **copy.head._asdict(),
            "events": copy.events,
            "papers": pack_snapshots([*metadata.values()]),
        }

        def write(db: Connection) -> bool:
            if in_place_of:
                is_it = (COPIES.c.game == game, COPIES.c.version == in_place_of.version)
                written = db.scalar(
                    update(COPIES).where(*is_it).values(values).returning(COPIES.c.game)
                )
            else:
                new = upsert(db, COPIES).values(game=game, **values).on_conflict_do_nothing()
                written = db.scalar(new.returning(COPIES.c.game))
            if written:
                db.execute(delete(REQUESTS).where(REQUESTS.c.game == game))
            if written and requests:
                until = times.epoch_milliseconds(times.now()) + requests.lives_ms
                db.execute(
                    insert(REQUESTS).values(
                        game=game, until=until, snapshot=pack_snapshots([requests])
                    )
                )
            return bool(written)

        return self._run(write)

    def heads(self) -> Iterator[tuple[str, Head]]:
        after = ""
        while True:
            page = select(COPIES.c.game, *_HEAD_COLUMNS).where(COPIES.c.game > after)
            rows = self._rows(page.order_by(COPIES.c.game).limit(_PAGE))
            yield from ((game, Head(*head)) for game, *head in rows)
            if len(rows) < _PAGE:
                return
            after = rows[-1].game

    def forget_old_requests(self) -> None:
        expired = REQUESTS.c.until < times.epoch_milliseconds(times.now())
        self._run(lambda db: db.execute(delete(REQUESTS).where(expired)))
