"""Absent players: going away and returning, who can still win, and stopping a game.

Games of format 1 began before a seat could be away, so no seat goes away in them.
"""

from collections.abc import Collection
from typing import Final

from rummy_game.events import Event, GameStopped, Resigned, Returned, Stopper, WentAway
from rummy_game.table import Table
from rummy_refusals import Refusal

_MISSED_TO_BE_AWAY: Final = 2
_LEAST_PATIENCE_SECONDS: Final = 10 * 60
_PATIENCE_TURNS: Final = 5

PAUSE_SECONDS: Final = 7 * 24 * 60 * 60
"""How long a game waits once all its people are away."""


def going_away(table: Table) -> list[Event]:
    return [
        WentAway(number)
        for number, seat in enumerate(table.seats)
        if seat.attendance.missed_in_a_row >= _MISSED_TO_BE_AWAY
        and not (seat.attendance.is_away or seat.is_eliminated)
        and table.setup.format > 1
    ]


def come_back(table: Table, seat: int) -> Returned:
    """Only a seat that is away may return.

    Returning clears the count of turns missed in a row. If it were allowed after one missed turn, a
    silent seat could keep the others waiting for ever.
    """
    if not table.seats[seat].is_away:
        raise Refusal("wrong_phase", "You are not away.")
    return Returned(seat, "player")


def patience_seconds(table: Table) -> int:
    """How long a seat may be away before it is overdue, and the clock resigns it."""
    return max(_LEAST_PATIENCE_SECONDS, _PATIENCE_TURNS * (table.setup.turn_seconds or 0))


def given_up_on(table: Table, overdue: Collection[int]) -> list[Event]:
    """Resign an overdue seat between hands.

    Seats are resigned one at a time, because somebody on the last side must be left to win.
    """
    gone = [seat for seat in sorted(overdue) if table.seats[seat].is_away]
    if table.is_uncontested and set(gone).issuperset(table.contenders):
        return []
    return [Resigned(seat, "clock") for seat in gone[:1]]


def may_win(table: Table) -> list[int]:
    """The seats that may be named as winners.

    The last side left may always win. Any other side may win only if one of its seats played
    through. If one hand eliminated everyone who was left, those seats are the candidates.
    """
    if table.contenders and table.is_uncontested:
        return table.contenders
    just_out = [n for n, seat in enumerate(table.seats) if seat.eliminated_in == table.hand]
    present = set(played_through(table))
    return [x for x in table.contenders or just_out if _has_a_claim(table, x, present)]


def _has_a_claim(table: Table, seat: int, present: set[int]) -> bool:
    return not (table.seats[seat].resigned or present.isdisjoint(table.side_of(seat)))


def played_through(table: Table) -> list[int]:
    """The seats that did not resign, and ended at least half of their own turns."""
    return [
        number
        for number, seat in enumerate(table.seats)
        if not seat.resigned
        and (2 * seat.attendance.missed <= seat.attendance.turns or table.setup.format == 1)
    ]


def stop(table: Table, by: Stopper) -> GameStopped:
    if table.status != "playing":
        raise Refusal("game_not_playing", f"This game is {table.status}.")
    own = table.seat_of(table.setup.host)
    if by == "host" and table.setup.rated:
        raise Refusal("forbidden", "Only the operator may stop a rated game.")
    if by == "host" and own is not None and set(table.people) - {own}:
        raise Refusal("hand_in_progress", "Other people are still in this game. You may resign.")
    if by == "clock" and not table.is_paused:
        raise Refusal("stale_view", "Somebody is still playing.")
    return GameStopped(by)
