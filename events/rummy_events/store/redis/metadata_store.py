"""Writing a game's metadata while the game is in Redis.

Each write checks in the same script that the game is still there. A write that came just after the
game was archived would otherwise be lost.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from redis import Redis

from rummy_events.store.redis import keys, scripts, snapshots
from rummy_events.store.redis.snapshots import Command, Snapshot

Change: TypeAlias = Callable[[Snapshot | None], Snapshot | None]
"""Takes a key's contents and returns the new ones. None stands for no key. It may be run again,
also on its own result, and must then change nothing more."""


class MetadataStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._look = scripts.load(redis, "metadata_digest", "metadata_look")
        self._write = scripts.load(redis, "metadata_digest", "commands", "metadata_write")

    def change(self, game: str, key: str, change: Change) -> bool:
        """False if the game is not in Redis, or somebody else wrote the key meanwhile."""
        digest = self._look((key,))
        snapshot = change(snapshots.take(self._redis, key))
        return self.write(game, key, snapshot.commands() if snapshot else [("DEL", key)], digest)

    def write(self, game: str, key: str, commands: Iterable[Command], digest: bytes = b"") -> bool:
        """False if the game is not in Redis, or the key no longer has that `digest`."""
        arguments = (digest, *snapshots.as_arguments(commands))
        return bool(self._write((keys.EVENTS(game), key), arguments))
