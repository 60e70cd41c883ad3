"""What becomes of a tournament's games: their ends, stops and rulings."""

from collections.abc import Sequence
from typing import Final

from msgspec import UNSET

from rummy_game.results import Effect
from rummy_refusals import Refusal, invalid
from rummy_tournament import guards
from rummy_tournament.consequences import move_on, settle
from rummy_tournament.events import (
    Entries,
    Event,
    GameDropped,
    GameRecorded,
    GameRuled,
    StopOrdered,
    Summary,
)
from rummy_tournament.evolve import Batch
from rummy_tournament.state import Game, Tournament

MOST_RULINGS: Final = 20


def record(state: Tournament, summary: Summary, rulings: Sequence[Effect] = ()) -> list[Event]:
    """Catch up with a game that is over. `rulings` are all the operator's on it, oldest first.

    Only what is new causes events, so it is safe to call this again or with an old list.
    """
    game, batch = state.game(summary.game), Batch(state)
    if game.summary is None:
        is_needless = state.status == "cancelled" and not summary.seats
        absent = () if is_needless else _absent(state, game, summary)
        batch.add(GameRecorded(summary, absent))
        if is_needless and not game.dropped:
            batch.add(GameDropped(game.id, "needless"))
    for effect in rulings[game.operator_rulings :]:
        batch.add(GameRuled(game.id, "operator", effect))
    if batch.events and not batch.state.game(game.id).dropped:
        return _follow(batch, game)
    return batch.events


def rule(state: Tournament, player: str, game_id: str, effect: Effect) -> list[Event]:
    """A director's ruling. The operator rules on the game itself, and `record` follows that."""
    by, game = guards.impartial_official(state, player, "rule on a game"), state.game(game_id)
    if game.summary is None:
        raise Refusal("hand_in_progress", "An effect must wait until the game has ended.")
    if game.operator_rulings:
        raise Refusal("forbidden", "The operator has ruled on this game, and has the last word.")
    if game.dropped:
        raise Refusal("game_not_playing", "This game no longer counts, whatever is ruled on it.")
    if len(game.rulings) >= MOST_RULINGS:
        raise Refusal("quota_reached", f"A director may rule {MOST_RULINGS} times on one game.")
    if (effect.type == "forfeit") == (effect.seat is UNSET):
        raise invalid("effect.seat", "A forfeit needs a seat, and no other effect takes one.")
    if effect.seat is not UNSET:
        sides = state.terms.game.sides[: len(game.entries)]
        if not any(effect.seat in side for side in sides):
            raise invalid("effect.seat", "No entry has that seat.")
        if not game.was_dealt:
            raise Refusal("game_not_playing", "This table was cancelled, so nobody can win at it.")
    return _follow(Batch(state, GameRuled(game.id, by, effect)), game)


def stop(state: Tournament, player: str, game_id: str) -> list[Event]:
    """Order a game to be stopped. If it is played to its end first, it counts as played."""
    guards.impartial_official(state, player, "stop a game")
    game = state.game(game_id)
    if state.terms.game.rated:
        raise Refusal("forbidden", "Only the operator may stop a rated game.")
    if game.summary is not None:
        raise Refusal("game_not_playing", "This game has ended. It can still be made void.")
    return [] if game.is_stop_ordered else [StopOrdered(game.id)]


def _follow(batch: Batch, game: Game) -> list[Event]:
    settle(batch, batch.state.place_of(game.id))
    return move_on(batch)


def _absent(state: Tournament, game: Game, summary: Summary) -> Entries:
    """An entry that quit had the table cancelled early, so the others were not yet late."""
    if summary.seats or summary.is_stopped or game.is_stop_ordered or game.dropped:
        return ()
    sides = list(enumerate(game.entries))
    quit = tuple(x for side, x in sides if side in summary.quit or state.entries[x].withdrawal)
    return quit or tuple(x for side, x in sides if side in summary.unseated)
