"""Sets: cards of one rank. Natural cards lie first, in suit order, and wild ones after them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from rummy_game.cards import JOKER, SUITS, Card, Cards, in_order, of_rank, without
from rummy_game.melds import TableMeld
from rummy_game.rules.wilds import Wilds, most_wild, picks, wild_among

SHORTEST_SET: Final = 3


@dataclass(frozen=True)
class Sets:
    wilds: Wilds
    suits_repeat: bool

    def read(self, cards: Cards, number: int) -> TableMeld | None:
        for rank in dict.fromkeys(card[0] for card in cards if card != JOKER):
            meld = self._of_rank(rank, cards, number)
            if meld and len(meld.stand_ins) <= most_wild(len(cards)):
                return meld
        return None

    def extended(self, meld: TableMeld, cards: Cards) -> TableMeld | None:
        return self._of_rank(meld.stands_for[0][0], meld.cards + cards, meld.id)

    def within(self, held: Cards, rank: str) -> Iterator[Cards]:
        """Every new set of a rank. `held` is in order."""
        alike, wild = self._naturals(rank, held), wild_among(held, self.wilds)
        if len(alike) < SHORTEST_SET - bool(wild):
            return
        for size in range(SHORTEST_SET, self._room(len(alike) + len(wild)) + 1):
            for count in range(min(most_wild(size), len(wild)) + 1):
                for naturals in picks(alike, size - count):
                    spare = without(wild, wild_among(naturals, self.wilds))
                    for stand_ins in picks(spare, count):
                        # A wild card of the set's own rank plays as itself wherever it can.
                        if self._naturals(rank, in_order(naturals + stand_ins)) == naturals:
                            yield naturals + stand_ins

    def openings(self, meld: TableMeld) -> set[Card]:
        if self._room(len(meld.cards) + 1) == len(meld.cards):
            return set()
        alike = set(of_rank(meld.stands_for[0][0]))
        return (alike if self.suits_repeat else alike.difference(meld.cards)) | self.wilds

    def lay_offs(self, meld: TableMeld, held: Cards) -> Iterator[Cards]:
        if not (openings := self.openings(meld)):
            return
        fitting = in_order(card for card in held if card in openings)
        room = self._room(len(meld.cards) + len(fitting)) - len(meld.cards)
        for size in range(1, room + 1):
            yield from (group for group in picks(fitting, size) if self.extended(meld, group))

    def _of_rank(self, rank: str, cards: Cards, number: int) -> TableMeld | None:
        naturals = self._naturals(rank, in_order(cards))
        stand_ins = in_order(without(cards, naturals))
        if self._room(len(cards)) < len(cards) or not self.wilds.issuperset(stand_ins):
            return None
        return TableMeld(number, "set", naturals + stand_ins, naturals + (rank,) * len(stand_ins))

    def _naturals(self, rank: str, cards: Cards) -> Cards:
        alike = [card for card in cards if card[0] == rank and card != JOKER]
        return tuple(alike if self.suits_repeat else dict.fromkeys(alike))

    def _room(self, wanted: int) -> int:
        return wanted if self.suits_repeat else min(wanted, len(SUITS))
