"""How an ended game counts for each seat, as it was played or as the operator has ruled."""

from typing import Annotated, Final, Literal, Self, TypeAlias

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from rummy_game.absence import played_through
from rummy_game.rulesets import rules_of
from rummy_game.table import Table

EffectType: TypeAlias = Annotated[Literal["void", "forfeit", "stands"], Meta(title="EffectType")]

_TURNS_OF_A_CONTEST: Final = 3


class Effect(Struct, frozen=True):
    """What a ruling does to a game's result. The game's record never changes."""

    type: EffectType
    """`void`: the game counts for nobody. `forfeit`: it counts as if the side of `seat` had
    resigned at the end, and the best of the others wins. `stands`: it counts as played."""
    seat: int | UnsetType = UNSET
    """Only in `forfeit`."""

    def __str__(self) -> str:
        return self.type if self.seat is UNSET else f"{self.type}-{self.seat}"

    @classmethod
    def read(cls, text: str) -> Self:
        """The reverse of `str`."""
        kind, _, seat = text.partition("-")
        return msgspec.convert({"type": kind} | ({"seat": int(seat)} if seat else {}), cls)


class SeatResult(Struct, frozen=True, array_like=True):
    player: str | None
    side: int
    won: bool
    finished: bool
    """False for a seat that resigned or missed too many turns. It is behind all that finished."""
    resigned: bool
    resigned_early: bool
    """Whether it resigned before it had had three turns."""
    merit: tuple[int, int]
    """How long it lasted, and then its score. Higher is better in every ruleset."""


class Result(Struct, frozen=True, array_like=True):
    ruleset: str
    seats: tuple[SeatResult, ...]
    counts: bool
    """Whether the game counts in records and standings."""
    can_count: bool
    """False for a practice game or a cancelled table, which no ruling can make count."""

    @classmethod
    def of(cls, table: Table) -> Self:
        """A stopped game does not count, unless it is rated and all its people deserted it."""
        rules = rules_of(table.setup)
        sign = -1 if rules.finish.lowest_wins else 1
        sides = {x: n for n, side in enumerate(rules.sides(len(table.seats))) for x in side}
        is_deserted = table.stopped_by == "clock"
        # If everyone else left, the winners have finished however little they played. Otherwise a
        # player must have played through, even if their partner won.
        finishers = {*played_through(table), *(table.winners if table.is_uncontested else ())}
        seats = tuple(
            SeatResult(
                seat.player,
                sides[number],
                won=number in table.winners,
                finished=number in finishers and not is_deserted,
                resigned=seat.resigned,
                resigned_early=seat.resigned
                and seat.attendance.turns_at_resigning < _TURNS_OF_A_CONTEST,
                merit=(seat.eliminated_in or table.hand + 1, sign * seat.score),
            )
            for number, seat in enumerate(table.seats)
        )
        can_count = table.status == "finished" and table.setup.practice is None
        has_a_result = not table.stopped_by or (is_deserted and table.setup.rated)
        return cls(table.setup.ruleset, seats, can_count and has_a_result, can_count)

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(number for number, seat in enumerate(self.seats) if seat.won)

    def ruled(self, effect: Effect | None) -> Self:
        if effect is None or effect.type == "stands":
            return self
        if effect.seat is UNSET:
            return replace(
                self, seats=tuple(replace(x, won=False) for x in self.seats), counts=False
            )
        side = self.seats[effect.seat].side
        seats = [
            replace(seat, won=False, finished=False, resigned=True) if seat.side == side else seat
            for seat in self.seats
        ]
        if not any(seat.won for seat in seats):
            for number in _best_of({n: x for n, x in enumerate(seats) if x.side != side}):
                seats[number] = replace(seats[number], won=True, finished=True)
        return replace(self, seats=tuple(seats), counts=self.can_count)


def _best_of(seats: dict[int, SeatResult]) -> list[int]:
    """Who wins after a forfeit. If all the others had left, one of them wins even so.

    A player who resigns against a cheat should get the game once the cheat is found out.
    """
    stayed = {number: seat for number, seat in seats.items() if not seat.resigned} or seats
    candidates = [seat for seat in stayed.values() if seat.finished] or list(stayed.values())
    best = max(seat.merit for seat in candidates)
    sides = {seat.side for seat in candidates if seat.merit == best}
    return [number for number, seat in stayed.items() if seat.side in sides]
