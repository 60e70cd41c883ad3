"""The list of apps, and which player each of an app's own user ids stands for."""

from collections.abc import Iterator
from hashlib import sha256
from typing import cast

from redis import Redis

from rummy_events import ids
from rummy_events.store.redis import keys, scripts


class Apps:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._delete_if = redis, scripts.load(redis, "delete_field_if")

    def add(self, app: str) -> None:
        self._redis.zadd(keys.APPS(), {app: 0})

    def remove(self, app: str) -> None:
        self._redis.zrem(keys.APPS(), app)
        self._redis.unlink(keys.APP_PLAYERS(app))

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

    def players(self, app: str) -> Iterator[str]:
        return (player.decode() for _, player in self._redis.hscan_iter(keys.APP_PLAYERS(app)))

    def release(self, app: str, player: str, external_id: str | None) -> None:
        """Free the external id that stands for this player. If it is not known, search for it."""
        key = keys.APP_PLAYERS(app)
        found = (name for name, value in self._redis.hscan_iter(key) if value == player.encode())
        for field in [_field(external_id)] if external_id else found:
            self._delete_if((key,), (field, player))


def _field(external_id: str) -> bytes:
    """A digest, since an external id may be long. The id itself is in the player's account."""
    return sha256(external_id.encode()).digest()[:16]
