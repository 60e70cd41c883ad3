"""Wild cards. Which cards are wild is data: a ruleset gives `Melding` one of these sets."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Final, TypeAlias

from rummy_game.cards import JOKER, Card, Cards, in_order, of_rank

Wilds: TypeAlias = frozenset[Card]

NO_WILDS: Final[Wilds] = frozenset()
JOKERS: Final[Wilds] = frozenset({JOKER})
DEUCES: Final[Wilds] = frozenset(of_rank("2"))


def most_wild(length: int) -> int:
    """The most wild cards that a new meld may hold: fewer than half of its cards."""
    return (length - 1) // 2


def wild_among(cards: Iterable[Card], wilds: Wilds) -> Cards:
    return in_order(card for card in cards if card in wilds) if wilds else ()


def picks(cards: Cards, count: int) -> Iterator[Cards]:
    """Each distinct choice of `count` from `cards`, which must be in order."""
    return iter(dict.fromkeys(combinations(cards, count)))
