"""The mechanics of play, one class each. A ruleset switches one on by naming it.

A move sees a seat's view and nothing more, so neither `legal` nor a refusal can leak a card.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from rummy_game.cards import Cards
from rummy_game.commands import Command
from rummy_game.events import By, Event, Phase
from rummy_game.table import Table
from rummy_game.views import View

C = TypeVar("C", bound=Command)


class Move(ABC, Generic[C]):
    """Invariant: `make` accepts every command that `offer` lists."""

    command: type[C]
    phases: ClassVar[tuple[Phase, ...]]

    @abstractmethod
    def offer(self, view: View) -> Iterable[C]:
        """Every way for the seat to make this move now."""

    @abstractmethod
    def make(self, view: View, command: C, by: By) -> list[Event]:
        """What the command causes, or a `Refusal`. Turn and phase are already checked."""

    def with_hands_open(
        self, view: View, command: C, events: list[Event], hands: tuple[Cards, ...]
    ) -> list[Event]:
        """A move that was accepted, and ends the hand, may then look at all the cards."""
        return events

    def once_all_have_answered(self, table: Table) -> list[Event]:
        """What follows when a move has put a question to other seats, and none is left to act."""
        return []
