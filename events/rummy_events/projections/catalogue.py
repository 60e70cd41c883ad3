"""The lists of games, and players' records. A projection: the streams can rebuild all of it.

Each game has a listing, and stands on several shelves: sorted sets, in order of creation.
A count is the size of a shelf, so projecting a game twice counts it once.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Final, Self, cast

import msgspec
from msgspec import Struct
from redis import Redis

from rummy_events import times
from rummy_events.chain.fold import Game
from rummy_events.store import keys, scripts
from rummy_events.store.connection import scan
from rummy_events.times import Moment
from rummy_game.events import Options, Visibility
from rummy_game.table import Status

_LISTINGS: Final = keys.LISTINGS()
_PAGE: Final = 100

EVERYONE: Final = "all"
PUBLIC: Final = "public"


class Sitter(Struct, frozen=True, array_like=True):
    player: str | None
    bot: str | None
    resigned: bool
    score: int


class Listing(Struct, frozen=True, array_like=True):
    """A game as it stood when it last opened, gained or lost a player, started or ended."""

    id: str
    seq: int
    created_at: Moment
    status: Status
    ruleset: str
    options: Options
    visibility: Visibility
    practice: bool
    turn_seconds: int | None
    host: str
    seats: tuple[Sitter, ...]
    winners: tuple[int, ...]
    invited: tuple[str, ...] = ()
    rated: bool = False
    is_stopped: bool = False

    @classmethod
    def of(cls, game: Game) -> Self:
        table, setup = game.table, game.table.setup
        return cls(
            game.id,
            game.seq,
            game.timeline.created.at,
            table.status,
            setup.ruleset,
            setup.options,
            setup.visibility,
            setup.practice is not None,
            setup.turn_seconds,
            setup.host,
            tuple(Sitter(each.player, each.bot, each.resigned, each.score) for each in table.seats),
            table.winners,
            tuple(table.invited),
            setup.rated,
            table.stopped_by is not None,
        )

    @property
    def place(self) -> str:
        return f"{round(times.epoch_seconds(self.created_at) * 1000):012x}-{self.id}"

    @property
    def members(self) -> set[str]:
        return {self.host, *self.invited, *(seat.player for seat in self.seats if seat.player)}

    @property
    def busy(self) -> set[str]:
        """Those whose quota of open games this one counts against."""
        # An invitation is somebody else's doing, so it must not use up a player's quota.
        gone = {seat.player for seat in self.seats if seat.resigned} | {*self.invited} - {self.host}
        return self.members - gone if self.status in ("waiting", "playing") else set()

    def shelves(self) -> list[str]:
        audiences = [EVERYONE, *self.members]
        if self.visibility == "public":
            audiences += [PUBLIC, *map(public_games_of, self.members)]
        shelves = [shelf(audience, self.status, self.ruleset) for audience in audiences]
        shelves += map(open_games_of, self.busy)
        if self.status == "finished" and not (self.practice or self.is_stopped):
            for number, seat in enumerate(self.seats):
                facts = {"played": True, "won": number in self.winners, "resigned": seat.resigned}
                if seat.player:
                    shelves += [shelf(seat.player, k, self.ruleset) for k in facts if facts[k]]
        return shelves


def shelf(audience: str, kind: str, ruleset: str) -> str:
    """`audience` is a player, `PUBLIC` or `EVERYONE`; `kind` a status, or a line of a record."""
    return keys.SHELF(audience, kind, ruleset)


def public_games_of(player: str) -> str:
    return f"{PUBLIC}-{player}"


def open_games_of(player: str) -> str:
    return keys.OPEN_GAMES(player)


def changes_listing(before: Game, after: Game) -> bool:
    was, now = before.table, after.table
    return not (was.status == now.status == "playing" and was.contenders == now.contenders)


def _is_news(old: Listing, new: Listing) -> bool:
    plays_on = old.status == new.status == "playing" and old.busy == new.busy
    return new.seq > old.seq and not plays_on


_read: Final = msgspec.json.Decoder(Listing).decode


class Catalogue:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._replace = scripts.load(redis, "listing_replace")
        self._unshelve = scripts.load(redis, "listing_unshelve")
        self._newest = scripts.load(redis, "shelves_newest")
        self._sizes = scripts.load(redis, "shelves_sizes")

    def update(self, game: Game, *, afresh: bool = False) -> None:
        """Never backwards: of two writers, the one who saw more of the game wins.

        `afresh` shelves it even if its listing is up to date.
        """
        while True:
            kept = cast("bytes | None", self._redis.hget(_LISTINGS, game.id))
            old = _read(kept) if kept else None
            new, leaving = Listing.of(game), old.shelves() if old else []
            if old and not _is_news(old, new):
                if not afresh:
                    return
                new = new if old.seq <= new.seq else old
            args = (game.id, new.place, kept or b"", msgspec.json.encode(new), len(leaving))
            if self._replace((_LISTINGS, *leaving, *new.shelves()), args):
                return

    def listing(self, game: str) -> Listing | None:
        kept = cast("bytes | None", self._redis.hget(_LISTINGS, game))
        return _read(kept) if kept else None

    def newest_first(self, shelves: Sequence[str], before: str = "") -> Iterator[Listing]:
        """The games on any of `shelves`, from just past the place `before`."""
        while found := self._newest(shelves, (f"({before}" if before else "+", _PAGE)):
            places = [place.decode() for place in sorted(set(found), reverse=True)[:_PAGE]]
            kept = self._redis.hmget(_LISTINGS, [place.partition("-")[2] for place in places])
            yield from map(_read, filter(None, kept))
            if len(places) < _PAGE:
                return
            before = places[-1]

    def sizes(self, shelves: Iterable[str]) -> list[int]:
        return cast("list[int]", self._sizes(list(shelves)))

    def prune(self) -> None:
        """Take games off shelves on which their listings do not put them."""
        for name in chain(scan(self._redis, keys.SHELF), scan(self._redis, keys.OPEN_GAMES)):
            for place, _ in self._redis.zscan_iter(name, count=1000):
                game = place.decode().partition("-")[2]
                kept = cast("bytes | None", self._redis.hget(_LISTINGS, game))
                if not kept or name.decode() not in _read(kept).shelves():
                    self._unshelve((_LISTINGS, name), (game, place, kept or b""))

    def listed(self) -> Iterator[str]:
        return (game.decode() for game, _ in self._redis.hscan_iter(_LISTINGS, count=1000))
