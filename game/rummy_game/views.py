"""What one seat can see. Moves are judged, and bots choose, from this alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from rummy_game.cards import Cards
from rummy_game.refusals import Refusal
from rummy_game.table import Seat, Table

if TYPE_CHECKING:
    from rummy_game.commands import Command
    from rummy_game.rules import Rules


class View(Struct, frozen=True):
    rules: Rules
    table: Table
    seat: int
    cards: Cards

    @property
    def own(self) -> Seat:
        return self.table.seats[self.seat]

    def legal(self) -> list[Command]:
        """Every command that the seat may send now, `resign` aside."""
        now = self.table.now
        if self.seat not in now.to_act:
            return []
        return [
            command
            for move in self.rules.moves
            if now.phase in move.phases
            for command in move.offer(self)
        ]

    def check_holds(self, cards: Cards) -> None:
        for card in cards:
            if card not in self.cards:
                raise Refusal("card_not_held", f"You do not hold {card}.")
            if cards.count(card) > self.cards.count(card):
                raise Refusal("card_not_held", f"You named {card} more often than you hold it.")
