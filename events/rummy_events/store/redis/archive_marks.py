"""Redis's side of a game's move to the archive. Each step is one script.

An archived game leaves a mark that names its head. Only the copy with that head is believed, so an
older one cannot pass for the game. A finished game has no later head, so its mark can expire.
"""

import secrets
from collections.abc import Sequence
from typing import Final, NamedTuple

from redis import Redis

from rummy_events.store.redis import idempotency, keys, scripts

# The mark must outlive the creation's idempotency key, or a retry would create the game again.
_MARK_SECONDS: Final = 2 * idempotency.KEPT_SECONDS


def metadata_keys(game: str, seats: int) -> list[str]:
    """The keys that go to the archive with a game's events."""
    families = (keys.REQUESTS, keys.LABELS, keys.REMATCH, keys.SHARES)
    return [*(each(game) for each in families), *(keys.REFUSALS(game, n) for n in range(seats))]


def head_in(mark: str) -> tuple[int, str]:
    seq, digest, _ = mark.split(":")
    return int(seq), digest


def new_mark(seq: int, digest: str) -> str:
    """A unique mark. A reader who finds it unchanged knows that the game has not moved."""
    return f"{seq}:{digest}:{secrets.token_hex(4)}"


class Leaving(NamedTuple):
    game: str
    metadata: Sequence[str]
    digest: bytes
    token: str


class ArchiveMarks:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._renew = redis, scripts.load(redis, "archive_renew")
        self._look = scripts.load(redis, "metadata_digest", "archive_look")
        self._begin = scripts.load(redis, "stream_functions", "metadata_digest", "archive_finish")

    def mark(self, game: str) -> str | None:
        """The game's archive mark. None if the game is in Redis, and "" if Redis has no mark."""
        if self._redis.exists(keys.EVENTS(game)):
            return None
        if isinstance(mark := self._redis.get(keys.ARCHIVE_MARK(game)), bytes):
            return mark.decode()
        # It may have come back between those two reads.
        return None if self._redis.exists(keys.EVENTS(game)) else ""

    def look(self, game: str, metadata: Sequence[str]) -> Leaving:
        token = secrets.token_hex(8)
        return Leaving(game, metadata, self._look([keys.LEAVING(game), *metadata], (token,)), token)

    def begin(
        self, leaving: Leaving, head: tuple[int, str], copy: tuple[int, str], *, is_over: bool
    ) -> bool:
        """Replace the game in Redis with a mark that names `copy`.

        Returns False unless the stream ends at `head` and nobody has touched the game since `look`.
        """
        own = (keys.EVENTS, keys.ARCHIVE_MARK, keys.HELD, keys.LEAVING)
        mark, lifetime = new_mark(*copy), _MARK_SECONDS if is_over else 0
        arguments = (head[0], bytes.fromhex(head[1]), leaving.digest, mark, lifetime, leaving.token)
        return bool(
            self._begin([*(each(leaving.game) for each in own), *leaving.metadata], arguments)
        )

    def renew(self, game: str, old: str, copy: tuple[int, str], *, is_over: bool) -> bool:
        """Replace the mark, so that a process that read the game under `old` cannot wake it.

        False if the game has moved or changed since that mark was read.
        """
        arguments = (old, new_mark(*copy), _MARK_SECONDS if is_over else 0)
        return bool(self._renew((keys.EVENTS(game), keys.ARCHIVE_MARK(game)), arguments))
