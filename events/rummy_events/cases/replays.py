"""Replays: what was asked for, the report, and the frames. Each expires as a whole."""

import zlib
from collections.abc import Iterator
from typing import Any, Final, NamedTuple, cast

import msgspec
from msgspec import Struct
from redis import Redis

from rummy_events.cases.evidence import Evidence
from rummy_events.store import keys, scripts
from rummy_events.times import Moment

KEPT_SECONDS: Final = 60 * 60


class Request(Struct, frozen=True):
    owner: str
    game: str
    expires_at: Moment
    evidence: Evidence
    review: int | None
    """The seat whose decisions are to be judged."""


class Replay(NamedTuple):
    id: str
    request: Request
    result: dict[str, Any] | None
    """The worker's `report` and `hands`, or its `error`."""


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), level=1)


class Replays:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._set = scripts.load(redis, "set_if_present")

    def open(self, replay: str, request: Request, packed_upload: bytes) -> None:
        with self._redis.pipeline(transaction=True) as together:
            fields = {"request": msgspec.json.encode(request), "upload": packed_upload}
            together.hset(keys.REPLAY(replay), mapping=cast("dict[Any, bytes]", fields))
            together.expire(keys.REPLAY(replay), KEPT_SECONDS)
            together.execute()

    def find(self, replay: str) -> Replay | None:
        request, result = self._redis.hmget(keys.REPLAY(replay), ["request", "result"])
        if not request:
            return None
        asked = msgspec.json.decode(request, type=Request)
        return Replay(replay, asked, msgspec.json.decode(result) if result else None)

    def is_pending(self, replay: str) -> bool | None:
        found = self.find(replay)
        return None if found is None else found.result is None

    def upload(self, replay: str) -> Any:
        """The uploaded export, or None for a stored game."""
        return self._unpacked(replay, "upload")

    def add_frames(self, replay: str, hand: int, frames: list[dict[str, Any]]) -> None:
        self._set((keys.REPLAY(replay),), (f"frames:{hand}", pack(frames)))

    def frames(self, replay: str, hand: int) -> Iterator[dict[str, Any]]:
        return iter(self._unpacked(replay, f"frames:{hand}") or ())

    def finish(self, replay: str, result: dict[str, Any]) -> None:
        self._set((keys.REPLAY(replay),), ("result", msgspec.json.encode(result)))
        self._redis.hdel(keys.REPLAY(replay), "upload")

    def _unpacked(self, replay: str, field: str) -> Any:
        packed = cast("bytes | None", self._redis.hget(keys.REPLAY(replay), field))
        return msgspec.json.decode(zlib.decompress(packed)) if packed else None
