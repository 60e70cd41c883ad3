"""Starting a tournament and each of its rounds, and cancelling it."""

from collections.abc import Mapping
from math import fsum

from rummy_refusals import Refusal
from rummy_tournament import due, guards, pairing
from rummy_tournament.consequences import move_on, settle
from rummy_tournament.events import By, Event, RoundPaired, TournamentCancelled, TournamentStarted
from rummy_tournament.evolve import Batch
from rummy_tournament.ids import Place
from rummy_tournament.state import Tournament


def start_round(state: Tournament, player: str | None, ratings: Mapping[str, float]) -> list[Event]:
    """Start the first round or the next, without waiting for the clock.

    Only the first round uses `ratings`. They are each player's `value`, which is 0 if not given.
    """
    by = guards.official(state, player, "start a round")
    guards.check_not_ended(state)
    if state.status == "open" and len(state.entered) < 2:
        raise Refusal("wrong_phase", f"It takes two entries, and there are {len(state.entered)}.")
    if state.status == "playing" and not state.is_between_rounds:
        raise Refusal("hand_in_progress", f"Round {state.round} has not ended.")
    return _pair(state, by, ratings)


def start_by_clock(state: Tournament, ratings: Mapping[str, float]) -> list[Event]:
    """The caller has checked that the time of `due.next_round` has come."""
    if due.next_round(state) is None:
        raise Refusal("stale_view", "No round is waiting for the clock.")
    if state.status == "open" and len(state.entered) < 2:
        return [TournamentCancelled("clock")]
    return _pair(state, "clock", ratings)


def cancel(state: Tournament, player: str | None) -> list[Event]:
    by = guards.official(state, player, "cancel the tournament")
    guards.check_not_ended(state)
    return [TournamentCancelled(by)]


def _pair(state: Tournament, by: By, ratings: Mapping[str, float]) -> list[Event]:
    def rating(entry: int) -> float:
        return fsum(ratings.get(player, 0) for player in state.entries[entry].players)

    batch, round = Batch(state), state.round + 1
    if state.status == "open":
        batch.add(TournamentStarted(by, tuple(sorted(state.entered, key=rating, reverse=True))))
    tables, byes = pairing.next_round(batch.state)
    batch.add(RoundPaired(round, by, tables, byes))
    for number in range(len(tables)):
        settle(batch, Place(round, number))
    return move_on(batch)
