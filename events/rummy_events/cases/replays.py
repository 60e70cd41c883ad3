"""Replays: what was asked for, the report, and the frames. Each expires as a whole."""

import zlib
from typing import Any, Final, NamedTuple, cast

import msgspec
from msgspec import UNSET, Struct, UnsetType
from redis import Redis

from rummy_events.audit.report import Report
from rummy_events.cases.evidence import Evidence
from rummy_events.cases.reports import read_result
from rummy_events.store import keys, scripts
from rummy_events.times import Moment
from rummy_events.views.hands import Frame
from rummy_events.views.review import Review
from rummy_game.terms import BySeat

KEPT_SECONDS: Final = 60 * 60


class Request(Struct, frozen=True):
    owner: str
    game: str
    expires_at: Moment
    evidence: Evidence
    review: int | None
    """The seat whose decisions are to be judged."""
    fingerprint: bytes = b""
    """Of the request, if it had an idempotency key."""


class ReplayHand(Struct, frozen=True):
    hand: int
    first_seq: int
    last_seq: int
    points: BySeat
    scores: BySeat


class ReplayResult(Struct, frozen=True):
    """The worker's `report`, `hands` and `review`, or else its `error`."""

    report: Report | UnsetType = UNSET
    hands: list[ReplayHand] | UnsetType = UNSET
    review: Review | UnsetType | None = UNSET
    error: str | UnsetType = UNSET


class Replay(NamedTuple):
    id: str
    request: Request
    result: ReplayResult | None


def pack(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value), level=1)


class Replays:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._open = scripts.load(redis, "replay_open")
        self._set = scripts.load(redis, "set_if_present")

    def open(self, replay: str, request: Request, packed_upload: bytes) -> None:
        """Of two requests under one id, the first stands."""
        fields = (msgspec.json.encode(request), packed_upload, KEPT_SECONDS)
        self._open((keys.REPLAY(replay),), fields)

    def find(self, replay: str) -> Replay | None:
        request, result = self._redis.hmget(keys.REPLAY(replay), ["request", "result"])
        if not request:
            return None
        asked = msgspec.json.decode(request, type=Request)
        return Replay(replay, asked, read_result(result, ReplayResult) if result else None)

    def is_pending(self, replay: str) -> bool | None:
        found = self.find(replay)
        return None if found is None else found.result is None

    def upload(self, replay: str) -> Any:
        """The uploaded export, or None for a stored game."""
        text = self._unpacked(replay, "upload")
        return msgspec.json.decode(text) if text else None

    def add_frames(self, replay: str, hand: int, frames: list[Frame]) -> None:
        self._set((keys.REPLAY(replay),), (f"frames:{hand}", pack(frames)))

    def frames(self, replay: str, hand: int) -> list[Frame]:
        text = self._unpacked(replay, f"frames:{hand}")
        return msgspec.json.decode(text, type=list[Frame]) if text else []

    def finish(self, replay: str, result: ReplayResult) -> None:
        self._set((keys.REPLAY(replay),), ("result", msgspec.json.encode(result)))
        self._redis.hdel(keys.REPLAY(replay), "upload")

    def fail(self, replay: str, error: str) -> None:
        self.finish(replay, ReplayResult(error=error))

    def _unpacked(self, replay: str, field: str) -> bytes | None:
        packed = cast("bytes | None", self._redis.hget(keys.REPLAY(replay), field))
        return zlib.decompress(packed) if packed else None
