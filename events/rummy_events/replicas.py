"""Waiting for replicas, so that a failover cannot take back what a player was told."""

import time
from typing import Final

from redis import Redis, RedisError

from rummy_events.connection import primaries, primary_of

_WAIT_MILLISECONDS: Final = 1000
_RECHECK_SECONDS: Final = 1
_SEEN: Final = "has-replicas"

# WAIT covers only what its own connection wrote, so this writes something. And it looks first,
# because a failover may have come between the caller's write and this connection.
_BARRIER: Final = """
if ARGV[1] then
  local entry = redis.call('XRANGE', KEYS[1], ARGV[1], ARGV[1])[1]
  if not entry or entry[2][12] ~= ARGV[2] then return 0 end
elseif redis.call('EXISTS', KEYS[1]) == 0 then
  return 0
end
redis.call('SET', KEYS[2], '', 'PX', 1000)
return 1
"""


class NotReplicated(RedisError):
    """The write may yet stand, so to a caller it is like any other failure of the store."""


class Replicas:
    """With `wanted` unset, one replica is waited for in any store that has ever had one.

    A replica that has gone missing is when waiting matters most, so the store remembers.
    """

    def __init__(self, redis: Redis, wanted: int | None = None) -> None:
        self._redis, self._wanted, self._checked = redis, wanted, -float("inf")

    def confirm(self, key: str, *entry: int | bytes) -> None:
        """Return once replicas hold `key`, and in a game's stream the `entry`: a seq and a hash."""
        if not (wanted := self._how_many()):
            return
        marker = f"{key}:barrier" if "{" in key else f"{{{key}}}:barrier"
        together = primary_of(self._redis, key).pipeline(transaction=False)
        together.eval(_BARRIER, 2, key, marker, *entry)
        together.wait(wanted, _WAIT_MILLISECONDS)
        is_there, holders = together.execute()
        if not is_there or holders < wanted:
            raise NotReplicated(f"{holders} of {wanted} replicas answered; see RUMMY_REPLICAS")

    def _how_many(self) -> int:
        if self._wanted is None and time.monotonic() > self._checked + _RECHECK_SECONDS:
            if self._redis.exists(_SEEN) or (self._any_online() and self._redis.set(_SEEN, 1)):
                self._wanted = 1
            self._checked = time.monotonic()
        return self._wanted or 0

    def _any_online(self) -> bool:
        return any(
            isinstance(line, dict) and line.get("state") == "online"
            for primary in primaries(self._redis)
            for line in primary.info("replication").values()
        )
