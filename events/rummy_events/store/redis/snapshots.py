"""A Redis key's contents, in a form that any Redis can take back. For backups and the archive."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress
from typing import Any, Final, Literal, Self, TypeAlias

from msgspec import Struct
from redis import Redis, ResponseError

from rummy_events.store.codec import Entry, as_entry

Command: TypeAlias = tuple[str | bytes | int, ...]

NO_EXPIRY: Final = -1
"""What Redis gives as the time to live of a key that never expires."""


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

    @classmethod
    def of_string(cls, name: str, value: bytes) -> Self:
        return cls(name, "string", NO_EXPIRY, [[value]], b"")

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

    def entries(self) -> list[Entry]:
        return [as_entry(*row) for row in self.rows]


Change: TypeAlias = Callable[[Snapshot | None], Snapshot | None]
"""Takes a key's contents and returns the new ones. None stands for no key. It may be run again,
also on its own result, and must then change nothing more."""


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


def take_all(redis: Redis, names: Sequence[str]) -> dict[str, Snapshot]:
    """Snapshot those of the keys that exist, in order."""
    together = redis.pipeline(transaction=False)
    for name in names:
        together.exists(name)
    taken = (take(redis, name) for name in compress(names, together.execute()))
    return {each.name: each for each in taken if each}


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
