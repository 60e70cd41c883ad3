"""What cards are worth. Points come as one tally a card, so that each can be traced."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol, TypeAlias

from rummy_game.cards import Card, Cards, face_value

Reason: TypeAlias = Literal["tabled", "collected", "held"]


class Tally(NamedTuple):
    seat: int
    points: int
    reason: Reason
    card: Card


class Scoring(Protocol):
    def for_tabling(self, seat: int, cards: Cards, meld: Cards) -> Iterator[Tally]:
        """What `seat` earns at once for playing `cards`, which now lie in `meld`."""

    def at_the_end(self, hands: tuple[Cards, ...], went_out: int | None) -> Iterator[Tally]:
        """What the cards still held are worth when a hand ends."""


class EarnAndCollect:
    """Tabled cards earn their value. Held cards go to whoever went out, or count against."""

    def for_tabling(self, seat: int, cards: Cards, meld: Cards) -> Iterator[Tally]:
        return (Tally(seat, face_value(card), "tabled", card) for card in cards)

    def at_the_end(self, hands: tuple[Cards, ...], went_out: int | None) -> Iterator[Tally]:
        for seat, card in _held(hands):
            if went_out is None:
                yield Tally(seat, -face_value(card), "held", card)
            else:
                yield Tally(went_out, face_value(card), "collected", card)


class Penalties:
    """Each player adds the value of the cards that they still hold."""

    def for_tabling(self, seat: int, cards: Cards, meld: Cards) -> Iterator[Tally]:
        return iter(())

    def at_the_end(self, hands: tuple[Cards, ...], went_out: int | None) -> Iterator[Tally]:
        return (Tally(seat, face_value(card), "held", card) for seat, card in _held(hands))


def _held(hands: tuple[Cards, ...]) -> Iterator[tuple[int, Card]]:
    return ((seat, card) for seat, cards in enumerate(hands) for card in cards)
