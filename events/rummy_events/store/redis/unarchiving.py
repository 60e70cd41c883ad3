"""Redis's side of bringing a stream back from the archive.

Redis runs one script at a time, and a long stream is megabytes. So its events and idempotency keys
go to temporary keys in small pieces, and one short script then renames them.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import islice
from typing import Final

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS, StoreError
from rummy_events.store.redis import keys, scripts, snapshots
from rummy_events.store.redis.snapshots import Command, Snapshot

# Long enough for the move that needs the stream to be appended before it can leave again.
_HELD_SECONDS: Final = 3
_PIECE: Final = 100
# The temporary keys of a process that has died go after this long.
_TEMPORARY_SECONDS: Final = 120


class Unarchiving(AbstractContextManager["Unarchiving"]):
    """One attempt to bring a stream back. Nothing is visible to others until `finish`."""

    def __init__(self, redis: Redis, stream: str) -> None:
        self._redis, self._stream = redis, stream
        self._stage = scripts.load(redis, "commands", "unarchive_stage")
        self._end = scripts.load(redis, "commands", "unarchive_finish")
        self._events = keys.UNARCHIVING(stream, secrets.token_hex(8))
        self._requests = keys.UNARCHIVING(stream, secrets.token_hex(8))
        self._lengths = {self._events: 0, self._requests: 0}

    def __exit__(self, *_: object) -> None:
        with suppress(*STORE_ERRORS):
            self._redis.unlink(self._events, self._requests)

    def add_events(self, entries: Iterable[list[bytes]]) -> None:
        self._add("XADD", self._events, entries)

    def add_requests(self, rows: Iterable[list[bytes]]) -> None:
        self._add("HSET", self._requests, rows)

    def finish(self, mark: str, metadata: Mapping[str, Snapshot]) -> bool:
        """Put the stream back in Redis. Returns False if its mark is no longer `mark`.

        The caller must have read `mark` before `metadata`.
        """
        stream, requests = keys.EVENTS(self._stream), keys.REQUESTS(self._stream)
        commands: list[Command] = [("RENAME", self._events, stream), ("PERSIST", stream)]
        for name, snapshot in metadata.items():
            if name != requests:
                commands += snapshot.commands()
            elif self._lengths[self._requests]:
                commands += [("RENAME", self._requests, name), ("PEXPIRE", name, snapshot.lives_ms)]
        commands.append(("SET", keys.LABELS(self._stream), "{}", "NX"))
        names = (stream, keys.ARCHIVE_MARK(self._stream), keys.HELD(self._stream), *self._lengths)
        arguments = (mark, _HELD_SECONDS, *self._lengths.values())
        outcome = self._end(names, (*arguments, *snapshots.as_arguments(commands)))
        if outcome < 0:
            raise StoreError("a stream lost a piece on its way back from the archive")
        return bool(outcome)

    def _add(self, verb: str, key: str, rows: Iterable[list[bytes]]) -> None:
        commands: Iterator[Command] = ((verb, key, *row) for row in rows)
        while piece := list(islice(commands, _PIECE)):
            self._stage((key,), (_TEMPORARY_SECONDS, *snapshots.as_arguments(piece)))
            self._lengths[key] += len(piece)
