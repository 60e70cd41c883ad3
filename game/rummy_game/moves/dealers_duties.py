"""What the dealer does for a seat in mid-hand, unasked."""

from dataclasses import dataclass

from rummy_game.cards import Cards, in_order
from rummy_game.events import NOBODY, Event, FootTaken, RedThreeLaid
from rummy_game.rules import Duty
from rummy_game.rules.books import RED_THREES
from rummy_game.table import Table


class LayOutRedThrees(Duty):
    """Lays out each red three, and replaces it from the stock unless it came with the pile.

    If the stock has no card to replace it, the hand ends.
    """

    never_held = RED_THREES

    def due(self, table: Table, hands: tuple[Cards, ...]) -> Event | None:
        for seat in table.dealt_after(table.dealer or 0):
            for card in in_order(RED_THREES.intersection(hands[seat])):
                if card in table.seats[seat].picked_up:
                    return RedThreeLaid(seat, card, replaced=False, next=table.now)
                has_stock = table.stock_count > 0
                return RedThreeLaid(seat, card, has_stock, table.now if has_stock else NOBODY)
        return None


@dataclass(frozen=True)
class PickUpFoot(Duty):
    """A second hand, dealt face down, which is picked up as soon as the first is gone."""

    foot: int

    def due(self, table: Table, hands: tuple[Cards, ...]) -> Event | None:
        emptied = (n for n, seat in enumerate(table.seats) if seat.foot_count and not hands[n])
        return next(map(FootTaken, emptied), None)
