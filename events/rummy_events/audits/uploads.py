"""Uploaded events that wait for a worker. They are stored in pieces, to bound memory use."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, Final, cast

import msgspec
from redis import Redis

from rummy_events import ids
from rummy_events.store.redis import keys

_PIECE_BYTES: Final = 2**16


def new_upload_id() -> str:
    return ids.new_id(12)


class Uploads:
    def __init__(self, redis: Redis, kept_seconds: int) -> None:
        self._redis, self._kept_seconds = redis, kept_seconds

    def save(self, upload: str, events: Iterable[bytes]) -> None:
        for piece in _pieces(events):
            together = self._redis.pipeline(transaction=True)
            together.rpush(keys.UPLOAD(upload), zlib.compress(piece, level=1))
            together.expire(keys.UPLOAD(upload), self._kept_seconds)
            together.execute()

    def events(self, upload: str) -> Iterator[Any]:
        for place in count():
            if not (piece := cast("bytes | None", self._redis.lindex(keys.UPLOAD(upload), place))):
                return
            yield from map(msgspec.json.decode, zlib.decompress(piece).splitlines())

    def discard(self, upload: str) -> None:
        self._redis.unlink(keys.UPLOAD(upload))


def _pieces(events: Iterable[bytes]) -> Iterator[bytes]:
    piece = bytearray()
    for event in events:
        piece += event + b"\n"
        if len(piece) > _PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    if piece:
        yield bytes(piece)
