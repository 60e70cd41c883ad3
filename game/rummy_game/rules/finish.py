"""When a hand and a game are over, and whether the highest or the lowest score wins it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rummy_game.shuffle import MAX_HANDS
from rummy_game.table import Table


@dataclass(frozen=True)
class Finish:
    """The game ends with the first hand that reaches any of these bounds."""

    lowest_wins: bool = False
    hands: int = MAX_HANDS
    target: int | None = None
    floor: int | None = None
    turn_limit: int = 300
    """A hand stops after so many turns, so that no game can go on for ever."""

    def objections(self) -> Iterator[str]:
        if not 1 <= self.hands <= MAX_HANDS:
            yield f"a game has 1 to {MAX_HANDS} hands, as it has a seed for each"
        if self.turn_limit < 1:
            yield "a hand needs a turn"

    def is_reached(self, table: Table) -> bool:
        return (
            table.hands_finished >= self.hands
            or (self.target is not None and max(table.scores) >= self.target)
            or (self.floor is not None and min(table.scores) <= self.floor)
        )

    def winners(self, table: Table, among: Iterable[int]) -> tuple[int, ...]:
        scores = {seat: table.seats[seat].score for seat in among}
        best = (min if self.lowest_wins else max)(scores.values(), default=None)
        return tuple(seat for seat, score in scores.items() if score == best)
