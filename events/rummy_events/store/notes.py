"""What is kept beside a game and outside its chain: the host's words, its rematch, its shares."""

from hashlib import sha256
from typing import Final, cast

import msgspec
from msgspec import Struct
from redis import Redis

from rummy_events.store import keys
from rummy_events.times import Moment


class Words(Struct, frozen=True, omit_defaults=True):
    name: str | None = None
    series: str | None = None


NO_WORDS: Final = Words()


class Share(Struct, frozen=True):
    """Only a digest of its secret is stored."""

    id: str
    by: str
    at: Moment


def read_words(stored: bytes | None) -> Words:
    return msgspec.json.decode(stored, type=Words) if stored else NO_WORDS


def share_id(secret: str) -> str:
    return sha256(secret.strip().encode()).hexdigest()[:24]


class Notes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    def words(self, game: str) -> Words:
        return read_words(cast("bytes | None", self._redis.get(keys.NOTES(game))))

    def set_words(self, game: str, words: Words, *, is_new: bool = False) -> None:
        """`is_new` never overwrites, as a repeated creation would undo a later erasure."""
        self._redis.set(keys.NOTES(game), msgspec.json.encode(words), nx=is_new)

    def has_rematch(self, game: str) -> bool:
        return bool(self._redis.exists(keys.REMATCH(game)))

    def rematch(self, game: str, new_id: str) -> str:
        """The id that every request for this game's rematch must use: for the first, `new_id`."""
        earlier = self._redis.set(keys.REMATCH(game), new_id, nx=True, get=True)
        return earlier.decode() if isinstance(earlier, bytes) else new_id

    def shares(self, game: str) -> list[Share]:
        stored = cast("list[bytes]", self._redis.hvals(keys.SHARES(game)))
        found = (msgspec.json.decode(each, type=Share) for each in stored)
        return sorted(found, key=lambda share: (share.at, share.id))

    def add_share(self, game: str, share: Share) -> None:
        self._redis.hsetnx(keys.SHARES(game), share.id, msgspec.json.encode(share))

    def is_shared(self, game: str, secret: str) -> bool:
        return bool(self._redis.hexists(keys.SHARES(game), share_id(secret)))

    def revoke_share(self, game: str, id_or_secret: str) -> None:
        self._redis.hdel(keys.SHARES(game), id_or_secret, share_id(id_or_secret))
