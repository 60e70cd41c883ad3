"""Which cards go together, under one game's rules."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import Final, Literal, TypeAlias

from rummy_game.cards import Card, Cards, of_rank, without
from rummy_game.rules.melding import Melding
from rummy_game.rules.wilds import Wilds
from rummy_proof.fairness.chance import Count, odds_in_a_deal

Shape: TypeAlias = Literal["pairs", "near_runs", "threes", "wilds"]

_SIZES: Final = {"pairs": 2, "near_runs": 2, "threes": 3, "wilds": 1}


class Shapes:
    """Counts shapes in a hand. Wild cards form only the `wilds` shape. Every group is sorted."""

    def __init__(self, melding: Melding, pack: Cards) -> None:
        self._pack, self._wilds = pack, melding.wilds
        in_a_row = {
            tuple(sorted(ladder[start : start + 3]))
            for ladder in (() if melding.builds_books else melding.runs.ladders.values())
            for start in range(len(ladder) - 2)
        }
        natural: dict[Shape, set[Cards]] = {
            "pairs": set(_alike(melding, 2)),
            "near_runs": {two for three in in_a_row for two in combinations(three, 2)},
            "threes": in_a_row.union(_alike(melding, 3)),
        }
        self._groups = {
            shape: set(filter(melding.wilds.isdisjoint, groups))
            for shape, groups in natural.items()
        }
        self._groups["wilds"] = {(card,) for card in melding.wilds}
        self._thirds: dict[Cards, set[Card]] = defaultdict(set)
        for three in self._groups["threes"]:
            for place, card in enumerate(three):
                self._thirds[three[:place] + three[place + 1 :]].add(card)
        self._odds: dict[tuple[Shape, int], tuple[float, float]] = {}

    def in_a_deal(self, hand: Cards) -> dict[Shape, Count]:
        counts, cards = {}, sorted(hand)
        for shape, groups in self._groups.items():
            seen = sum(group in groups for group in combinations(cards, _SIZES[shape]))
            counts[shape] = Count(seen, *self._odds_of(shape, len(hand)))
        return counts

    def wilds_beside_a_cut(self, hand: Cards, cut: Card, wilds: Wilds) -> Count:
        """Count a hand's wild cards when a cut picks them. Every other card is equally likely."""
        pack = without(self._pack, (cut,))
        places = [(place,) for place, card in enumerate(pack) if card in wilds]
        return Count(
            sum(card in wilds for card in hand), *odds_in_a_deal(places, len(pack), len(hand))
        )

    def fitting(self, hand: Cards) -> set[Card]:
        """Wild cards, and those that make three of a kind or in a row with two of `hand`."""
        twos = combinations(sorted(hand), 2)
        return set(self._wilds).union(*filter(None, map(self._thirds.get, twos)))

    def _odds_of(self, shape: Shape, dealt: int) -> tuple[float, float]:
        if (shape, dealt) not in self._odds:
            places = defaultdict(list)
            for place, card in enumerate(self._pack):
                places[card].append(place)
            groups = {
                tuple(sorted(copies))
                for group in self._groups[shape]
                for copies in product(*(places[card] for card in group))
                if len(set(copies)) == len(group)
            }
            self._odds[shape, dealt] = odds_in_a_deal(list(groups), len(self._pack), dealt)
        return self._odds[shape, dealt]


@lru_cache(maxsize=64)
def shapes_of(melding: Melding, pack: Cards) -> Shapes:
    return Shapes(melding, pack)


def _alike(melding: Melding, size: int) -> Iterator[Cards]:
    choose = combinations_with_replacement if melding.suits_repeat else combinations
    return (group for rank in melding.ranks for group in choose(sorted(of_rank(rank)), size))
