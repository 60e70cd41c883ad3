"""Backups: what nothing else can rebuild, from Redis and from the archive.

A backup is gzipped JSON lines: a header, then one line for each key or row. Each line is complete
as of the moment that it was read, so the server may keep running.
"""

import gzip
import zlib
from base64 import b64decode
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Any, Final, NamedTuple

import msgspec
from msgspec import Struct
from redis import Redis
from sqlalchemy import Connection, LargeBinary, Table, select

from rummy_events.store import stream_ids
from rummy_events.store.archive import tables
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.errors import Damaged, NotFound
from rummy_events.store.event_store import EventStore
from rummy_events.store.redis import keys, snapshots
from rummy_events.store.redis.archive_marks import new_mark
from rummy_events.store.redis.connection import scan
from rummy_events.store.redis.snapshots import Snapshot
from rummy_refusals import TooNew

_FORMATS: Final = ("rummy-backup/1", "rummy-backup/2", "rummy-backup/3")
# For each table whose rows change, a column that only grows. It tells which of two copies of a row
# is newer.
_GROWS: Final = {"copies": "seq", "requests": "until", "disputes": "entries"}
_PAGE: Final = 100


class BadBackup(Exception):
    pass


class _Header(Struct):
    format: str
    archive: str | None = None
    last_beat: float = 0
    """When the server could last take moves, in seconds since the epoch. 0 if it never could."""


class _Row(Struct):
    table: str
    values: dict[str, Any]


class Contents(NamedTuple):
    lines: int
    archive: str | None
    """The id of the archive that the backup was taken from."""


def holds_anything(redis: Redis) -> bool:
    """Whether Redis has any key that a backup would save."""
    return any(scan(redis, family) for family in (*keys.DURABLE, *keys.OLD))


def save(store: EventStore, archive: str | None, out: IO[bytes]) -> Iterator[None]:
    """Write a backup, and yield after each line.

    Projections' own tables come first, so that every event that they name is saved. Streams are
    read from Redis before the archive, so that one that is archived meanwhile is still saved.
    Players come last, so that everyone who sits in a saved game is saved too.
    """
    parts = (
        _rows(store.database, _primary_tables(store)),
        _streams(store),
        _keys(store.redis, [*keys.OLD, *keys.BESIDE_STREAMS]),
        _rows(store.database, tables.DURABLE),
        _keys(store.redis, keys.OF_PLAYERS),
    )
    with gzip.open(out, "wb", compresslevel=3) as file:
        header = _Header(_FORMATS[-1], archive, store.uptime.read().last_beat)
        file.write(msgspec.json.encode(header) + b"\n")
        for line in chain(*parts):
            file.write(msgspec.json.encode(line) + b"\n")
            yield


def contents(path: Path) -> Contents:
    """Reads the whole file, so that a damaged one is refused before anything is written."""
    lines = _read(path)
    header = next(lines)
    assert isinstance(header, _Header)
    return Contents(sum(1 for _ in lines), header.archive)


def restore(store: EventStore, path: Path) -> Iterator[None]:
    """Load a backup, and yield after each line. Newer rows already in the archive are kept."""
    # An archive that outlived its store may list streams and events that the backup lacks.
    for projection in store.projections:
        projection.clear()
    saved: dict[str, str | None] = {}
    by_name = {table.name: table for table in (*tables.DURABLE, *_primary_tables(store))}
    for table, lines in groupby(_read(path), lambda line: getattr(line, "table", "")):
        while page := list(islice(lines, _PAGE if table else 1)):
            if rows := [line.values for line in page if isinstance(line, _Row)]:
                store.database.run(partial(_write, by_name[table], rows))
            for line in page:
                if isinstance(line, Snapshot):
                    saved |= dict.fromkeys(keys.EVENTS.ids_in(line.name.encode()))
                    _put_back(store.redis, line)
                elif isinstance(line, _Header):
                    if line.last_beat:
                        store.uptime.go_back_to(line.last_beat)
                    continue
                elif table == tables.COPIES.name and line.values["game"] in saved:
                    saved[line.values["game"]] = line.values["version"]
                yield
    _choose_heads(store, saved)


