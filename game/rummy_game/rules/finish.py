"""When a hand and a game are over, who is out of it, and who wins it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rummy_game.shuffle import MAX_HANDS
from rummy_game.table import Table


class Standing(NamedTuple):
    scores: tuple[int, ...]
    eliminated: tuple[int, ...] = ()
    rejoined: tuple[int, ...] = ()


class GameBonuses(NamedTuple):
    box: int
    game: int
    shutout: int


@dataclass(frozen=True)
class Finish:
    """The game ends with the first hand that reaches any of these bounds."""

    lowest_wins: bool = False
    hands: int | None = MAX_HANDS
    target: int | None = None
    floor: int | None = None
    turn_limit: int = 300
    """A hand stops after so many turns, so that no game can go on for ever."""
    most_hands: int = MAX_HANDS
    """The limit on hands when `hands` is None."""
    eliminates: bool = False
    """Whether a seat that reaches `target` leaves the game, and the others play on."""
    rejoins: int = 0
    """How many times such a seat stays in, at the highest total of the two or more who are left."""
    box_bonus: int = 0
    """Points added at the end of the game for each hand won."""
    game_bonus: int = 0
    """Points added for a sole winner. They are doubled if nobody else won a hand."""

    def objections(self) -> Iterator[str]:
        if self.hands is None and self.target is None:
            yield "it needs a number of `hands` or a `target`, or it would never end"
        if not all(1 <= each <= MAX_HANDS for each in (self.most_hands, self._last_hand)):
            yield f"a game has 1 to {MAX_HANDS} hands, as it has a seed for each"
        if self.turn_limit < 1:
            yield "a hand needs a turn"
        if self.eliminates and not self.lowest_wins:
            yield "a total can eliminate only where the lowest wins"
        if self.rejoins and not (self.eliminates and self.target):
            yield "a seat can rejoin only where a `target` eliminates"
        if self.lowest_wins and (self.box_bonus or self.game_bonus):
            yield "a bonus is of use only where the highest score wins"

    def is_reached(self, table: Table) -> bool:
        return (
            table.hands_finished >= self._last_hand
            or (
                self.target is not None and not self.eliminates and max(table.scores) >= self.target
            )
            or (self.floor is not None and min(table.scores) <= self.floor)
        )

    def after_a_hand(self, table: Table, totals: tuple[int, ...]) -> Standing:
        """Who is out at these totals, and who rejoins."""
        if not self.eliminates or self.target is None:
            return Standing(totals)
        seats = enumerate(table.seats)
        over = tuple(n for n, seat in seats if totals[n] >= self.target and not seat.is_eliminated)
        left = [seat for seat in table.contenders if seat not in over]
        if len(left) < 2:
            return Standing(totals, over)
        may_rejoin = [x for x in table.contenders if table.seats[x].rejoins < self.rejoins]
        rejoined = tuple(seat for seat in over if seat in may_rejoin)
        highest = max(totals[seat] for seat in left)
        scores = tuple(highest if seat in rejoined else total for seat, total in enumerate(totals))
        return Standing(scores, tuple(seat for seat in over if seat not in rejoined), rejoined)

    def winners(self, table: Table, among: Iterable[int]) -> tuple[int, ...]:
        scores = {seat: table.seats[seat].score for seat in among}
        best = (min if self.lowest_wins else max)(scores.values(), default=None)
        return tuple(seat for seat, score in scores.items() if score == best)

    def bonuses(self, table: Table, winners: Sequence[int], seat: int) -> GameBonuses:
        game = self.game_bonus if tuple(winners) == (seat,) else 0
        is_a_shutout = not any(x.hands_won for n, x in enumerate(table.seats) if n != seat)
        return GameBonuses(self.box_bonus * table.seats[seat].hands_won, game, game * is_a_shutout)

    def final_scores(self, table: Table, winners: Sequence[int]) -> tuple[int, ...]:
        scores = enumerate(table.scores)
        return tuple(score + sum(self.bonuses(table, winners, seat)) for seat, score in scores)

    @property
    def _last_hand(self) -> int:
        return self.most_hands if self.hands is None else self.hands
