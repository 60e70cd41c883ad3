"""When each stream must next be looked at, so that no bot turn or deadline is forgotten.

A stream's script touches only that stream's keys, so the schedule cannot change with the append.
Instead a writer says beforehand that it `expect`s to append. Until that event has been seen,
nobody can take the stream off the schedule, whichever process dies in between.
"""

import sys
from collections.abc import Collection
from typing import Final, cast

from redis import Redis

from rummy_events.store.redis import keys, scripts
from rummy_proof import times
from rummy_proof.times import Moment

GRACE_SECONDS: Final = 1
"""How long an owed move may wait for its job before the job counts as lost."""

_LEASE_SECONDS: Final = 2
_EXPECTED_FOR_SECONDS: Final = 600


class Schedule:
    def __init__(self, redis: Redis, name: str) -> None:
        self._redis = redis
        self._keys = (keys.DUE(name), keys.EXPECTED(name))
        self._expect = scripts.load(redis, "schedule_expect")
        self._settle = scripts.load(redis, "schedule_settle")
        self._claim = scripts.load(redis, "schedule_claim")
        self._finish = scripts.load(redis, "schedule_finish")

    def expect(self, stream: str, seq: int, now: Moment) -> None:
        seconds = times.epoch_seconds(now)
        self._expect(
            self._keys, (stream, seq, seconds + GRACE_SECONDS, seconds + _EXPECTED_FOR_SECONDS)
        )

    def settle(self, stream: str, seen: int, when: Moment | None) -> None:
        """Set when the stream is next due, or drop it if `when` is None.

        `seen` is the last event that the caller saw. Nothing changes while a later one is expected.
        """
        score = times.epoch_seconds(when) if when else ""
        self._settle(self._keys, (stream, seen, score, times.epoch_seconds(times.now())))

    def postpone(self, stream: str, seconds: float) -> None:
        """Put off a stream that cannot be dealt with now, whatever is expected of it."""
        self.settle(stream, sys.maxsize, times.later(times.now(), seconds))

    def claim(self, now: Moment, most: int) -> list[str]:
        """Streams that are due. They come up again shortly, unless they are settled by then."""
        seconds = times.epoch_seconds(now)
        return [
            stream.decode()
            for stream in self._claim(self._keys, (seconds, seconds + _LEASE_SECONDS, most))
        ]

    def add(self, items: Collection[str], now: Moment) -> None:
        """Make the items due now, unless they are on the schedule already."""
        if items:
            self._redis.zadd(self._keys[0], dict.fromkeys(items, times.epoch_seconds(now)), nx=True)

    def hurry(self, items: Collection[str]) -> None:
        """Make the items due before all others, even if they are claimed."""
        if items:
            self._redis.zadd(self._keys[0], dict.fromkeys(items, 0))

    def finish(self, item: str, claimed_at: Moment, when: Moment | None) -> None:
        """Like `settle`, for an item that follows several streams, and so has no one `seq`.

        Nothing changes if it has been hurried since it was claimed.
        """
        lease = times.epoch_seconds(claimed_at) + _LEASE_SECONDS
        self._finish(self._keys[:1], (item, lease, times.epoch_seconds(when) if when else ""))

    def release(self, streams: Collection[str], now: Moment) -> None:
        """Give claimed streams back, so that the next sweeper to look finds them due."""
        if streams:
            due = dict.fromkeys(streams, times.epoch_seconds(now))
            self._redis.zadd(self._keys[0], due, xx=True, lt=True)

    def hasten(self, now: Moment) -> None:
        """Make every stream due now. Checking a stream early does no harm."""
        everything = cast("list[bytes]", self._redis.zrange(self._keys[0], 0, -1))
        self.release([name.decode() for name in everything], now)

    def pressing(self, now: Moment, most: int) -> list[str]:
        """Streams that are due, or were claimed and not yet settled. This claims none."""
        soon = times.epoch_seconds(now) + _LEASE_SECONDS
        streams = self._redis.zrangebyscore(self._keys[0], "-inf", soon, 0, most)
        return [stream.decode() for stream in cast("list[bytes]", streams)]
