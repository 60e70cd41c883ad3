"""Which kinds of worker are alive, and on which hosts.

RQ's own list of workers is not used, for two reasons. A worker joins it only at startup, so the
list is wrong after the queue's Redis restarts. And reading it lengthens the timeouts of the
reader's connections to seven minutes.
"""

import socket
import time
from contextlib import suppress
from typing import Final, cast

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis import keys

HEARTBEAT_SECONDS: Final = 2

_NEEDED: Final = {
    "turns": (3 * HEARTBEAT_SECONDS, "No bot worker", "bots and clocks would wait"),
    "sweeper": (3 * HEARTBEAT_SECONDS, "No sweeper", "no clock would fire"),
    "archivist": (120, "No archivist", "games would pile up in Redis"),
    "webhooks": (3 * HEARTBEAT_SECONDS, "No webhook worker", "apps' notices would wait"),
}
"""For each role: the longest healthy silence in seconds, and two parts of the complaint."""


class Heartbeats:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._due = redis, 0.0

    def beat(self, role: str) -> None:
        """Call this from the role's own loop, so that the beats stop if the loop does."""
        if role in _NEEDED and time.monotonic() >= self._due:
            self._due = time.monotonic() + HEARTBEAT_SECONDS / 2
            with suppress(*STORE_ERRORS):
                self._redis.hset(
                    keys.HEARTBEATS(), f"{role} {socket.gethostname()}", str(time.time())
                )

    def complaint(self, host: str | None = None, *, with_webhooks: bool = False) -> str | None:
        """Describe the first role that is not running on `host`. None means on any host."""
        heard: dict[str, float] = {}
        for name, at in cast("dict[bytes, bytes]", self._redis.hgetall(keys.HEARTBEATS())).items():
            role, _, where = name.decode().partition(" ")
            if not -60 < time.time() - float(at) < 3600:
                self._redis.hdel(keys.HEARTBEATS(), name)
            elif host in (None, where):
                heard[role] = max(heard.get(role, 0), float(at))
        for role, (silence, lack, effect) in _NEEDED.items():
            is_needed = with_webhooks or role != "webhooks"
            if is_needed and time.time() - heard.get(role, 0) > silence:
                return f"{lack} has been heard from lately, so {effect}."
        return None
