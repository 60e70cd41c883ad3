"""A stream's keys in Redis. They share a hash tag, so one script may touch them on a cluster.

While a slot moves between nodes, a call on several keys fails if one of them is missing. So the
calls for a player's move or view name no key that a stream may lack.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import Final, NamedTuple, cast

from redis import Redis, ResponseError

from rummy_events.store import codec
from rummy_events.store.codec import AnyRecord, Entry
from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.connection import scan
from rummy_events.store.redis.idempotency import KEPT_SECONDS, RequestKey

_PAGE: Final = 250


class Appended(Enum):
    TOO_LATE = 0
    YES = 1
    NOT_HERE = 2


class Repeat(NamedTuple):
    """What is kept of a request that carried a key: enough to rebuild its answer."""

    fingerprint: bytes
    first_seq: int


class Streams:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._append = scripts.load(redis, "stream_functions", "append")
        self._tail = scripts.load(redis, "stream_functions", "stream_tail")
        self._clear = scripts.load(redis, "stream_functions", "stream_clear")
        self._last_written = scripts.load(redis, "stream_functions", "stream_end")

    def entries(self, stream: str, first: int, count: int) -> list[Entry]:
        return cast("list[Entry]", self._redis.xrange(keys.EVENTS(stream), str(first), count=count))

    def all_entries(self, stream: str, after: int = 0) -> Iterator[Entry]:
        """Read in pages, so that a very long stream holds up neither Redis nor other requests."""
        start = b"%d" % (after + 1) if after else b"-"
        while True:
            page = cast("list[Entry]", self._redis.xrange(keys.EVENTS(stream), start, count=_PAGE))
            yield from page
            if len(page) < _PAGE:
                return
            start = b"(" + page[-1][0]

    def ids(self) -> Iterator[str]:
        """Every stream's id, once. This scans all keys, so use it only for maintenance."""
        return (keys.EVENTS.ids_in(key)[0] for key in scan(self._redis, keys.EVENTS))

    def tail(self, stream: str, first: int) -> list[Entry]:
        """The entries from `first` on; none if there is any sign of damage before them."""
        found = self._tail((keys.EVENTS(stream),), (first,))
        return [codec.as_entry(name, *flat) for name, flat in found]

    def newest(self, stream: str) -> tuple[int, str] | None:
        """The seq and hash of the last entry, unchecked."""
        found = cast("list[Entry]", self._redis.xrevrange(keys.EVENTS(stream), count=1))
        return (codec.stored_seq(found[0]), codec.stored_hash(found[0])) if found else None

    def last_written(self, stream: str) -> int:
        """The last seq written to the stream. Redis remembers it even if the entry was deleted."""
        return int(self._last_written((keys.EVENTS(stream),)))

    def lengths(self, streams: Sequence[str]) -> list[int]:
        """How many events each stream has in Redis: 0 for a stream that is not there."""
        together = self._redis.pipeline(transaction=False)
        for stream in streams:
            together.xlen(keys.EVENTS(stream))
        return cast("list[int]", together.execute())

    def last_types(self, streams: Sequence[str]) -> list[str]:
        """The type of each stream's last event, unchecked. Empty if it is not in Redis."""
        together = self._redis.pipeline(transaction=False)
        for stream in streams:
            together.xrevrange(keys.EVENTS(stream), count=1)
        last = (found[0][1].get(b"type", b"") if found else b"" for found in together.execute())
        return [kind.decode(errors="replace") for kind in last]

    def suspect(self, stream: str) -> None:
        """Make every process check the whole stream, until one finds it intact.

        The mark is a consumer group, since that is part of the stream's own key.
        """
        with suppress(ResponseError):
            self._redis.xgroup_create(keys.EVENTS(stream), "suspect")

    def clear(self, stream: str) -> None:
        self._clear((keys.EVENTS(stream),))

    def append(
        self, records: Sequence[AnyRecord], key: RequestKey | None = None, labels: bytes = b"{}"
    ) -> Appended | Repeat:
        """`labels` are stored only with a stream's first events."""
        first = records[0]
        name, note = (key.name, b"%b:%d" % (key.fingerprint, first.seq)) if key else (b"", b"")
        values = [value for record in records for value in codec.encode(record)]
        families = [keys.EVENTS, keys.REQUESTS] if key else [keys.EVENTS]
        if first.seq == 1:
            families += [keys.ARCHIVE_MARK, keys.LABELS]
        head = first.stream, first.seq - 1, bytes.fromhex(first.prev)
        arguments = (*head, name, note, KEPT_SECONDS, labels, *values)
        answer = self._append([family(first.stream) for family in families], arguments)
        return read_note(answer) if isinstance(answer, bytes) else Appended(answer)


def read_note(note: bytes) -> Repeat:
    fingerprint, _, seq = note.rpartition(b":")
    return Repeat(fingerprint, int(seq))
