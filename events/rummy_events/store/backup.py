"""Backups: the records that nothing else can rebuild, in a form that any Redis can take back.

A backup is gzipped JSON lines: a header, then one line a key. Each key is whole as of the moment
that it was read, so the server may keep running.
"""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any, Final, Literal, cast

import msgspec
from msgspec import Struct
from redis import Redis

from rummy_events.store.connection import scan
from rummy_events.store.keys import DURABLE

_HEADER: Final = b'{"format":"rummy-backup/1"}\n'


class BadBackup(Exception):
    pass


class _Key(Struct, array_like=True):
    """Each row is a stream's entry, a hash's field, a sorted set's member, or a string."""

    name: str
    kind: Literal["stream", "hash", "zset", "string"]
    lives_ms: int
    rows: list[list[bytes]]
    last_id: bytes
    """Of a stream. It shows if entries were cut from the end, which a restore must not hide."""


def keys_to_save(redis: Redis) -> Iterator[bytes]:
    for family in DURABLE:
        yield from scan(redis, family)


def save(redis: Redis, keys: Iterator[bytes], out: IO[bytes]) -> None:
    with gzip.open(out, "wb", compresslevel=3) as file:
        file.write(_HEADER)
        for name in keys:
            kind = cast("Any", redis.type(name)).decode()
            last_id = redis.xinfo_stream(name)["last-generated-id"] if kind == "stream" else b""
            if rows := _rows(redis, name, kind):
                key = _Key(name.decode(), kind, redis.pttl(name), rows, last_id)
                file.write(msgspec.json.encode(key) + b"\n")


def count_keys(path: Path) -> int:
    """Reads the whole file, so that a damaged one is refused before anything is written."""
    return sum(1 for _ in _read(path))


def restore(redis: Redis, path: Path) -> Iterator[str]:
    """Yields each key's name as it is written."""
    for key in _read(path):
        writes = redis.pipeline(transaction=True)
        writes.delete(key.name)
        for first, *rest in key.rows:
            arguments = {
                "stream": ("XADD", key.name, first, *rest),
                "hash": ("HSET", key.name, first, *rest),
                "zset": ("ZADD", key.name, 0, first),
                "string": ("SET", key.name, first),
            }
            writes.execute_command(*arguments[key.kind])  # type: ignore[no-untyped-call]
        if key.kind == "stream" and _id(key.last_id) > _id(key.rows[-1][0]):
            writes.execute_command("XSETID", key.name, key.last_id)  # type: ignore[no-untyped-call]
        if key.lives_ms > 0:
            writes.pexpire(key.name, key.lives_ms)
        writes.execute()
        yield key.name


def _id(entry: bytes) -> list[int]:
    return [int(part) for part in entry.split(b"-")]


def _rows(redis: Any, name: bytes, kind: str) -> list[list[bytes]]:
    match kind:
        case "stream":
            entries = redis.xrange(name)
            return [[at, *(x for pair in fields.items() for x in pair)] for at, fields in entries]
        case "hash":
            return [list(pair) for pair in redis.hgetall(name).items()]
        case "zset":
            return [[member] for member in redis.zrange(name, 0, -1)]
    value = redis.get(name)
    return [] if value is None else [[value]]


def _read(path: Path) -> Iterator[_Key]:
    try:
        with gzip.open(path) as file:
            if file.readline(len(_HEADER)) != _HEADER:
                raise BadBackup("it is not a backup in a format that this release reads")
            for line in file:
                yield msgspec.json.decode(line, type=_Key)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise BadBackup(str(error)) from None