def _primary_tables(store: EventStore) -> list[Table]:
    return [table for projection in store.projections for table in projection.primary_tables]


def _put_back(redis: Redis, snapshot: Snapshot) -> None:
    writes = redis.pipeline(transaction=True)
    for command in snapshot.commands():
        writes.execute_command(*command)  # type: ignore[no-untyped-call]
    writes.execute()


def _choose_heads(store: EventStore, saved: Mapping[str, str | None]) -> None:
    """For each stream with a copy in the archive, keep the newer of the copy and what Redis has.

    The copy is newer if it is longer, or if it is as long and was written after the backup. `saved`
    maps each stream that was in Redis at the backup to the version of its copy then, if any.
    """
    for stream, head in store.copies.heads():
        written = store.streams.last_written(stream)
        if written < head.seq or (written == head.seq and saved.get(stream) != head.version):
            store.redis.delete(keys.EVENTS(stream), *store.metadata_keys(stream))
            if not head.is_over:
                store.redis.set(keys.ARCHIVE_MARK(stream), new_mark(head.seq, head.hash))


def _streams(store: EventStore) -> Iterator[Snapshot]:
    """A stream that has grown since it was read is saved again, and its later lines count."""
    lengths: dict[str, int] = {}
    for stream in _in_order(store):
        if stream in lengths and store.streams.lengths([stream])[0] <= lengths[stream]:
            continue
        events = keys.EVENTS(stream)
        # Metadata is read first, so that no idempotency key points past the saved events.
        taken = snapshots.take_all(store.redis, [*store.metadata_keys(stream), events])
        # It may have been archived meanwhile.
        if not store.redis.exists(keys.ARCHIVE_MARK(stream)):
            lengths[stream] = len(taken[events].rows) if events in taken else 0
            yield from taken.values()


def _in_order(store: EventStore) -> Iterator[str]:
    """A stream that rests on others comes after them, and those that it quotes come again after it.

    So no saved game is one that its tournament has yet to set, and no saved tournament has recorded
    an end that its game lacks.
    """
    resting = {x.aggregate.name: x for x in store.repositories if x.aggregate.rests_on_others}
    yield from (x for x in store.streams.ids() if stream_ids.split(x)[0] not in resting)
    for stream in store.streams.ids() if resting else ():
        if repository := resting.get(stream_ids.split(stream)[0]):
            yield stream
            with suppress(Damaged, NotFound, TooNew):
                yield from repository.aggregate.quotes(repository.load(stream))


def _keys(redis: Redis, families: Iterable[keys.Family]) -> Iterator[Snapshot]:
    names = (key.decode() for family in families for key in scan(redis, family))
    return filter(None, (snapshots.take(redis, name) for name in names))


def _rows(database: Database, saved: Iterable[Table]) -> Iterator[_Row]:
    for table in saved:
        (key,), names = table.primary_key, [str(column.name) for column in table.c]
        query = page = select(table).order_by(key).limit(_PAGE)
        while rows := database.rows(page):
            yield from (_Row(str(table.name), dict(zip(names, x, strict=True))) for x in rows)
            page = query.where(key > rows[-1][0])


def _write(table: Table, saved: Iterable[dict[str, Any]], db: Connection) -> None:
    binary = {column.name for column in table.c if isinstance(column.type, LargeBinary)}
    rows = [{k: b64decode(v) if k in binary else v for k, v in each.items()} for each in saved]
    new = upsert(db, table)
    if grows := _GROWS.get(table.name):
        is_later = table.c[grows] < new.excluded[grows]
        new = new.on_conflict_do_update(
            index_elements=table.primary_key, set_=dict(new.excluded), where=is_later
        )
    else:
        new = new.on_conflict_do_nothing()
    db.execute(new, rows)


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
