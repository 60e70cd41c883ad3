"""A Redis key's contents, in a form that any Redis can take back. For backups and the archive."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace
from redis import Redis, ResponseError

from rummy_events.store.codec import Entry

Command: TypeAlias = tuple[str | bytes | int, ...]


class Snapshot(Struct, array_like=True):
    """Each row is a stream's entry, a hash's field, a sorted set's member, or a string."""

    name: str
    kind: Literal["stream", "hash", "zset", "string"]
    lives_ms: int
    rows: list[list[bytes]]
    last_id: bytes
    """A stream's last id.

    It shows if entries were cut from the end, which a restore must not hide.
    """

    def commands(self) -> Iterator[Command]:
        """The commands that write this snapshot, replacing whatever the key holds."""
        yield "DEL", self.name
        verb = {"stream": "XADD", "hash": "HSET", "zset": "ZADD", "string": "SET"}[self.kind]
        score = [0] if self.kind == "zset" else []
        for row in self.rows:
            yield verb, self.name, *score, *row
        if self.kind == "stream" and _id(self.last_id) > _id(self.rows[-1][0]):
            yield "XSETID", self.name, self.last_id
        if self.lives_ms > 0:
            yield "PEXPIRE", self.name, self.lives_ms

    def merged_with(self, other: "Snapshot") -> "Snapshot":
        """Merge two snapshots of one stream, keeping every entry of both."""
        rows = {row[0]: row for row in (*other.rows, *self.rows)}
        return replace(self, rows=[rows[entry] for entry in sorted(rows, key=_id)])

    def entries(self) -> list[Entry]:
        return [(at, dict(zip(flat[::2], flat[1::2], strict=True))) for at, *flat in self.rows]


def take(redis: Redis, name: str) -> Snapshot | None:
    """Snapshot a key. None if it is empty or gone."""
    client: Any = redis
    kind = client.type(name).decode()
    try:
        # Read before the rows, or an append in between would look like entries cut from the end.
        last_id = client.xinfo_stream(name)["last-generated-id"] if kind == "stream" else b""
    except ResponseError:
        if client.exists(name):
            raise
        return None
    rows = _rows(client, name, kind)
    return Snapshot(name, kind, client.pttl(name), rows, last_id) if rows else None


def _id(entry: bytes) -> list[int]:
    return [int(part) for part in entry.split(b"-")]


def _rows(redis: Any, name: str, kind: str) -> list[list[bytes]]:
    match kind:
        case "none":
            return []
        case "stream":
            entries = redis.xrange(name)
            return [[at, *(x for pair in fields.items() for x in pair)] for at, fields in entries]
        case "hash":
            return [list(pair) for pair in redis.hgetall(name).items()]
        case "zset":
            return [[member] for member in redis.zrange(name, 0, -1)]
    value = redis.get(name)
    return [] if value is None else [[value]]


def as_arguments(commands: Iterable[Command]) -> list[str | bytes | int]:
    """Flatten commands for `commands.lua`. Each is preceded by its length."""
    return [word for command in commands for word in (len(command), *command)]
