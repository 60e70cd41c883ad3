"""The ordinary games of a tournament: each one's terms and seats, and its summary."""

from collections.abc import Iterable, Sequence
from typing import Final

from rummy_game import events, lobby
from rummy_game.absence import played_through
from rummy_game.results import Result
from rummy_game.rules import Ruleset
from rummy_game.rulesets import REVISIONS, rules_of
from rummy_game.table import Table as GameTable
from rummy_tournament.events import SeatSummary, Summary
from rummy_tournament.state import Tournament

_BOT_LEVEL: Final = "medium"


def table_for(state: Tournament, game: str) -> lobby.NewGame:
    """The game's terms, with a seat reserved for each player and bots in the rest."""
    terms, reserved = state.terms.game, dict[int, str]()
    for side, entry in zip(terms.sides, state.game(game).entries, strict=False):
        reserved.update(zip(side, state.entries[entry].players, strict=True))
    return lobby.NewGame(
        terms.ruleset,
        terms.seats,
        terms.options,
        bots=[_BOT_LEVEL] * (terms.seats - len(reserved)),
        turn_seconds=terms.turn_seconds,
        rated=terms.rated,
        players=[reserved.get(seat) for seat in range(max(reserved) + 1)],
    )


def ruleset_of(state: Tournament) -> Ruleset:
    """Every game has the revision of the ruleset that the tournament was created with."""
    return REVISIONS[state.terms.game.ruleset, state.terms.game.revision]


def summary_of(
    state: Tournament, table: GameTable, seq: int, hash: str, history: Sequence[events.Event]
) -> Summary:
    """Sum up a game that is over or deserted. `seq` and `hash` are those of its last event.

    `history` is the game's events. They are needed only if it was cancelled, because a table does
    not show who left it or who cancelled it.
    """
    if not (table.is_over or table.is_paused):
        raise ValueError(f"game {table.id} is still {table.status}")
    if table.status == "cancelled":
        return Summary(
            table.id,
            seq,
            hash,
            is_stopped=history[-1] == events.GameCancelled("operator"),
            quit=_sides_of(table, [*table.withheld, *seats_given_up(history)]),
            unseated=_sides_of(table, (n for n, seat in enumerate(table.seats) if seat.is_free)),
        )
    game = state.game(table.id)
    is_deserted = (
        not table.is_over
        or table.stopped_by == "clock"
        or (table.stopped_by == "host" and not (game.is_stop_ordered or game.dropped))
    )
    is_stopped = table.stopped_by is not None and not is_deserted
    seats = _seats(table, is_deserted=is_deserted)
    return Summary(table.id, seq, hash, seats, is_stopped, is_deserted)


def summary_of_damaged(game: str) -> Summary:
    """A game whose record is damaged counts as stopped, so that its round can go on."""
    return Summary(game, 0, "", is_stopped=True)


def seats_given_up(history: Iterable[events.Event]) -> list[int]:
    """The seats whose player declined the invitation, or sat down and then left."""
    return [x.seat for x in history if isinstance(x, events.SeatLeft | events.SeatFreed)]


def _seats(table: GameTable, *, is_deserted: bool) -> tuple[SeatSummary, ...]:
    finishers = played_through(table)
    if is_deserted:
        # A player who had already been eliminated deserted nothing.
        finishers = [seat for seat in finishers if table.seats[seat].is_eliminated]
    return tuple(
        SeatSummary(seat.side, seat.won, number in finishers, seat.resigned, *seat.merit)
        for number, seat in enumerate(Result.of(table).seats)
    )


def _sides_of(table: GameTable, seats: Iterable[int]) -> tuple[int, ...]:
    sides, named = rules_of(table.setup).sides(len(table.seats)), set(seats)
    return tuple(number for number, side in enumerate(sides) if named.intersection(side))
