"""The reducer. It only copies what events say, so no change of rules breaks an old tournament."""

from typing import Any, TypeVar, assert_never

from msgspec import Struct
from msgspec.structs import replace

from rummy_tournament import events
from rummy_tournament.events import Event, Moment
from rummy_tournament.ids import Place
from rummy_tournament.state import Entry, Game, Round, Ruling, Table, Tournament, Withdrawal

_T = TypeVar("_T", bound=Struct)


def begin(tournament: str, event: Event) -> Tournament:
    if not isinstance(event, events.TournamentCreated):
        raise ValueError(f"a tournament starts with tournament_created, not {event.type}")
    return Tournament(tournament, event, proposals={}, open_games={})


def evolve(state: Tournament, event: Event, at: Moment) -> Tournament:
    match event:
        case events.GameSet():
            return _game_set(state, event, at)
        case events.GameRecorded():
            return _game_recorded(state, event)
        case events.TableScored():
            return _change_table(state, Place(event.round, event.table), scores=event.scores)
        case events.TableMissed():
            place = Place(event.round, event.table)
            return _change_table(state, place, missed=state.table_at(place).missed + event.entries)
        case events.StopOrdered():
            return _change_game(state, event.game, is_stop_ordered=True)
        case events.GameRuled():
            rulings = (*state.game(event.game).rulings, Ruling(at, event.by, event.effect))
            return _change_game(state, event.game, rulings=rulings)
        case events.GameDropped():
            return _change_game(state, event.game, dropped=event.reason)
        case events.PartnersNamed():
            proposals = {**state.proposals, event.player: event.partners}
            return replace(state, proposals={key: x for key, x in proposals.items() if x})
        case events.Entered():
            return _entered(state, event)
        case events.EntryWithdrawn():
            return _set_withdrawal(state, event.entry, Withdrawal(event.by, state.round))
        case events.EntryReinstated():
            return _set_withdrawal(state, event.entry, None)
        case events.TournamentStarted():
            return replace(state, status="playing", seeds=event.seeds)
        case events.RoundPaired():
            paired = Round(tuple(map(Table, event.tables)), event.byes)
            return replace(state, rounds=(*state.rounds, paired))
        case events.RoundEnded():
            return _change_round(state, event.round, ended_at=at)
        case events.TournamentFinished():
            return replace(state, status="finished", ended_at=at)
        case events.TournamentCancelled():
            return replace(state, status="cancelled", ended_at=at, cancelled_by=event.by)
        case events.TournamentCreated():
            raise ValueError("a tournament is created only once")
        case _:
            assert_never(event)


class Batch:
    """The events of one decision so far, and the state that they leave."""

    def __init__(self, state: Tournament, *first: Event) -> None:
        self.state = state
        self.events: list[Event] = []
        for event in first:
            self.add(event)

    def add(self, event: Event) -> None:
        self.events.append(event)
        # The store gives the events their time later. No decision depends on it.
        self.state = evolve(self.state, event, at="")


def _entered(state: Tournament, event: events.Entered) -> Tournament:
    return replace(
        state,
        entries=(*state.entries, Entry(event.players)),
        seeds=(*state.seeds, event.entry) if state.seeds else (),
        proposals={key: x for key, x in state.proposals.items() if key not in event.players},
    )


def _set_withdrawal(state: Tournament, entry: int, withdrawal: Withdrawal | None) -> Tournament:
    return replace(state, entries=_change(state.entries, entry, withdrawal=withdrawal))


def _game_set(state: Tournament, event: events.GameSet, at: Moment) -> Tournament:
    place = Place(event.round, event.table)
    games = (*state.table_at(place).games, Game(event.game, event.entries, event.is_playoff, at))
    state = _change_table(state, place, games=games, scores=())
    return replace(state, open_games={**state.open_games, event.game: place})


def _game_recorded(state: Tournament, event: events.GameRecorded) -> Tournament:
    state = _change_game(state, event.summary.game, summary=event.summary, absent=event.absent)
    still_open = dict(state.open_games)
    del still_open[event.summary.game]
    return replace(state, open_games=still_open)


def _change_game(state: Tournament, game: str, **changes: Any) -> Tournament:
    place = state.place_of(game)
    games = (replace(x, **changes) if x.id == game else x for x in state.table_at(place).games)
    return _change_table(state, place, games=tuple(games))


def _change_table(state: Tournament, place: Place, **changes: Any) -> Tournament:
    tables = _change(state.rounds[place.round - 1].tables, place.table, **changes)
    return _change_round(state, place.round, tables=tables)


def _change_round(state: Tournament, round: int, **changes: Any) -> Tournament:
    return replace(state, rounds=_change(state.rounds, round - 1, **changes))


def _change(items: tuple[_T, ...], index: int, **changes: Any) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = replace(items[index], **changes)
    return tuple(changed)
