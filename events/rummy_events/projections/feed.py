"""Feeds: what each player must do now (needs), and what has happened (news).

An app's feed has the notices of all its players. A need stays in a sorted set only while it
applies, so a feed never has a backlog of old turns. News is kept in a stream for 30 days. A cursor
holds a position in each of the two.
"""

from collections.abc import Callable, Iterable
from typing import Final, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from redis import Redis

from rummy_events.store.redis import keys, scripts
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment

_PAGE: Final = 500
# `feed_update.lua` remembers an ended game for longer than this, so a rebuild repeats no news.
_RECENT_SECONDS: Final = 30 * 60

Kind: TypeAlias = Literal[
    "invited", "reveal_due", "your_turn", "away", "game_ended", "dispute_ruled"
]


class Notice(Struct, frozen=True, array_like=True, omit_defaults=True):
    type: Kind
    player: str
    game: str
    seq: int
    deadline: Moment | None = None
    dispute: str | None = None


class Cursor(NamedTuple):
    needs: int
    news: int
    epoch: int
    """When the last outage seen by this cursor ended. An outage may bring back old needs."""

    def __str__(self) -> str:
        return f"{self.needs}-{self.news}-{self.epoch}"


class Reading(NamedTuple):
    notices: list[tuple[Cursor, Notice]]
    """Each notice, with the cursor just past it."""
    next: Cursor
    has_more: bool = False


def needs_of(game: RecordedGame) -> list[Notice]:
    """What the game needs from its players. A need is unchanged until met, so is announced once."""
    table, timeline = game.table, game.timeline
    needs: list[tuple[Kind, int, int, Moment | None]] = []
    if table.status == "waiting":
        expiry = clock.expires_at(game)
        invited = [
            Notice("invited", x, game.id, timeline.created.seq, expiry) for x in table.invited
        ]
        needs += [("reveal_due", seat, timeline.question, expiry) for seat in table.to_reveal]
        return invited + _for_seats(game, needs)
    if table.status == "playing":
        needs += [
            ("your_turn", x, timeline.question, clock.deadline(game))
            for x in clock.waited_for(game)
        ]
        departed = timeline.departed.items()
        needs += [
            ("away", seat, seq, clock.stops_at(game))
            for seat, (seq, _) in departed
            if table.seats[seat].is_away
        ]
    return _for_seats(game, needs)


def _for_seats(
    game: RecordedGame, needs: Iterable[tuple[Kind, int, int, Moment | None]]
) -> list[Notice]:
    seats = game.table.seats
    return [Notice(kind, seats[n].player or "", game.id, seq, due) for kind, n, seq, due in needs]


def channel_of(reader: str) -> str:
    """The name that `Notifier` wakes when that player's or app's feed gains a notice."""
    return f"feed:{reader}"


_read: Final = msgspec.json.Decoder(Notice).decode


class Feeds:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._update = scripts.load(redis, "feed_functions", "feed_update")
        self._announce = scripts.load(redis, "feed_functions", "feed_announce")
        self._read = scripts.load(redis, "feed_read")

    def update(
        self, game: RecordedGame, on_the_wall: Callable[[Moment | None], Moment | None]
    ) -> None:
        table, stage = game.table, "live"
        notices = [replace(x, deadline=on_the_wall(x.deadline)) for x in needs_of(game)]
        if table.is_over:
            is_recent = times.now() < times.later(game.at, _RECENT_SECONDS)
            stage = "ended" if is_recent else "ended long ago"
            people = filter(None, (seat.player for seat in table.seats))
            notices = [Notice("game_ended", each, game.id, game.seq) for each in people]
        self._update(
            (keys.FEED_GAME(game.id),), (game.seq, stage, *map(msgspec.json.encode, notices))
        )

    def announce(self, notices: Iterable[Notice]) -> None:
        self._announce((keys.FEED_PLACE(),), list(map(msgspec.json.encode, notices)))

    def adopt(self, player: str, app: str) -> None:
        """Send a player's notices to their app too. Call this before the player has any."""
        self._redis.hset(keys.APP_OF_PLAYER(), player, app)

    def read(self, reader: str, after: Cursor | None, up_since: Moment) -> Reading:
        """Read a page of a feed.

        With no cursor, this gives all current needs and no past news. After an outage, it gives all
        needs again.
        """
        own = keys.FEED_NEEDS(reader), keys.FEED_NEWS(reader), keys.PRESENT(reader)
        epoch, now = times.epoch_milliseconds(up_since), times.now()
        places = (after.needs if after.epoch == epoch else 0, after.news) if after else (0, "")
        last, needs, news = self._read((*own, keys.FEED_PLACE()), (*places, _PAGE, now))
        newest = int(last)
        if after and after.news > newest:
            # The store has lost what that cursor had seen.
            return self.read(reader, None, up_since)
        seen = after.news if after else newest
        found = [(int(float(at)), text) for text, at in zip(needs[::2], needs[1::2], strict=True)]
        found += [(int(at.partition(b"-")[0]), text) for at, (_, text) in news]
        notices = [(Cursor(at, max(at, seen), epoch), _read(x)) for at, x in sorted(found)[:_PAGE]]
        if len(found) < _PAGE:
            return Reading(notices, Cursor(newest, newest, epoch))
        return Reading(notices, notices[-1][0], has_more=True)
