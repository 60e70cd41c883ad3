"""The list of apps, and which player each of an app's own user ids stands for."""

from hashlib import sha256
from typing import cast

from redis import Redis

from rummy_events import ids
from rummy_events.store.redis import keys


class Apps:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def add(self, app: str) -> None:
        self._redis.zadd(keys.APPS(), {app: 0})

    def all(self) -> list[str]:
        return [
            each.decode() for each in cast("list[bytes]", self._redis.zrange(keys.APPS(), 0, -1))
        ]

    def player(self, app: str, external_id: str) -> str | None:
        found = cast("bytes | None", self._redis.hget(keys.APP_PLAYERS(app), _field(external_id)))
        return found.decode() if found else None

    def assign(self, app: str, external_id: str) -> str:
        """Make a player id for an external id. Requests that race all get the first one's id."""
        self._redis.hsetnx(keys.APP_PLAYERS(app), _field(external_id), ids.new_id())
        return cast("str", self.player(app, external_id))


def _field(external_id: str) -> bytes:
    """An external id may be an e-mail address, so only its digest is stored."""
    return sha256(external_id.encode()).digest()[:16]
