"""Turns a recorded batch back into its request, so that an auditor needs no rules of its own."""

from collections.abc import Sequence

from rummy_game.results import Effect
from rummy_refusals import Refusal
from rummy_tournament import entries, events, results, rounds, terms
from rummy_tournament.events import Event
from rummy_tournament.state import Tournament


def decide_again(state: Tournament | None, batch: Sequence[Event]) -> list[Event]:
    """The events that the rules give for the request behind `batch`. An honest batch equals them.

    `state` is the tournament before the batch. Raises `Refusal` if the rules allow no such request.
    The seeding, each game's summary and the operator's rulings are taken from the batch as given.
    """
    event = batch[0]
    if state is None:
        if not isinstance(event, events.TournamentCreated):
            raise _no_such_request(event)
        terms.check_terms(event)
        return [event]
    match event:
        case events.PartnersNamed(player, partners):
            if partners:
                return entries.enter(state, player, partners)
            return entries.withdraw(state, player)
        case events.Entered(players=(*others, player)):
            return entries.enter(state, player, others)
        case events.EntryWithdrawn(entry, "player") if 0 <= entry < len(state.entries):
            return entries.remove(state, state.entries[entry].players[0], entry)
        case events.EntryWithdrawn(entry, "director" | "operator" as by):
            return entries.remove(state, _caller(state, by), entry)
        case events.TournamentStarted(by, seeds):
            return _start(state, by, seeds)
        case events.RoundPaired(by=by):
            return _start(state, by, ())
        case events.TournamentCancelled("clock"):
            return rounds.start_by_clock(state, {})
        case events.TournamentCancelled(by):
            return rounds.cancel(state, _caller(state, by))
        case events.StopOrdered(game):
            return results.stop(state, state.terms.director, game)
        case events.GameRecorded(summary):
            return results.record(state, summary, _effects(batch))
        case events.GameRuled(game, "director", effect):
            return results.rule(state, state.terms.director, game, effect)
        case events.GameRuled(game) if (ended := state.game(game)).summary:
            # `record` skips the rulings that it has followed, so it only matters how many they are.
            followed = [Effect("stands")] * ended.operator_rulings
            return results.record(state, ended.summary, followed + _effects(batch))
    raise _no_such_request(event)


def _start(state: Tournament, by: events.By, seeds: Sequence[int]) -> list[Event]:
    """These stand-in ratings give the recorded seeding, if that lists just the right entries."""
    merits = {entry: -position for position, entry in enumerate(seeds)}
    ratings = {x: merits.get(n, 0) for n in state.entered for x in state.entries[n].players}
    if by == "clock":
        return rounds.start_by_clock(state, ratings)
    return rounds.start_round(state, _caller(state, by), ratings)


def _caller(state: Tournament, by: str) -> str | None:
    return None if by == "operator" else state.terms.director


def _effects(batch: Sequence[Event]) -> list[Effect]:
    return [event.effect for event in batch if isinstance(event, events.GameRuled)]


def _no_such_request(event: Event) -> Refusal:
    return Refusal("wrong_phase", f"No request begins with this {event.type} event.")
