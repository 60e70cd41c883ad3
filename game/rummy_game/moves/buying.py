"""Buying a declined discard out of turn. Everyone answers first, so speed never decides."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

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
from rummy_game.moves.drawing import DrawFromStock
from rummy_game.moves.passing import Passing
from rummy_game.rules import Move, TimeLimit, View
from rummy_game.table import Table
from rummy_refusals import Refusal


def draw_after_buying(*, seconds: int, buys_a_hand: int | None) -> tuple[Move[Any], ...]:
    """The moves that replace `DrawFromStock`. A `buys_a_hand` of None means no limit."""
    return _Decline(seconds, buys_a_hand), _PassOnBuy(), _AskToBuy()


@dataclass(frozen=True)
class _Decline(DrawFromStock):
    """Drawing declines the top discard, so the draw waits until the others have had their say."""

    begins_with = (DiscardDeclined, StockDrawn)

    seconds: int
    buys_a_hand: int | None

    def make(self, view: View, command: DrawStock, by: By) -> list[Event]:
        table = view.table
        buyers = tuple(
            seat
            for seat in table.clockwise_after(view.seat)
            if seat != table.thrower and table.seats[seat].buys != self.buys_a_hand
        )
        # A buy needs two stock cards: one for the buyer, and one for the player in turn.
        if not buyers or table.stock_count - view.rules.empty_stock.never_drawn < 2:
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

    def time_limit(self, table: Table) -> TimeLimit | None:
        """After a buy, the turn's clock starts afresh, unless it had already run out."""
        if not table.bids:
            return None
        if table.now.phase == "buy":
            return TimeLimit(self.seconds, "phase")
        return TimeLimit(0 if table.bids[0].by == "clock" else table.setup.turn_seconds, "phase")


class _AskToBuy(Move[Buy]):
    command = Buy
    begins_with = (BuyAsked,)
    phases = ("buy",)

    def offer(self, view: View) -> Iterator[Buy]:
        yield Buy(view.table.offer)

    def make(self, view: View, command: Buy, by: By) -> list[Event]:
        if by == "clock":
            raise Refusal("forbidden", "Silence passes: the clock never buys.")
        return [BuyAsked(view.seat, by, _having_answered(view))]


class _PassOnBuy(Passing):
    phases = ("buy",)

    def make(self, view: View, command: Pass, by: By) -> list[Event]:
        return [Passed(view.seat, by, _having_answered(view))]

    def for_silence(self, table: Table) -> Pass | None:
        return Pass(table.offer) if table.now.phase in self.phases else None


def _having_answered(view: View) -> Next:
    now = view.table.now
    return Next(now.turn, now.phase, tuple(seat for seat in now.to_act if seat != view.seat))
