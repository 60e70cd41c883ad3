"""Buying a declined discard out of turn. Everyone answers first, so speed never decides."""

from collections.abc import Iterator
from typing import Final

from rummy_game.commands import Buy, DrawStock, Pass
from rummy_game.events import (
    BuyAsked,
    By,
    DiscardDeclined,
    DiscardTaken,
    Event,
    Next,
    Passed,
    StockDrawn,
    turn_of,
)
from rummy_game.moves import Move
from rummy_game.moves.drawing import DrawFromStock
from rummy_game.refusals import Refusal
from rummy_game.table import Table
from rummy_game.views import View

BUYS_A_HAND: Final = 3


class DrawAfterBuying(DrawFromStock):
    """Drawing declines the top discard, so the draw waits until the others have had their say."""

    def make(self, view: View, command: DrawStock, by: By) -> list[Event]:
        table = view.table
        buyers = tuple(
            seat
            for seat in table.clockwise_after(view.seat)
            if seat != table.thrower and table.seats[seat].buys < BUYS_A_HAND
        )
        # One stock card goes with the buy, and one is the draw.
        if not buyers or table.stock_count < 2:
            return super().make(view, command, by)
        return [DiscardDeclined(view.seat, by, Next(view.seat, "buy", buyers))]

    def once_all_have_answered(self, table: Table) -> list[Event]:
        declined, *asked = table.bids
        waiting, bought = table.now, list[Event]()
        if asked:
            seat, by = min(asked, key=lambda bid: (bid.seat - declined.seat) % len(table.seats))
            top = table.discard_pile[-1:]
            bought = [DiscardTaken(seat, by, top, waiting), StockDrawn(seat, by, waiting)]
        return [*bought, StockDrawn(*declined, turn_of(declined.seat, "play"))]


class AskToBuy(Move[Buy]):
    command = Buy
    phases = ("buy",)

    def offer(self, view: View) -> Iterator[Buy]:
        yield Buy()

    def make(self, view: View, command: Buy, by: By) -> list[Event]:
        if by == "clock":
            raise Refusal("forbidden", "Silence passes: the clock never buys.")
        return [BuyAsked(view.seat, by, _having_answered(view))]


class PassOnBuy(Move[Pass]):
    command = Pass
    phases = ("buy",)

    def offer(self, view: View) -> Iterator[Pass]:
        yield Pass()

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        return [Passed(view.seat, by, _having_answered(view))]


def _having_answered(view: View) -> Next:
    now = view.table.now
    return Next(now.turn, now.phase, tuple(seat for seat in now.to_act if seat != view.seat))
