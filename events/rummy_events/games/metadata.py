"""A game's metadata: its labels, its rematch, its shares and its seats' refused commands."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Final

import msgspec
from msgspec import Struct
from redis import Redis

from rummy_events.store.metadata import Metadata
from rummy_events.store.redis import keys
from rummy_events.store.redis.snapshots import NO_EXPIRY, Snapshot
from rummy_proof.times import Moment
from rummy_refusals import Refusal

REMATCH: Final = keys.of_a_stream("rematch")
SHARES: Final = keys.of_a_stream("shares")
REFUSALS: Final = keys.of_a_stream("refusals:*")

_MOST_SEATS: Final = 16


def keys_of(game: str) -> list[str]:
    return [REMATCH(game), SHARES(game), *(REFUSALS(game, seat) for seat in range(_MOST_SEATS))]


class Labels(Struct, frozen=True, omit_defaults=True):
    name: str | None = None
    series: str | None = None


NO_LABELS: Final = Labels()

read_labels: Final = msgspec.json.Decoder(Labels).decode


class Share(Struct, frozen=True):
    """A grant of access to a game. Only a digest of its secret is stored."""

    id: str
    by: str
    at: Moment


def share_id(secret: str) -> str:
    return sha256(secret.strip().encode()).hexdigest()[:24]


class GameMetadata:
    def __init__(self, redis: Redis, metadata: Metadata) -> None:
        self._redis, self._metadata = redis, metadata

    def keys_for_a_view(self, game: str) -> tuple[str, str]:
        return keys.LABELS(game), REMATCH(game)

    def for_a_view(self, game: str, stored: Sequence[bytes | None]) -> tuple[Labels, str | None]:
        """The game's labels and the id of its rematch.

        `stored` holds the values of `keys_for_a_view`, so a caller can fetch them with other keys.
        """
        labels, rematch = stored
        if labels is None:
            return self._metadata.labels_as(Labels, game), self.rematch(game)
        return read_labels(labels), rematch.decode() if rematch else None

    def rematch(self, game: str) -> str | None:
        stored = self._metadata.string(game, REMATCH(game))
        return stored.decode() if stored else None

    def set_rematch(self, game: str, new_id: str, instead_of: str | None = None) -> str:
        """Store `new_id` as the rematch, unless the game has one other than `instead_of`.

        Returns the id to use.
        """
        new = Snapshot.of_string(REMATCH(game), new_id.encode())

        def change(was: Snapshot | None) -> Snapshot:
            return was if was and was.rows[0][0].decode() != instead_of else new

        self._metadata.change(game, new.name, change)
        return self.rematch(game) or new_id

    def shares(self, game: str) -> list[Share]:
        stored = self._metadata.read(
            game, SHARES(game), self._redis.hvals, lambda x: [share for _, share in x.rows]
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
        stored = self._metadata.field(game, SHARES(game), share_id(secret).encode())
        return msgspec.json.decode(stored, type=Share) if stored else None

    def revoke_share(self, game: str, id_or_secret: str) -> None:
        def revoke(shares: dict[bytes, bytes]) -> None:
            for name in (id_or_secret, share_id(id_or_secret)):
                shares.pop(name.encode(), None)

        self._change_shares(game, revoke)

    def _change_shares(self, game: str, edit: Callable[[dict[bytes, bytes]], None]) -> None:
        def change(snapshot: Snapshot | None) -> Snapshot | None:
            edit(shares := {row[0]: row[1] for row in snapshot.rows} if snapshot else {})
            rows = [list(each) for each in shares.items()]
            return Snapshot(SHARES(game), "hash", NO_EXPIRY, rows, b"") if rows else None

        self._metadata.change(game, SHARES(game), change)
