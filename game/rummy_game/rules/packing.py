"""Choosing groups of cards that do not overlap, so that as much of a hand as possible is used."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from rummy_game.cards import JOKER, Card, Cards, rank

# The search's limit. It counts positions and not time, so a slow machine finds the same answer. No
# hand of 20 cards has come near it.
_EFFORT: Final = 4000
_A_CARD: Final = 2**16
_BITS_A_KIND: Final = 6


class Group(NamedTuple):
    cards: Cards
    place: int = 0
    """Where the group goes, such as a meld on the table. Each place but 0 takes only one group."""


def pack(hand: Cards, groups: Sequence[Group], value: Callable[[Card], int]) -> list[int]:
    """The indexes of the groups that use the most cards, then the most points, in fewest groups.

    A choice that leaves at most one card is always found, if there is one. Otherwise a hand of
    about thirty cards may get less than the best.
    """
    if not groups:
        return []
    search = Search(hand, groups, value)
    chosen = search.best(search.start)[1]
    if search.is_over_its_limit():
        for spare in range(2 - search.stranded):
            if (whole := search.cover(search.start, spare)) is not None:
                return list(whole)
    return list(chosen)


class Search:
    """A search over positions, each of which is packed into one integer.

    A position holds a count for each kind of card and each free place. Each count has a guard bit
    above it, which a subtraction borrows if there are too few.
    """

    def __init__(self, hand: Cards, groups: Sequence[Group], value: Callable[[Card], int]) -> None:
        usable = {card for group in groups for card in group.cards}
        self.stranded = sum(card not in usable for card in hand)
        # By rank, so that the search is done with each part of the hand before it goes on.
        cards = sorted(usable, key=lambda card: (99 if card == JOKER else rank(card), card))
        kinds: list[Card | int] = [
            *cards,
            *dict.fromkeys(group.place for group in groups if group.place),
        ]
        one = {kind: 1 << _BITS_A_KIND * number for number, kind in enumerate(kinds)}
        self._guards = sum(one.values()) << _BITS_A_KIND - 1
        self._cards = (1 << _BITS_A_KIND * len(cards)) - 1
        held = Counter[Card | int](hand)
        self.start = sum(unit * held.get(kind, 1) for kind, unit in one.items())
        self._from: list[list[tuple[int, int, int]]] = [[] for _ in cards]
        for number, (used, place) in sorted(enumerate(groups), key=lambda x: -len(x[1].cards)):
            needs = sum(one[card] for card in used) + one.get(place, 0)
            worth = sum(_A_CARD + 32 * value(card) for card in used) - 1
            self._from[_first_kind(needs)].append((needs, worth, number))
        self._best: dict[int, tuple[int, tuple[int, ...]]] = {}
        self._hopeless: set[tuple[int, int]] = set()

    def is_spent(self, left: int) -> bool:
        return not left & self._cards

    def is_over_its_limit(self) -> bool:
        return len(self._best) > _EFFORT

    def best(self, left: int) -> tuple[int, tuple[int, ...]]:
        if self.is_spent(left):
            return 0, ()
        if left not in self._best:
            found: tuple[int, tuple[int, ...]] = (-1, ())
            for rest, worth, chosen in self.steps(left):
                more, others = self.best(rest)
                found = max(found, (worth + more, chosen + others), key=lambda each: each[0])
                if self.is_over_its_limit():
                    break
            self._best[left] = found
        return self._best[left]

    def cover(self, left: int, spare: int) -> tuple[int, ...] | None:
        """Groups that leave `spare` cards at most."""
        if self.is_spent(left):
            return ()
        if (left, spare) not in self._hopeless:
            for rest, _, chosen in self.steps(left):
                if (chosen or spare) and (
                    others := self.cover(rest, spare - (not chosen))
                ) is not None:
                    return chosen + others
            self._hopeless.add((left, spare))
        return None

    def steps(self, left: int) -> list[tuple[int, int, tuple[int, ...]]]:
        """Each way to deal with the first card: put it in a group, or keep it.

        A step is the position left, the gain, and the group chosen, if any.
        """
        kind, guards = _first_kind(left), self._guards
        fitting = (x for x in self._from[kind] if (left | guards) - x[0] & guards == guards)
        steps: list[tuple[int, int, tuple[int, ...]]]
        steps = [(left - needs, worth, (number,)) for needs, worth, number in fitting]
        return [*steps, (left - (1 << _BITS_A_KIND * kind), 0, ())]


def _first_kind(counts: int) -> int:
    return ((counts & -counts).bit_length() - 1) // _BITS_A_KIND
