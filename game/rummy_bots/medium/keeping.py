"""Which card is least worth keeping."""

from collections.abc import Iterable
from functools import cache
from typing import Final

from rummy_game.cards import JOKER, Card, Cards, suit
from rummy_game.rules import View

# What a companion adds to a card's worth, in points of face value. A neighbour outweighs
# a pair, since a run can go on growing at both ends.
_NEIGHBOUR: Final = 13
_PAIR: Final = 12
_ONE_APART: Final = 7
_FEEDS: Final = 6


def least_wanted(view: View, choices: Iterable[Card], companions: Cards) -> Card:
    seats, wilds, ranks = view.table.seats, view.rules.melding.wilds, view.rules.melding.ranks
    taken = [card for seat in seats if seat is not view.own for card in seat.picked_up]

    def worth(card: Card) -> int:
        kept = sum(_kinship(card, other, ranks) for other in companions)
        feeds = any(_kinship(card, other, ranks) >= _PAIR for other in taken)
        return kept + _FEEDS * feeds - view.rules.scoring.value(card) + 100 * (card in wilds)

    return min(choices, key=worth)


@cache
def _kinship(card: Card, other: Card, ranks: str) -> int:
    if JOKER in (card, other):
        return 0
    apart = abs(ranks.index(card[0]) - ranks.index(other[0]))
    if suit(card) != suit(other):
        return 0 if apart else _PAIR
    return {1: _NEIGHBOUR, 2: _ONE_APART}.get(apart, 0)
