"""When a game is over, and whether the highest or the lowest score wins it."""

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

    def is_reached(self, table: Table) -> bool:
        return (
            table.hands_finished >= self.hands
            or (self.target is not None and max(table.scores) >= self.target)
            or (self.floor is not None and min(table.scores) <= self.floor)
        )

    def winners(self, table: Table) -> tuple[int, ...]:
        scores = {seat: table.seats[seat].score for seat in table.contenders}
        best = min(scores.values()) if self.lowest_wins else max(scores.values())
        return tuple(seat for seat, score in scores.items() if score == best)
