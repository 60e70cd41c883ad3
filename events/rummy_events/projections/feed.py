"""Feeds: what each player must do now (needs), and what has happened (news).

An app's feed has the notices of all its players. A need stays in a sorted set only while it
applies, so a feed never has a backlog of old turns. News is kept in a stream for 30 days. A cursor
holds a position in each of the two.
"""

from collections.abc import Callable, Iterable
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace
from redis import RedisCluster

from rummy_events.audits.disputes import Dispute, DisputeAggregate, RecordedDispute
from rummy_events.games.aggregate import GameAggregate
from rummy_events.games.rulings import RecordedRulings, RulingAggregate, game_of
from rummy_events.notices import Notice, accounts_of, read_notice
from rummy_events.store.base_store import BaseStore
from rummy_events.store.projection import Projection
from rummy_events.store.redis import keys, scripts
from rummy_game.lobby import MATCH_HOST
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment
from rummy_proof.views.notices import Kind
from rummy_tournament import due
from rummy_tournament.ids import tournament_of
from rummy_tournament.state import Tournament

_PAGE: Final = 500
# How long a game's end counts as news, and how long anything else does.
_END_SECONDS: Final = 30 * 60
NEWS_SECONDS: Final = 24 * 3600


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
    return [Notice(kind, seats[n].player or "", game.id, seq, by) for kind, n, seq, by in needs]


def channel_of(reader: str) -> str:
    """The name that `Notifier` wakes when that player's or app's feed gains a notice."""
    return f"feed:{reader}"


def _told_of_the_end(game: RecordedGame) -> list[str]:
    """The players, and the host even if they have no seat. Only players and apps have feeds."""
    told, host = [seat.player for seat in game.table.seats], game.table.setup.host
    if host != MATCH_HOST and not tournament_of(game.id):
        told.append(host)
    return list(filter(None, dict.fromkeys(told)))


class Feeds(Projection[RecordedGame]):
    follows, kept_in = GameAggregate.name, "redis"

    def __init__(self, store: BaseStore, hosting: Callable[[str], Tournament | None]) -> None:
        self._store, self._redis, self._hosting = store, store.redis, hosting
        self._update = scripts.load(self._redis, "outbox_functions", "feed_update")
        self._read = scripts.load(self._redis, "feed_read")

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return after.table.is_over or needs_of(before) != needs_of(after)

    def update(self, head: RecordedGame) -> None:
        if head.table.is_over:
            people = _told_of_the_end(head)
            notices = [Notice("game_ended", each, head.id, head.seq) for each in people]
            self.announce(head.id, head.seq, notices, head.at, _END_SECONDS)
        else:
            on_the_wall = self._store.time_of(head).on_the_wall
            notices = [replace(x, deadline=on_the_wall(x.deadline)) for x in self._needs(head)]
            self._write(head.id, (head.seq, "live", 0, ""), notices)

    def _needs(self, game: RecordedGame) -> list[Notice]:
        """A tournament waits less long than a game does for people to sit down or to return."""
        needs = needs_of(game)
        if not any(each.type in ("invited", "away") for each in needs):
            return needs
        tournament = self._hosting(game.id)
        if not (tournament and (closing := due.wait_for(tournament, game.table))):
            return needs
        limit = times.later(clock.waiting_since(game), closing.seconds)
        return [replace(each, deadline=limit) for each in needs]

    def announce(
        self, subject: str, version: int, news: Iterable[Notice], at: Moment, seconds: int
    ) -> None:
        """Give out one version of a subject's news once, however often this is called.

        It is news for `seconds` from `at`. That it was given is remembered for longer than that.
        """
        stage = "ended" if times.now() < times.later(at, seconds) else "ended long ago"
        accounts = accounts_of(self._redis, news := list(news))
        apps = " ".join(owner for owner, account in accounts.items() if account.kind == "app")
        self._write(subject, (version, stage, 2 * seconds, apps), news)

    def _write(
        self, subject: str, how: tuple[int, str, int, str], notices: Iterable[Notice]
    ) -> None:
        key = keys.FEED_GAME(subject)
        self._update((key,), (*how, *map(msgspec.json.encode, notices)))
        if isinstance(self._redis, RedisCluster):
            # The schedule may be on another shard. It must keep the stream until replicas have this
            # update, or a failover could lose the update for good.
            self._store.replicas.catch_up(key)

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
        page = sorted(found)[:_PAGE]
        notices = [(Cursor(at, max(at, seen), epoch), read_notice(text)) for at, text in page]
        if len(found) < _PAGE:
            return Reading(notices, Cursor(newest, newest, epoch))
        return Reading(notices, notices[-1][0], has_more=True)


class RulingNotices(Projection[RecordedDispute]):
    """Tells a dispute's players of each ruling."""

    follows, kept_in = DisputeAggregate.name, "redis"

    def __init__(self, feeds: Feeds) -> None:
        self._feeds = feeds

    def is_changed_by(self, before: RecordedDispute, after: RecordedDispute) -> bool:
        return before.state.rulings != after.state.rulings

    def update(self, head: RecordedDispute) -> None:
        self.announce(head.state, [head.state.claim.player, *head.state.claim.players])

    def announce(self, dispute: Dispute, players: Iterable[str | None]) -> None:
        name, claim, rulings = dispute.id, dispute.claim, dispute.rulings
        told = filter(None, dict.fromkeys(players))
        news = (Notice("dispute_ruled", x, claim.game, claim.seq, None, name) for x in told)
        if rulings:
            self._feeds.announce(name, len(rulings), news, rulings[-1].at, NEWS_SECONDS)


class EffectNotices(Projection[RecordedRulings]):
    """Tells a game's players of each ruling on its result."""

    follows, kept_in = RulingAggregate.name, "redis"

    def __init__(self, feeds: Feeds) -> None:
        self._feeds = feeds

    def is_changed_by(self, before: RecordedRulings, after: RecordedRulings) -> bool:
        return True

    def update(self, head: RecordedRulings) -> None:
        game, ruled = game_of(head), head.state[-1].event
        news = (Notice("game_ruled", each, game, ruled.game_seq) for each in ruled.players)
        self._feeds.announce(f"{game}.rulings", head.seq, news, head.at, NEWS_SECONDS)
