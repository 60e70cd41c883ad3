"""A game's keys in Redis. They share a hash tag, so one script may touch them on a cluster."""

from collections.abc import Sequence
from importlib.resources import files
from typing import NamedTuple, cast

from redis import Redis

from rummy_events import codec
from rummy_events.chain import Record
from rummy_events.codec import Entry
from rummy_events.idempotency import KEPT_SECONDS, RequestKey


class Repeat(NamedTuple):
    """What is kept of a request that carried a key: enough to rebuild its answer."""

    fingerprint: bytes
    first_seq: int


def stream_key(game: str) -> str:
    return f"game:{{{game}}}:events"


class StreamStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._append = redis.register_script(files(__package__).joinpath("append.lua").read_text())

    def entries(self, game: str, first: int, count: int | None = None) -> list[Entry]:
        return cast("list[Entry]", self._redis.xrange(stream_key(game), str(first), count=count))

    def append(self, records: Sequence[Record], key: RequestKey | None) -> bool | Repeat:
        """True if appended; False if the stream is no longer where `records` follow on."""
        first = records[0]
        name, note = (key.name, b"%b:%d" % (key.fingerprint, first.seq)) if key else (b"", b"")
        values = [value for record in records for value in codec.encode(record)]
        answer = self._append(
            keys=(stream_key(first.game), _requests_key(first.game)),
            args=(first.seq - 1, bytes.fromhex(first.prev), name, note, KEPT_SECONDS, *values),
        )
        return _read_note(answer) if isinstance(answer, bytes) else bool(answer)

    def recall(self, game: str, key: RequestKey) -> Repeat | None:
        note = self._redis.hget(_requests_key(game), key.name)
        return _read_note(note) if isinstance(note, bytes) else None

    def reserve(self, game: str, key: RequestKey) -> str:
        """The id that every attempt to create a game under `key` must use; `game` for the first."""
        name = f"creation:{key.name.hex()}"
        earlier = self._redis.set(name, game, nx=True, get=True, ex=KEPT_SECONDS)
        return earlier.decode() if isinstance(earlier, bytes) else game


def _requests_key(game: str) -> str:
    return f"game:{{{game}}}:requests"


def _read_note(note: bytes) -> Repeat:
    fingerprint, _, seq = note.rpartition(b":")
    return Repeat(fingerprint, int(seq))
