"""When the server must act for a game, and for whom."""

from typing import Final

from rummy_events import times
from rummy_events.chain.fold import Game
from rummy_events.times import Moment
from rummy_game.events import By
from rummy_game.rulesets import rules_of
from rummy_game.sealing import reveal_seconds

WAITING_SECONDS: Final = 24 * 60 * 60


def bot_to_act(game: Game) -> int | None:
    for seat in game.table.now.to_act:
        if game.table.seats[seat].is_played_by_bot:
            return seat
    return None


def deadline(game: Game) -> Moment | None:
    """When the clock may move for the people who must act. Bots have none."""
    table = game.table
    if all(table.seats[seat].is_played_by_bot for seat in table.now.to_act):
        return None
    seconds, since = rules_of(table.setup).time_limit(table)
    began = game.began.turn if since == "turn" else game.began.phase
    return None if seconds is None else times.later(began, seconds)


def expires_at(game: Game) -> Moment | None:
    """When a table is cancelled, unless it has filled by then, or all its seats have revealed."""
    if game.table.status != "waiting":
        return None
    if game.table.is_full:
        return times.later(game.began.turn, reveal_seconds(game.table.setup))
    return times.later(game.began.game, WAITING_SECONDS)


def owed(game: Game, now: Moment) -> tuple[int, By] | None:
    """The seat for which the server must move, and in what capacity."""
    if (seat := bot_to_act(game)) is not None:
        return seat, "bot"
    if (due := deadline(game)) is not None and now >= due:
        return game.table.now.to_act[0], "clock"
    return None
