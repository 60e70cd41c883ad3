"""Writing a game's papers while the game is in Redis.

Each write checks in the same script that the game is still there. One that came just after the game
had left for the archive would be lost.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from redis import Redis

from rummy_events.store import keys, scripts, snapshots
from rummy_events.store.snapshots import Command, Snapshot

Change: TypeAlias = Callable[[Snapshot | None], Snapshot | None]
"""From a paper as it is to how it should be, where None is no paper. It may be run again, also on
its own result, and must then change nothing more."""


class PaperStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._look = scripts.load(redis, "papers_digest", "paper_look")
        self._write = scripts.load(redis, "papers_digest", "commands", "paper_write")

    def change(self, game: str, key: str, change: Change) -> bool:
        """False if the game is not in Redis, or somebody else wrote the paper meanwhile."""
        digest = self._look((key,))
        paper = change(snapshots.take(self._redis, key))
        return self.write(game, key, paper.commands() if paper else [("DEL", key)], digest)

    def write(self, game: str, key: str, commands: Iterable[Command], digest: bytes = b"") -> bool:
        """False if the game is not in Redis, or the paper no longer has that `digest`."""
        arguments = (digest, *snapshots.as_arguments(commands))
        return bool(self._write((keys.EVENTS(game), key), arguments))
