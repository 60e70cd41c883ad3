"""When the server must act for a game, and for whom. These are the earliest times that the record
allows. The server waits longer if it has been down meanwhile."""

from collections.abc import Callable
from typing import Final

from rummy_game import absence
from rummy_game.events import By
from rummy_game.rulesets import rules_of
from rummy_game.sealing import reveal_seconds
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment

WAITING_SECONDS: Final = 24 * 60 * 60


def played_at_once(game: RecordedGame) -> tuple[int, By] | None:
    """A seat that the server moves for without waiting: a bot's, or one resigned or away."""
    table = game.table
    for number in table.now.to_act:
        seat = table.seats[number]
        if seat.is_played_by_bot or seat.is_away:
            return None if table.is_paused else (number, "clock" if seat.is_away else "bot")
    return None


def waited_for(game: RecordedGame) -> list[int]:
    """The seats that must act and that the server waits for: people who are present."""
    seats = game.table.seats
    return [n for n in game.table.now.to_act if not (seats[n].is_played_by_bot or seats[n].is_away)]


def deadline(game: RecordedGame) -> Moment | None:
    """When the clock may move for the seats in `waited_for`."""
    if not waited_for(game):
        return None
    table, timeline = game.table, game.timeline
    seconds, since = rules_of(table.setup).time_limit(table)
    if seconds == 0 and timeline.is_renewed:
        seconds = table.setup.turn_seconds
    began = timeline.turn_clock if since == "turn" else timeline.phase
    return None if seconds is None else times.later(began, seconds)


def expires_at(game: RecordedGame) -> Moment | None:
    """When a waiting table is cancelled: the deadline to fill it, or once full, to reveal."""
    setup = game.table.setup
    if game.table.status != "waiting":
        return None
    if game.table.is_full:
        return times.later(game.timeline.turn, reveal_seconds(setup))
    return times.later(game.timeline.created.at, max(WAITING_SECONDS, setup.turn_seconds or 0))


def running(game: RecordedGame) -> Moment | None:
    """The deadline of whoever must act or reveal."""
    return expires_at(game) if game.table.to_reveal else deadline(game)


def paused_since(game: RecordedGame) -> Moment | None:
    """When the game paused, as its last person went away or out. None if it is not paused."""
    return (
        max(each.at for each in game.timeline.departed.values()) if game.table.is_paused else None
    )


def waiting_since(game: RecordedGame) -> Moment:
    """When a waiting table was set, or a paused game paused."""
    return paused_since(game) or game.timeline.created.at


def stops_at(game: RecordedGame) -> Moment | None:
    since = paused_since(game)
    return since and times.later(since, absence.PAUSE_SECONDS)


def overdue(
    game: RecordedGame, now: Moment, downtime: Callable[[Moment], float] = lambda _: 0
) -> list[int]:
    """The away seats that the clock resigns if the hand ends now.

    `downtime` gives the seconds that the server was down since a moment. They do not count.
    """
    patience, seats = absence.patience_seconds(game.table), game.table.seats
    return [
        seat
        for seat, (_, since) in game.timeline.departed.items()
        if seats[seat].is_away and now >= times.later(since, patience + downtime(since))
    ]
