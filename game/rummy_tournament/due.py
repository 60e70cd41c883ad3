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
    """An event to add to the game, unless the game moves on first."""

    event: events.GameCancelled | events.GameStopped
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


def for_game(
    state: Tournament, game_id: str, table: GameTable | None, history: Sequence[events.Event]
) -> Literal["create", "record"] | Closing | None:
    """The next step for one of `state.open_games`: `games.create`, `results.record` or a closing.

    `table` is None if the game does not exist yet. `history` is the game's events, and is needed
    only while the game is waiting.
    """
    if game_id not in state.open_games:
        return None
    if table is None:
        return "create"
    if table.is_over:
        return "record"
    return _waiting(state, table, history) if table.status == "waiting" else _playing(state, table)


def _waiting(
    state: Tournament, table: GameTable, history: Sequence[events.Event]
) -> Closing | None:
    game, cancelled = state.game(table.id), events.GameCancelled("host")
    has_lost_an_entry = seats_given_up(history) or any(
        state.entries[entry].withdrawal for entry in game.entries
    )
    if has_lost_an_entry or game.stop_by or game.dropped or state.status == "cancelled":
        return Closing(cancelled)
    # A full table is waiting for a reveal, and the game's own clock sees to that.
    return None if table.is_full else Closing(cancelled, state.terms.show_seconds, "created")


def _playing(state: Tournament, table: GameTable) -> Closing | None:
    game = state.game(table.id)
    if game.stop_by == "operator":
        return Closing(events.GameStopped("operator"))
    if game.stop_by or (game.dropped and not table.setup.rated):
        return Closing(events.GameStopped("host"))
    if table.is_paused:
        return Closing(events.GameStopped("clock"), patience_seconds(table), "paused")
    return None
