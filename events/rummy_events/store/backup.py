"""Backups: what nothing else can rebuild, from Redis and from the archive.

A backup is gzipped JSON lines: a header, then one line for each key or row. Each line is complete
as of the moment that it was read, so the server may keep running.
"""

import gzip
import zlib
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

import msgspec
from msgspec import Struct
from redis import Redis
from sqlalchemy import Connection, LargeBinary, Table, select

from rummy_events.projections.game_index import forget_all
from rummy_events.store.archive import tables
from rummy_events.store.archive.copies import Copies
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.redis import keys, snapshots
from rummy_events.store.redis.archive_marks import metadata_keys, new_mark
from rummy_events.store.redis.connection import scan
from rummy_events.store.redis.snapshots import Snapshot
from rummy_events.store.redis.streams import StreamStore

_FORMATS: Final = ("rummy-backup/1", "rummy-backup/2")
_TABLES: Final = {table.name: table for table in tables.DURABLE}
# For each table, a column that only grows. It tells which of two copies of a row is newer.
_GROWS: Final = {"copies": "seq", "requests": "until", "disputes": "entries"}
_OF_A_GAME: Final = (
    keys.REQUESTS,
    keys.EVENTS,
    keys.REFUSALS,
    keys.REMATCH,
    keys.SHARES,
    keys.LABELS,
)
_PAGE: Final = 100
_MOST_SEATS: Final = 16


class BadBackup(Exception):
    pass


class _Header(Struct):
    format: str
    archive: str | None = None


class _Row(Struct):
    table: str
    values: dict[str, Any]


class Contents(NamedTuple):
    lines: int
    archive: str | None
    """The id of the archive that the backup was taken from."""


def keys_to_save(redis: Redis, families: Iterable[keys.Family] = keys.DURABLE) -> Iterator[bytes]:
    for family in families:
        yield from scan(redis, family)


def save(redis: Redis, database: Database, archive: str | None, out: IO[bytes]) -> Iterator[None]:
    """Write a backup, and yield after each line.

    Games are read from Redis first, so that a game that is archived meanwhile is still saved.
    """
    others = [family for family in keys.DURABLE if family not in _OF_A_GAME]
    early = others[: others.index(keys.APPS)]
    parts = (
        _games(redis),
        _keys(redis, early),
        _rows(database),
        _keys(redis, others[len(early) :]),
    )
    with gzip.open(out, "wb", compresslevel=3) as file:
        file.write(msgspec.json.encode(_Header(_FORMATS[-1], archive)) + b"\n")
        for line in chain(*parts):
            file.write(msgspec.json.encode(line) + b"\n")
            yield


def contents(path: Path) -> Contents:
    """Reads the whole file, so that a damaged one is refused before anything is written."""
    lines = _read(path)
    header = next(lines)
    assert isinstance(header, _Header)
    return Contents(sum(1 for _ in lines), header.archive)


def restore(redis: Redis, database: Database, path: Path) -> Iterator[None]:
    """Load a backup, and yield after each line. Newer rows already in the archive are kept."""
    # An archive that outlived its store may list games and moves that the backup lacks.
    database.run(forget_all)
    saved: dict[str, str | None] = {}
    for line in _read(path):
        if isinstance(line, Snapshot):
            saved |= dict.fromkeys(keys.EVENTS.ids_in(line.name.encode()))
            writes = redis.pipeline(transaction=True)
            for command in line.commands():
                writes.execute_command(*command)  # type: ignore[no-untyped-call]
            writes.execute()
            yield
        elif isinstance(line, _Row):
            database.run(partial(_write, _TABLES[line.table], line.values))
            if line.table == tables.COPIES.name and line.values["game"] in saved:
                saved[line.values["game"]] = line.values["version"]
            yield
    _choose_heads(redis, Copies(database), saved)


def _choose_heads(redis: Redis, copies: Copies, saved: Mapping[str, str | None]) -> None:
    """For each game with a copy in the archive, keep the newer of the copy and the stream.

    The copy is newer if it is longer, or if it is as long and was written after the backup. `saved`
    maps each game that was in Redis at the backup to the version of its copy then, if any.
    """
    store = StreamStore(redis)
    for game, head in copies.heads():
        written = store.last_written(game)
        if written < head.seq or (written == head.seq and saved.get(game) != head.version):
            redis.delete(keys.EVENTS(game), *metadata_keys(game, _MOST_SEATS))
            if not head.is_over:
                redis.set(keys.ARCHIVE_MARK(game), new_mark(head.seq, head.hash))


def _games(redis: Redis) -> Iterator[Snapshot]:
    """Each game's keys, read together. They are skipped if the game was archived meanwhile."""
    games = {family.ids_in(key)[0] for family in _OF_A_GAME for key in scan(redis, family)}
    for game in games:
        requests, *metadata = metadata_keys(game, _MOST_SEATS)
        taken = [snapshots.take(redis, name) for name in (requests, keys.EVENTS(game), *metadata)]
        if not redis.exists(keys.ARCHIVE_MARK(game)):
            yield from filter(None, taken)


def _keys(redis: Redis, families: Iterable[keys.Family]) -> Iterator[Snapshot]:
    return filter(None, (snapshots.take(redis, x.decode()) for x in keys_to_save(redis, families)))


def _rows(database: Database) -> Iterator[_Row]:
    for table in tables.DURABLE:
        (key,), after = table.primary_key, ""
        while rows := database.rows(select(table).where(key > after).order_by(key).limit(_PAGE)):
            names = [str(column.name) for column in table.c]
            yield from (_Row(str(table.name), dict(zip(names, x, strict=True))) for x in rows)
            after = rows[-1][0]


def _write(table: Table, values: dict[str, Any], db: Connection) -> None:
    row = {
        x.name: b64decode(values[x.name]) if isinstance(x.type, LargeBinary) else values[x.name]
        for x in table.c
    }
    grows, new = _GROWS[table.name], upsert(db, table).values(row)
    is_later = table.c[grows] < row[grows]
    db.execute(
        new.on_conflict_do_update(index_elements=list(table.primary_key), set_=row, where=is_later)
    )


def _read(path: Path) -> Iterator[_Header | Snapshot | _Row]:
    try:
        with gzip.open(path) as file:
            header = msgspec.json.decode(file.readline(1000), type=_Header)
            if header.format not in _FORMATS:
                raise BadBackup("it is not a backup in a format that this release reads")
            yield header
            for line in file:
                is_a_key = line.startswith(b"[")
                yield msgspec.json.decode(line, type=Snapshot if is_a_key else _Row)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise BadBackup(str(error)) from None
