"""Waiting for replicas, so that a failover cannot take back what a player was told."""

import time
from collections.abc import Sequence
from typing import Final

from redis import Redis, RedisCluster
from redis.exceptions import AskError

from rummy_events.store.errors import NotReplicated
from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.connection import node_at, primaries, primary_of

_WAIT_MILLISECONDS: Final = 1000
_RECHECK_SECONDS: Final = 1
_MISSED_FOR_SECONDS: Final = 10


class Replicas:
    def __init__(self, redis: Redis, wanted: int | None = None) -> None:
        self._redis, self._fixed = redis, wanted
        self._wanted, self._checked = 0, -float("inf")

    def confirm(self, key: str, *entry: int | bytes) -> None:
        """Wait until replicas hold `key`.

        For a stream, they must hold `entry`: a seq and a hash.
        """
        if not (wanted := self.wanted()):
            return
        try:
            is_there, holders = _wait(primary_of(self._redis, key), wanted, key, entry)
        except AskError as moved:
            node = node_at(self._redis, moved.host, moved.port)
            is_there, holders = _wait(node, wanted, key, entry, is_asking=True)
        if not is_there or holders < wanted:
            raise NotReplicated(f"{holders} of {wanted} replicas answered; see RUMMY_REPLICAS")

    def catch_up(self, *names: str) -> None:
        """Return once replicas have all that was done to these keys, which may no longer exist."""
        for marker in {keys.BARRIER(keys.hash_tag(x)) for x in names} if self.wanted() else ():
            self._redis.set(marker, "", ex=5)
            self.confirm(marker)

    def wanted(self) -> int:
        """How many replicas must confirm a write.

        Unless the number is configured, it is at least one in any store that has ever had a
        replica. Waiting matters most when that replica is missing.
        """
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
        """Count the replicas, including any that just left, since one may have been promoted.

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


def _wait(
    node: Redis, wanted: int, key: str, entry: Sequence[int | bytes], *, is_asking: bool = False
) -> list[int]:
    together = node.pipeline(transaction=False)
    if is_asking:
        together.execute_command("ASKING")  # type: ignore[no-untyped-call]
    together.eval(scripts.source("stream_functions", "barrier"), 1, key, *entry)
    together.wait(wanted, _WAIT_MILLISECONDS)
    return together.execute()[-2:]


def _online(primary: Redis) -> int:
    lines = (line for line in primary.info("replication").values() if isinstance(line, dict))
    return sum(line.get("state") == "online" and line["lag"] <= 2 for line in lines)
