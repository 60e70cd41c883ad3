"""What happens when a turn is to start and the stock has run out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rummy_game.table import Table

Remedy: TypeAlias = Literal["play_on", "reshuffle", "end_hand"]


@dataclass(frozen=True)
class EmptyStock:
    """The discards become a new stock up to `reshuffles` times. After that, the hand ends."""

    reshuffles: int = 0
    never_drawn: int = 0
    """The stock counts as empty with this many cards left."""

    def objections(self) -> Iterator[str]:
        if self.reshuffles and self.never_drawn:
            yield "a reshuffle needs the stock drawn to its last card"

    def remedy(self, table: Table, *, has_a_move: bool) -> Remedy:
        """`has_a_move` says whether the seat whose turn is starting has a legal move."""
        return "reshuffle" if table.reshuffles < self.reshuffles else "end_hand"


class PlayOnWhilePossible(EmptyStock):
    """The hand lasts for as long as each player has a move without the stock."""

    def objections(self) -> Iterator[str]:
        if self.reshuffles or self.never_drawn:
            yield "play goes on only once the stock is drawn to its last card, with no reshuffle"

    def remedy(self, table: Table, *, has_a_move: bool) -> Remedy:
        return "play_on" if has_a_move else "end_hand"
