"""Replays: what was asked for, the report, and the frames. Each expires as a whole."""

import zlib
from collections.abc import Iterator
from typing import Any, Final, NamedTuple, cast

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from redis import Redis

from rummy_events.audits.evidence import Evidence
from rummy_events.audits.reports import read_result
from rummy_events.audits.uploads import Uploads
from rummy_events.store.redis import keys, scripts
from rummy_game.schema_types import BySeat, SeatNumbers
from rummy_proof.audit.report import Report
from rummy_proof.chain.receipts import Receipt
from rummy_proof.times import Moment
from rummy_proof.views.hands import Frame
from rummy_proof.views.review import Review
from rummy_proof.views.sheets.shapes import ScoreSheet

KEPT_SECONDS: Final = 60 * 60


class Upload(Struct, frozen=True):
    id: str
    events: int
    receipt: Receipt | None
    log: Any = None
    rulings: Any = None


class Request(Struct, frozen=True):
    owner: str
    game: str
    expires_at: Moment
    evidence: Evidence
    review: int | None
    """The seat whose decisions are to be judged."""
    fingerprint: bytes = b""
    """The request's fingerprint, if it had an idempotency key."""
    upload: Upload | None = None


class ReplayHand(Struct, frozen=True):
    hand: int
    first_seq: int
    last_seq: int
    points: BySeat
    scores: BySeat
    rejoined: SeatNumbers = ()
    """The seats whose score was lowered to the highest of those left, so that they stay in."""
    sheet: ScoreSheet | UnsetType = UNSET
    """Left out of a hand that was cut short."""


class ReplayResult(Struct, frozen=True):
    """The worker's `report`, `hands` and `review`, or else its `error`."""

    report: Report | UnsetType = UNSET
    hands: list[ReplayHand] | UnsetType = UNSET
    review: Review | UnsetType | None = UNSET
    error: str | UnsetType = UNSET
    cut_short: ReplayHand | UnsetType = UNSET


class Replay(NamedTuple):
    id: str
    request: Request
    result: ReplayResult | None


class Replays:
    def __init__(self, redis: Redis) -> None:
        self._redis, self.uploads = redis, Uploads(redis, KEPT_SECONDS)
        self._open = scripts.load(redis, "replay_open")
        self._set = scripts.load(redis, "set_if_present")

    def open(self, replay: str, request: Request) -> bool:
        """Store a request. If two have the same id, the first is kept and this returns False."""
        return bool(
            self._open((keys.REPLAY(replay),), (msgspec.json.encode(request), KEPT_SECONDS))
        )

    def find(self, replay: str) -> Replay | None:
        request, result = self._redis.hmget(keys.REPLAY(replay), ["request", "result"])
        if not request:
            return None
        asked = msgspec.json.decode(request, type=Request)
        return Replay(replay, asked, read_result(result, ReplayResult) if result else None)

    def is_pending(self, replay: str) -> bool | None:
        found = self.find(replay)
        return None if found is None else found.result is None

    def add_frames(self, replay: str, hand: int, frames: list[Frame]) -> None:
        packed = zlib.compress(msgspec.json.encode(frames), level=1)
        self._set((keys.REPLAY(replay),), (f"frames:{hand}", packed))

    def frames(self, replay: str, hand: ReplayHand, after: int) -> Iterator[Frame]:
        packed = cast("bytes | None", self._redis.hget(keys.REPLAY(replay), f"frames:{hand.hand}"))
        texts = msgspec.json.decode(zlib.decompress(packed), type=list[Raw]) if packed else []
        skipped = max(after - hand.first_seq + 1, 0)
        return (msgspec.json.decode(text, type=Frame) for text in texts[skipped:])

    def finish(self, replay: str, result: ReplayResult) -> None:
        self._set((keys.REPLAY(replay),), ("result", msgspec.json.encode(result)))
        if (found := self.find(replay)) and found.request.upload:
            self.uploads.discard(found.request.upload.id)

    def fail(self, replay: str, error: str) -> None:
        self.finish(replay, ReplayResult(error=error))
