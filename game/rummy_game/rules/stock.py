"""What happens when a turn is to start and the stock has run out."""

from dataclasses import dataclass
from typing import Literal, Protocol, TypeAlias

from rummy_game.views import View

Remedy: TypeAlias = Literal["play_on", "reshuffle", "end_hand"]


class EmptyStock(Protocol):
    def remedy(self, view: View) -> Remedy:
        """`view` is that of the seat whose turn is to start."""


class PlayOnWhilePossible:
    """The hand lasts for as long as each player can use the discard pile."""

    def remedy(self, view: View) -> Remedy:
        return "play_on" if view.legal() else "end_hand"


@dataclass(frozen=True)
class Reshuffle:
    times: int

    def remedy(self, view: View) -> Remedy:
        return "reshuffle" if view.table.reshuffles < self.times else "end_hand"
