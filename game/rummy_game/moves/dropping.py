"""Leaving a hand for a fixed number of points."""

from collections.abc import Iterator
from dataclasses import dataclass

from rummy_game.commands import Drop
from rummy_game.events import NOBODY, By, Dropped, Event, turn_of
from rummy_game.rules import Move, Rules, View
from rummy_game.rules.stock import PlayOnWhilePossible


@dataclass(frozen=True)
class DropOut(Move[Drop]):
    command = Drop
    begins_with = (Dropped,)
    phases = ("draw",)

    first: int
    """The points for a seat that has not yet drawn in this hand."""
    middle: int

    def cost(self, view: View) -> int:
        return self.middle if view.own.has_drawn else self.first

    def offer(self, view: View) -> Iterator[Drop]:
        yield Drop()

    def make(self, view: View, command: Drop, by: By) -> list[Event]:
        following, *more = view.table.clockwise_after(view.seat)
        then = turn_of(following, "draw") if more else NOBODY
        return [Dropped(view.seat, by, self.cost(view), then)]

    def objections(self, rules: Rules) -> Iterator[str]:
        if not rules.finish.lowest_wins:
            yield "a drop costs points, so the lowest score must win"
        if isinstance(rules.empty_stock, PlayOnWhilePossible):
            yield "with an empty stock, a seat would have no move but to drop"
