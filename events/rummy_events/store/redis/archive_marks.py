"""Redis's side of a stream's move to the archive. Each step is one script.

An archived stream leaves a mark that names its head. Only the copy with that head is believed, so
an older one cannot pass for it. A stream that is over needs no such guard, so its mark expires.
"""

import secrets
from collections.abc import Sequence
from typing import Final, NamedTuple

from redis import Redis

from rummy_events.store.redis import idempotency, keys, scripts

# The mark must outlive the creation's idempotency key, or a retry would create the stream again.
_MARK_SECONDS: Final = 2 * idempotency.KEPT_SECONDS


def head_in(mark: str) -> tuple[int, str]:
    seq, digest, _ = mark.split(":")
    return int(seq), digest


def new_mark(seq: int, digest: str) -> str:
    """A unique mark. A reader who finds it unchanged knows that the stream has not moved."""
    return f"{seq}:{digest}:{secrets.token_hex(4)}"


class Leaving(NamedTuple):
    stream: str
    metadata: Sequence[str]
    digest: bytes
    token: str


class ArchiveMarks:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._renew = redis, scripts.load(redis, "archive_renew")
        self._begin = scripts.load(redis, "metadata_digest", "archive_begin")
        self._finish = scripts.load(redis, "stream_functions", "metadata_digest", "archive_finish")

    def mark(self, stream: str) -> str | None:
        """The stream's archive mark. None if it is in Redis, and "" if Redis has no mark."""
        if self._redis.exists(keys.EVENTS(stream)):
            return None
        if isinstance(mark := self._redis.get(keys.ARCHIVE_MARK(stream)), bytes):
            return mark.decode()
        # It may have come back between those two reads.
        return None if self._redis.exists(keys.EVENTS(stream)) else ""

    def begin(self, stream: str, metadata: Sequence[str]) -> Leaving:
        token = secrets.token_hex(8)
        return Leaving(
            stream, metadata, self._begin([keys.LEAVING(stream), *metadata], (token,)), token
        )

    def finish(
        self, leaving: Leaving, head: tuple[int, str], copy: tuple[int, str], *, is_over: bool
    ) -> bool:
        """Replace the stream in Redis with a mark that names `copy`.

        Returns False unless the stream ends at `head` and nobody has touched it since `begin`.
        """
        own = (keys.EVENTS, keys.ARCHIVE_MARK, keys.HELD, keys.LEAVING)
        mark, lifetime = new_mark(*copy), _MARK_SECONDS if is_over else 0
        arguments = (head[0], bytes.fromhex(head[1]), leaving.digest, mark, lifetime, leaving.token)
        return bool(
            self._finish([*(each(leaving.stream) for each in own), *leaving.metadata], arguments)
        )

    def renew(self, stream: str, old: str, copy: tuple[int, str], *, is_over: bool) -> bool:
        """Replace the mark, so that a process that read the stream under `old` cannot unarchive it.

        False if the stream has moved or changed since that mark was read.
        """
        arguments = (old, new_mark(*copy), _MARK_SECONDS if is_over else 0)
        return bool(self._renew((keys.EVENTS(stream), keys.ARCHIVE_MARK(stream)), arguments))
