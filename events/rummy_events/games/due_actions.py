"""What the server must do next in a game: play for a bot, play on a timeout, or end a wait.

Time during an outage counts against nobody, so these functions allow for outages. They take and
return wall-clock times. A game's own time may be ahead of the wall clock.
"""

from msgspec.structs import replace

import rummy_bots
from rummy_events.store.redis.uptime import Outages
from rummy_game import absence, lobby
from rummy_game.consequences import carry_out
from rummy_game.decide import decide
from rummy_game.events import By, ClockRestarted, Fact
from rummy_game.state import Outcome
from rummy_game.view import view_of
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment


def renewed(game: RecordedGame, outages: Outages) -> RecordedGame:
    """The game with its turn clock restarted, if the last outage ended after the turn began."""
    if (up_since := outages.for_a_stream_at(game.at).up_since) <= game.timeline.turn:
        return game
    return replace(game, timeline=game.timeline.renewed(up_since))


def waits_until(game: RecordedGame, outages: Outages) -> Moment | None:
    """When the server must next act, unless a bot or an absent seat is to play first."""
    own = outages.for_a_stream_at(game.at)
    return own.on_the_wall(_waits_until(game, own))


def overdue(game: RecordedGame, now: Moment, outages: Outages) -> list[int]:
    own = outages.for_a_stream_at(game.at)
    return clock.overdue(game, own.in_stream(now), own.downtime)


def _waits_until(game: RecordedGame, outages: Outages) -> Moment | None:
    if recorded := clock.running(game):
        # After an outage, a new deadline is recorded only once the old one is reached.
        return recorded if game.table.setup.format > 1 else clock.running(renewed(game, outages))
    limit, since = clock.expires_at(game), game.timeline.created.at
    if paused := clock.paused_since(game):
        limit, since = clock.stops_at(game), paused
    return limit and times.later(limit, outages.downtime(since))


def is_owed(game: RecordedGame, now: Moment, outages: Outages) -> bool:
    if clock.played_at_once(game):
        return True
    return (due := waits_until(game, outages)) is not None and now >= due and outages.is_up(now)


def next_action(game: RecordedGame, now: Moment, outages: Outages) -> Outcome | None:
    if not is_owed(game, now, outages):
        return None
    state, table = game.state, game.table
    if at_once := clock.played_at_once(game):
        return _move(game, *at_once, now, outages)
    if table.setup.format > 1 and clock.running(renewed(game, outages)) != clock.running(game):
        own = outages.for_a_stream_at(game.at)
        return carry_out(state, [Fact(ClockRestarted(min(own.up_since, own.in_stream(now))))])
    if table.status == "waiting":
        return lobby.expire(state)
    if table.is_paused:
        return carry_out(state, [Fact(absence.stop(table, "clock"))])
    return _move(game, table.now.to_act[0], "clock", now, outages)


def _move(game: RecordedGame, seat: int, by: By, now: Moment, outages: Outages) -> Outcome:
    command = rummy_bots.choose(view_of(game.state, seat), by)
    mark = rummy_bots.mark_for(game.table, seat, by)
    return decide(game.state, seat, command, by, mark, overdue(game, now, outages))
