"""What cards are worth. Points come as one tally a card, so that each can be traced."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from rummy_game.cards import JOKER, Card, Cards, face_value
from rummy_game.events import Shown
from rummy_game.melds import TableMeld
from rummy_game.rules.finish import Finish
from rummy_game.table import Table

Reason: TypeAlias = Literal["tabled", "collected", "held", "deadwood", "gin", "undercut"]


class Tally(NamedTuple):
    seat: int
    points: int
    reason: Reason
    card: Card | None
    """A bonus belongs to no card."""


@dataclass(frozen=True)
class Scoring(ABC):
    ace: int = 1
    joker: int = 15

    lowest_wins: ClassVar[bool | None] = None
    """Whether its points count against a seat. None if a ruleset may read them either way."""
    scores_a_knock: ClassVar[bool] = False

    def objections(self, seats: int, finish: Finish, *, knocks: bool) -> Iterator[str]:
        name = type(self).__name__
        if self.lowest_wins not in (None, finish.lowest_wins):
            yield f"with {name} the {'lowest' if self.lowest_wins else 'highest'} score must win"
        if self.scores_a_knock != knocks:
            yield f"{name} does not score a knock" if knocks else f"{name} scores only a knock"

    def value(self, card: Card) -> int:
        if card == JOKER:
            return self.joker
        return self.ace if card[0] == "A" else face_value(card)

    def for_tabling(self, seat: int, cards: Cards, meld: TableMeld) -> Iterator[Tally]:
        """What `seat` earns at once for playing `cards`, which now lie in `meld`."""
        return iter(())

    @abstractmethod
    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        """What the cards still held are worth when a hand ends."""

    def showdown(self, table: Table, hands: tuple[Cards, ...]) -> tuple[Shown, ...]:
        """How each hand was laid open, where the score depends on it."""
        return ()

    def _held(self, hands: tuple[Cards, ...], sign: int) -> Iterator[Tally]:
        for seat, cards in enumerate(hands):
            yield from (Tally(seat, sign * self.value(card), "held", card) for card in cards)


class Penalties(Scoring):
    """Each player adds the value of the cards that they still hold."""

    lowest_wins = True

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        return self._held(hands, +1)


class TabledLessHeld(Scoring):
    """Cards earn for whoever plays them, and count against whoever holds them."""

    lowest_wins = False

    def for_tabling(self, seat: int, cards: Cards, meld: TableMeld) -> Iterator[Tally]:
        for card in cards:
            is_below_a_two = meld.kind == "run" and card[0] == "A" and card == meld.stands_for[0]
            yield Tally(
                seat, face_value(card) if is_below_a_two else self.value(card), "tabled", card
            )

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        return self._held(hands, -1)


class EarnAndCollect(TabledLessHeld):
    """The same, except that whoever goes out collects the held cards, and nobody loses them."""

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        if (out := table.seat_out) is None:
            return super().at_the_end(table, hands)
        return (each._replace(seat=out, reason="collected") for each in self._held(hands, +1))
