"""A game's metadata: its labels, rematch, shares, refused moves and idempotency keys.

None of it is in the game's hash chain. It is archived together with the game, and is read and
written wherever the game is. Only a new event brings a game back to Redis.
"""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import Any, Final, TypeVar, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from rummy_events.store.archiver import Archiver
from rummy_events.store.codec import Entry
from rummy_events.store.redis import keys
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.metadata_store import Change, MetadataStore
from rummy_events.store.redis.replicas import Replicas
from rummy_events.store.redis.snapshots import Snapshot
from rummy_events.store.redis.streams import Repeat, read_note
from rummy_proof import times
from rummy_proof.times import Moment
from rummy_refusals import Refusal

_T = TypeVar("_T")

# What Redis gives as the time to live of a key that never expires.
_FOR_GOOD: Final = -1


class Labels(Struct, frozen=True, omit_defaults=True):
    name: str | None = None
    series: str | None = None


NO_LABELS: Final = Labels()


class Share(Struct, frozen=True):
    """A grant of access to a game. Only a digest of its secret is stored."""

    id: str
    by: str
    at: Moment


def share_id(secret: str) -> str:
    return sha256(secret.strip().encode()).hexdigest()[:24]


class GameMetadata:
    def __init__(self, redis: Redis, archiver: Archiver, replicas: Replicas) -> None:
        self._redis, self._archiver, self._replicas = redis, archiver, replicas
        self._store = MetadataStore(redis)

    def keys_for_a_view(self, game: str) -> tuple[str, str]:
        return keys.LABELS(game), keys.REMATCH(game)

    def for_a_view(self, game: str, stored: Sequence[bytes | None]) -> tuple[Labels, str | None]:
        """The game's labels and the id of its rematch.

        `stored` holds the values of `keys_for_a_view`, so a caller can fetch them with other keys.
        """
        notes, rematch = stored
        if notes is None:
            notes, rematch = (self._string(game, key) for key in self.keys_for_a_view(game))
        return _read_labels(notes), rematch.decode() if rematch else None

    def labels(self, game: str) -> Labels:
        return _read_labels(self._string(game, keys.LABELS(game)))

    def begin_with(self, game: str, labels: Labels) -> None:
        """Label a game just before it is created. A retry must not undo a later erasure."""
        if labels != NO_LABELS and self._archiver.is_new(game):
            self._redis.set(keys.LABELS(game), msgspec.json.encode(labels), nx=True)

    def change_labels(self, game: str, **changes: str | None) -> None:
        def change(snapshot: Snapshot | None) -> Snapshot:
            labels = replace(_read_labels(snapshot.rows[0][0] if snapshot else None), **changes)
            return _string_snapshot(keys.LABELS(game), msgspec.json.encode(labels))

        self._change(game, keys.LABELS(game), change)

    def rematch(self, game: str) -> str | None:
        stored = self._string(game, keys.REMATCH(game))
        return stored.decode() if stored else None

    def set_rematch(self, game: str, new_id: str) -> str:
        """Store `new_id` as the rematch unless the game has one. Returns the id to use."""
        key = keys.REMATCH(game)
        self._change(game, key, lambda snapshot: snapshot or _string_snapshot(key, new_id.encode()))
        return self.rematch(game) or new_id

    def shares(self, game: str) -> list[Share]:
        stored = self._read(
            game, keys.SHARES(game), self._redis.hvals, lambda x: [v for _, v in x.rows]
        )
        found = (msgspec.json.decode(each, type=Share) for each in stored or ())
        return sorted(found, key=lambda share: (share.at, share.id))

    def add_share(self, game: str, share: Share, most: int) -> None:
        def add(shares: dict[bytes, bytes]) -> None:
            shares.setdefault(share.id.encode(), msgspec.json.encode(share))
            if len(shares) > most:
                raise Refusal("quota_reached", f"A game can have {most} shares. Revoke one first.")

        self._change_shares(game, add)

    def share(self, game: str, secret: str) -> Share | None:
        stored = self._field(game, keys.SHARES(game), share_id(secret).encode())
        return msgspec.json.decode(stored, type=Share) if stored else None

    def revoke_share(self, game: str, id_or_secret: str) -> None:
        def revoke(shares: dict[bytes, bytes]) -> None:
            for name in (id_or_secret, share_id(id_or_secret)):
                shares.pop(name.encode(), None)

        self._change_shares(game, revoke)

    def request(self, game: str, key: RequestKey) -> Repeat | None:
        note = self._field(game, keys.REQUESTS(game), key.name)
        return read_note(note) if note else None

    def refusals(self, game: str, seat: int) -> list[Entry]:
        return (
            self._read(game, keys.REFUSALS(game, seat), self._redis.xrange, Snapshot.entries) or []
        )

    def add_refusal(self, game: str, seat: int, note: bytes, most: int) -> None:
        key = keys.REFUSALS(game, seat)
        add, change = (
            ("XADD", key, "MAXLEN", most, "*", "note", note),
            partial(_noted, key, note, most),
        )
        while not (
            self._store.write(game, key, [add]) or self._archiver.change_metadata(game, key, change)
        ):
            pass

    def _change_shares(self, game: str, edit: Callable[[dict[bytes, bytes]], None]) -> None:
        def change(snapshot: Snapshot | None) -> Snapshot | None:
            edit(shares := {row[0]: row[1] for row in snapshot.rows} if snapshot else {})
            rows = [list(each) for each in shares.items()]
            return Snapshot(keys.SHARES(game), "hash", _FOR_GOOD, rows, b"") if rows else None

        self._change(game, keys.SHARES(game), change)

    def _change(self, game: str, key: str, change: Change) -> None:
        """Change a key, in Redis or the archive. Retry if the game moves or another write wins."""
        while not (
            self._archiver.change_metadata(game, key, change)
            or self._store.change(game, key, change)
        ):
            pass
        self._replicas.catch_up(key)

    def _string(self, game: str, key: str) -> bytes | None:
        return self._read(game, key, self._redis.get, lambda snapshot: snapshot.rows[0][0])

    def _field(self, game: str, key: str, field: bytes) -> bytes | None:
        def in_snapshot(snapshot: Snapshot) -> bytes | None:
            return next((value for name, value in snapshot.rows if name == field), None)

        return self._read(game, key, lambda key: self._redis.hget(key, field), in_snapshot)

    def _read(
        self,
        game: str,
        key: str,
        fetch: Callable[[str], Any],
        in_snapshot: Callable[[Snapshot], _T],
    ) -> _T | None:
        """Read a key from Redis, else the archive, else Redis again in case the game just woke."""
        if not (value := fetch(key)):
            if archived := self._archiver.find(game):
                return in_snapshot(archived.metadata[key]) if key in archived.metadata else None
            value = fetch(key)
        return cast("_T | None", value)


def _string_snapshot(key: str, value: bytes) -> Snapshot:
    return Snapshot(key, "string", _FOR_GOOD, [[value]], b"")


def _noted(key: str, note: bytes, most: int, snapshot: Snapshot | None) -> Snapshot:
    """The stream of refusals with `note` added, as `XADD` would leave it."""
    if snapshot and any(row[-1] == note for row in snapshot.rows):
        return snapshot
    newest = int(snapshot.last_id.partition(b"-")[0]) if snapshot else 0
    entry = b"%d-0" % max(times.epoch_milliseconds(times.now()), newest + 1)
    rows = [*(snapshot.rows if snapshot else ()), [entry, b"note", note]]
    return Snapshot(key, "stream", _FOR_GOOD, rows[-most:], entry)


def _read_labels(stored: bytes | None) -> Labels:
    return msgspec.json.decode(stored, type=Labels) if stored else NO_LABELS
