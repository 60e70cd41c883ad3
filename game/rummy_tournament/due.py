"""What the server must do for a tournament, and when.

Each answer follows from the records alone, and changes once the step is taken. So a worker may be
killed at any point and simply ask again. The times are the earliest that the records allow: the
server adds any time for which it was down.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from rummy_game import events
from rummy_game.absence import patience_seconds
from rummy_game.table import Table as GameTable
from rummy_tournament.events import Moment
from rummy_tournament.games import seats_given_up
from rummy_tournament.state import Tournament


class Deadline(NamedTuple):
    since: Moment
    seconds: int


class Closing(NamedTuple):
    """How to stop waiting for a game, unless the game moves on first."""

    event: events.GameCancelled | events.GameStopped | None
    """The event to add to the game. If None, the game is recorded as it stands."""
    seconds: int = 0
    since: Literal["now", "created", "paused"] = "now"
    """The seconds run from when the game was created, or from when its last person went away."""


def next_round(state: Tournament) -> Deadline | None:
    """When to call `rounds.start_by_clock`."""
    terms = state.terms
    if state.status == "open":
        return None if terms.starts_at is None else Deadline(terms.starts_at, 0)
    if state.status != "playing" or terms.break_seconds is None:
        return None
    ended_at = state.rounds[-1].ended_at
    return None if ended_at is None else Deadline(ended_at, terms.break_seconds)


def closing(state: Tournament, table: GameTable, lobby: Sequence[events.Event]) -> Closing | None:
    """How and when to end one of `state.open_games`. `lobby` is its events, until it is dealt."""
    game = state.game(table.id)
    if table.status == "waiting" and (seats_given_up(lobby) or is_called_off(state, game.id)):
        return Closing(events.GameCancelled("host"))
    if table.status == "playing" and (game.is_stop_ordered or game.dropped) and _stop(table):
        return Closing(_stop(table))
    return wait_for(state, table)


def wait_for(state: Tournament, table: GameTable) -> Closing | None:
    """The limit on waiting for a game's people to sit down, or to return."""
    # A full table is waiting for a reveal, and the game's own clock sees to that.
    if table.status == "waiting" and not table.is_full:
        return Closing(events.GameCancelled("host"), state.terms.show_seconds, "created")
    if table.status == "playing" and table.is_paused:
        return Closing(_stop(table), patience_seconds(table), "paused")
    return None


def is_called_off(state: Tournament, game_id: str) -> bool:
    """Whether the tournament no longer wants this game to start."""
    game = state.game(game_id)
    has_lost_an_entry = any(state.entries[entry].withdrawal for entry in game.entries)
    return bool(
        has_lost_an_entry or game.is_stop_ordered or game.dropped or state.status == "cancelled"
    )


def _stop(table: GameTable) -> events.GameStopped | None:
    """No host may stop a rated game. That is left to its own clock, for the ratings' sake."""
    return None if table.setup.rated else events.GameStopped("host")
