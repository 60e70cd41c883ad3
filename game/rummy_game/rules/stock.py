"""What happens when a turn is to start and the stock has run out."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rummy_game.views import View

Remedy: TypeAlias = Literal["play_on", "reshuffle", "end_hand"]


@dataclass(frozen=True)
class EmptyStock:
    """The hand ends, after the discards have been shuffled into a new stock so many times."""

    reshuffles: int = 0
    never_drawn: int = 0
    """The stock counts as empty with this many cards left."""

    def remedy(self, view: View) -> Remedy:
        """`view` is that of the seat whose turn is to start."""
        return "reshuffle" if view.table.reshuffles < self.reshuffles else "end_hand"


class PlayOnWhilePossible(EmptyStock):
    """The hand lasts for as long as each player has a move without the stock."""

    def remedy(self, view: View) -> Remedy:
        return "play_on" if view.legal() else "end_hand"
