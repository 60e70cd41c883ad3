"""The ordinary games of a tournament: each one's id, terms and seats, and its summary."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import Final

from rummy_game import events, lobby
from rummy_game.absence import played_through
from rummy_game.results import Result
from rummy_game.rulesets import REVISIONS, rules_of
from rummy_game.shuffle import Secret
from rummy_game.state import Outcome
from rummy_game.table import Table as GameTable
from rummy_tournament.events import SeatSummary, Summary
from rummy_tournament.state import Place, Tournament

_BOT_LEVEL: Final = "medium"


def game_id(tournament: str, place: Place, number: int) -> str:
    """`number` is how many games the table has had before this one.

    An id needs two letters, or a spreadsheet could take it for a number such as 12e34.
    """
    name = f"rummy-tournament-game/1:{tournament}:{place.round}:{place.table}:{number}"
    ids = (sha256(f"{name}:{attempt}".encode()).hexdigest()[:16] for attempt in count())
    return next(each for each in ids if sum(map(str.isalpha, each)) >= 2)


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


def create(state: Tournament, game: str, secret: Secret, invite: str) -> Outcome:
    """Every game has the revision of the ruleset that the tournament was created with."""
    ruleset = REVISIONS[state.terms.game.ruleset, state.terms.game.revision]
    return lobby.create(game, state.id, table_for(state, game), secret, invite, ruleset)


def summary_of(table: GameTable, seq: int, hash: str, history: Sequence[events.Event]) -> Summary:
    """`seq` and `hash` are those of the game's last event.

    `history` is the game's events. They are needed only if it was cancelled, because a table does
    not show who left it or who cancelled it.
    """
    if not table.is_over:
        raise ValueError(f"game {table.id} is still {table.status}")
    if table.status == "finished":
        is_stopped = table.stopped_by in ("host", "operator")
        return Summary(table.id, seq, hash, _seats(table), is_stopped)
    return Summary(
        table.id,
        seq,
        hash,
        is_stopped=history[-1] == events.GameCancelled("operator"),
        quit=_sides_of(table, [*table.withheld, *seats_given_up(history)]),
        unseated=_sides_of(table, (n for n, seat in enumerate(table.seats) if seat.is_free)),
    )


def seats_given_up(history: Iterable[events.Event]) -> list[int]:
    """The seats whose player declined the invitation, or sat down and then left."""
    return [x.seat for x in history if isinstance(x, events.SeatLeft | events.SeatFreed)]


def _seats(table: GameTable) -> tuple[SeatSummary, ...]:
    finishers = played_through(table)
    if table.stopped_by == "clock":
        # The game was deserted, but not by a player who had already been eliminated.
        finishers = [seat for seat in finishers if table.seats[seat].is_eliminated]
    return tuple(
        SeatSummary(seat.side, seat.won, number in finishers, seat.resigned, *seat.merit)
        for number, seat in enumerate(Result.of(table).seats)
    )


def _sides_of(table: GameTable, seats: Iterable[int]) -> tuple[int, ...]:
    sides, named = rules_of(table.setup).sides(len(table.seats)), set(seats)
    return tuple(number for number, side in enumerate(sides) if named.intersection(side))
