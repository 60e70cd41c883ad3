"""Waiting for replicas, so that a failover cannot take back what a player was told."""

import time
from typing import Final

from redis import Redis, RedisCluster, RedisError

from rummy_events.store import keys, scripts
from rummy_events.store.connection import primaries, primary_of

_WAIT_MILLISECONDS: Final = 1000
_RECHECK_SECONDS: Final = 1
_MISSED_FOR_SECONDS: Final = 10


class NotReplicated(RedisError):
    """The write may yet stand, so to a caller it is like any other failure of the store."""


class Replicas:
    def __init__(self, redis: Redis, wanted: int | None = None) -> None:
        self._redis, self._fixed = redis, wanted
        self._wanted, self._checked = 0, -float("inf")

    def confirm(self, key: str, *entry: int | bytes) -> None:
        """Return once replicas hold `key`, and in a game's stream the `entry`: a seq and a hash."""
        if not (wanted := self.wanted()):
            return
        together = primary_of(self._redis, key).pipeline(transaction=False)
        together.eval(scripts.source("barrier"), 2, key, keys.BARRIER(keys.hash_tag(key)), *entry)
        together.wait(wanted, _WAIT_MILLISECONDS)
        is_there, holders = together.execute()
        if not is_there or holders < wanted:
            raise NotReplicated(f"{holders} of {wanted} replicas answered; see RUMMY_REPLICAS")

    def wanted(self) -> int:
        """At least one, in any store that has ever had one: a missing replica matters most."""
        if self._fixed is not None:
            return self._fixed
        if time.monotonic() > self._checked + _RECHECK_SECONDS:
            redis = self._redis
            has_any = redis.exists(keys.HAS_REPLICAS()) or (
                any(map(_online, primaries(redis))) and redis.set(keys.HAS_REPLICAS(), 1)
            )
            self._wanted = max(1, self._lately_online()) if has_any else 0
            self._checked = time.monotonic()
        return self._wanted

    def _lately_online(self) -> int:
        """A replica that has just gone may have been promoted, so it is still waited for.

        In a planned Sentinel failover the old primary keeps its other replicas for a moment, and
        they would go on acknowledging doomed writes. A cluster pauses its writers instead.
        """
        if isinstance(self._redis, RedisCluster):
            return 0
        key = keys.REPLICAS(self._redis.info("server")["run_id"])
        now, before = _online(self._redis), int(self._redis.get(key) or 0)
        if now >= before:
            self._redis.set(key, now, ex=_MISSED_FOR_SECONDS)
        return max(now, before)


def _online(primary: Redis) -> int:
    lines = (line for line in primary.info("replication").values() if isinstance(line, dict))
    return sum(line.get("state") == "online" and line["lag"] <= 2 for line in lines)
