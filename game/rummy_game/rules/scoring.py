"""What cards are worth. Points come as one tally a card, so that each can be traced."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from rummy_game.cards import JOKER, Card, Cards, face_value, without
from rummy_game.events import Shown
from rummy_game.melds import TableMeld
from rummy_game.rules.finish import Finish
from rummy_game.rules.wilds import Wilds
from rummy_game.table import Table

Reason: TypeAlias = Literal[
    "tabled",
    "collected",
    "held",
    "deadwood",
    "gin",
    "big_gin",
    "undercut",
    "rummy",
    "spade",
    "dropped",
    "most",
    "not_drawn",
    "least",
    "clean",
    "dirty",
    "red_three",
    "went_out",
    "concealed",
    "carried",
]


Show: TypeAlias = Literal["knock", "declaration"]


class Tally(NamedTuple):
    seat: int
    points: int
    reason: Reason
    card: Card | None
    """None for points that belong to no card, such as a bonus."""


@dataclass(frozen=True)
class Scoring(ABC):
    ace: int = 1
    joker: int = 15
    _: KW_ONLY
    wilds: Wilds = frozenset()
    """Other cards that count as a joker does."""

    lowest_wins: ClassVar[bool | None] = None
    """Whether its points count against a seat. None if a ruleset may read them either way."""
    shows_after: ClassVar[Show | None] = None
    """The move after which hands are laid open. None unless melds are kept in the hand."""
    records_bonuses: ClassVar[bool] = False
    """Whether `hand_ended` lists the points at the end that are not for cards held."""

    def objections(self, seats: int, finish: Finish, show: Show | None) -> Iterator[str]:
        name = type(self).__name__
        if self.lowest_wins not in (None, finish.lowest_wins):
            yield f"with {name} the {'lowest' if self.lowest_wins else 'highest'} score must win"
        if show and self.shows_after != show:
            yield f"{name} does not score a {show}"
        elif self.shows_after != show:
            yield f"{name} scores only a {self.shows_after}"

    def value(self, card: Card) -> int:
        if card == JOKER or card in self.wilds:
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

    def stake(self, table: Table) -> int | None:
        """What this hand is worth to its winner, where the cards do not decide that."""
        return None

    def best_held(self, cards: Cards) -> tuple[tuple[Cards, ...], int] | None:
        """A hand's best melds and the count of the rest, if melds are held and not tabled."""
        return None

    def counts_without(self, cards: Cards, thrown: Iterable[Card]) -> dict[Card, int]:
        """The count of `best_held` that each discard would leave."""
        left = {card: self.best_held(without(cards, (card,))) for card in thrown}
        return {card: best[1] for card, best in left.items() if best}

    def _held(self, hands: tuple[Cards, ...], sign: int) -> Iterator[Tally]:
        for seat, cards in enumerate(hands):
            yield from (Tally(seat, sign * self.value(card), "held", card) for card in cards)


@dataclass(frozen=True, kw_only=True)
class Penalties(Scoring):
    """Each player adds the value of the cards that they still hold."""

    rummy_bonus: bool = False
    """Whether held cards count double if the winner had tabled nothing before the last turn."""

    lowest_wins = True

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        yield from self._held(hands, +1)
        if self.rummy_bonus and went_out_at_once(table):
            yield from doubling(self._held(hands, +1), "rummy")


@dataclass(frozen=True, kw_only=True)
class TabledLessHeld(Scoring):
    """Cards earn for whoever plays them, and count against whoever holds them."""

    ace_below_a_two: int = 1

    lowest_wins = False

    def for_tabling(self, seat: int, cards: Cards, meld: TableMeld) -> Iterator[Tally]:
        for card in cards:
            is_below_a_two = meld.kind == "run" and card[0] == "A" and card == meld.stands_for[0]
            yield Tally(
                seat, self.ace_below_a_two if is_below_a_two else self.value(card), "tabled", card
            )

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        return self._held(hands, -1)


class EarnAndCollect(TabledLessHeld):
    """Like `TabledLessHeld`, but whoever goes out collects the held cards.

    Their holders then lose nothing for them.
    """

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        if (out := table.seat_out) is None:
            return super().at_the_end(table, hands)
        return (each._replace(seat=out, reason="collected") for each in self._held(hands, +1))


class PointAHand(Scoring):
    """The winner gets 1, and 1 more for each drawn hand since the last that was won."""

    lowest_wins = False

    def objections(self, seats: int, finish: Finish, show: Show | None) -> Iterator[str]:
        yield from super().objections(seats, finish, show)
        if seats != 2:
            yield "PointAHand is for two seats"

    def stake(self, table: Table) -> int:
        return 1 + table.hands_drawn

    def at_the_end(self, table: Table, hands: tuple[Cards, ...]) -> Iterator[Tally]:
        if (winner := table.arranged_out) is not None:
            yield Tally(winner, 1, "went_out", None)
            if table.hands_drawn:
                yield Tally(winner, table.hands_drawn, "carried", None)


def doubling(tallies: Iterable[Tally], reason: Reason) -> Iterator[Tally]:
    """One more tally for each seat, equal to its total, which doubles its points."""
    totals = Counter[int]()
    for tally in tallies:
        totals[tally.seat] += tally.points
    return (Tally(seat, points, reason, None) for seat, points in totals.items() if points)


def went_out_at_once(table: Table) -> bool:
    if (out := table.seat_out) is None:
        return False
    has_discarded = table.now.turn is None
    return table.seats[out].first_tabled_in_turn == table.turns_finished - has_discarded
