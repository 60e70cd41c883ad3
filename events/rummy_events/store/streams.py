"""A game's keys in Redis. They share a hash tag, so one script may touch them on a cluster."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Final, NamedTuple, cast

from redis import Redis

from rummy_events.chain.records import Record
from rummy_events.store import codec
from rummy_events.store.codec import Entry
from rummy_events.store.idempotency import KEPT_SECONDS, RequestKey

_PAGE: Final = 1000

_LAST_WRITTEN: Final = """
local function last_written(stream)
  if redis.call('EXISTS', stream) == 0 then return 0 end
  local info = redis.call('XINFO', 'STREAM', stream)
  for i = 1, #info, 2 do
    if info[i] == 'last-generated-id' then return tonumber(string.match(info[i + 1], '%d+')) end
  end
end
"""

_TAIL: Final = """
local tail = redis.call('XRANGE', KEYS[1], ARGV[1], '+')
local head = ARGV[1] - 1 + #tail
local whole = redis.call('XLEN', KEYS[1]) == head and last_written(KEYS[1]) == head
return whole and redis.call('EXISTS', KEYS[2]) == 0 and tail or {}
"""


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
        self._tail = redis.register_script(_LAST_WRITTEN + _TAIL)
        self._last_written = redis.register_script(_LAST_WRITTEN + "return last_written(KEYS[1])")

    def entries(self, game: str, first: int, count: int) -> list[Entry]:
        return cast("list[Entry]", self._redis.xrange(stream_key(game), str(first), count=count))

    def all_entries(self, game: str) -> Iterator[Entry]:
        """Read in pages, so that a very long game holds up neither Redis nor other requests."""
        start = b"-"
        while True:
            page = cast("list[Entry]", self._redis.xrange(stream_key(game), start, count=_PAGE))
            yield from page
            if len(page) < _PAGE:
                return
            start = b"(" + page[-1][0]

    def games(self) -> Iterator[str]:
        """Every stored game's id, once. This walks all keys, so it is for upkeep alone."""
        keys = set(self._redis.scan_iter(stream_key("*"), count=_PAGE))
        return (key.decode().partition("{")[2].partition("}")[0] for key in keys)

    def tail(self, game: str, first: int) -> list[Entry]:
        """The entries from `first` on; none if there is any sign of damage before them."""
        found = self._tail((stream_key(game), _suspect_key(game)), (first,))
        return [(name, dict(zip(flat[::2], flat[1::2], strict=True))) for name, flat in found]

    def last_written(self, game: str) -> int:
        """Redis remembers this even when the entry itself has been deleted."""
        return int(self._last_written((stream_key(game),)))

    def suspect(self, game: str) -> None:
        """Make every process check the whole stream, until one finds it whole."""
        self._redis.set(_suspect_key(game), 1)

    def clear(self, game: str) -> None:
        if self._redis.exists(_suspect_key(game)):
            self._redis.delete(_suspect_key(game))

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


def _suspect_key(game: str) -> str:
    return f"game:{{{game}}}:suspect"


def _read_note(note: bytes) -> Repeat:
    fingerprint, _, seq = note.rpartition(b":")
    return Repeat(fingerprint, int(seq))
