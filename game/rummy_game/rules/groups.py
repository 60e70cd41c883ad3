"""The least count of a hand that is held in groups, with two packs and any number of wild cards.

Natural cards are the bits of `deadwood.BIT`, in two layers: those held `once` or more, and those
held `twice`. Wild cards are only counted, because any of them can stand in as well as another.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple

from msgspec import Struct

from rummy_game.cards import JOKER, LADDERS, PACK, Card, Cards, in_order, rank, suit, without
from rummy_game.rules.deadwood import BIT, CARD_OF, ONE_RANK, bits_of, cards_of, mask_of
from rummy_game.rules.wilds import Wilds, wild_among

SHORTEST: Final = 3
# A longer run can be split into two runs, or into one run and some spare wild cards.
_LONGEST: Final = 5
_NEVER: Final = 10**6


class Grouping(NamedTuple):
    naturals: int
    gaps: int
    """How many wild cards it needs."""
    is_run: bool


class Arranged(Struct, frozen=True):
    groups: tuple[Cards, ...]
    """The groups whose cards do not count against the hand. A pure run comes first."""
    left: Cards
    count: int
    has_two_runs: bool


def layers(cards: Cards, wilds: Wilds) -> tuple[int, int]:
    once = twice = 0
    for card in cards:
        if card not in wilds:
            twice |= once & BIT[card]
            once |= BIT[card]
    return once, twice


def pure_runs(cards: Cards) -> Iterator[Cards]:
    """The pure runs of three to five cards. A wild card that has a rank may play as itself."""
    for ladder in LADDERS.values():
        streak = 0
        for end, card in enumerate(ladder, 1):
            streak = streak + 1 if card in cards else 0
            for length in range(SHORTEST, min(streak, _LONGEST) + 1):
                yield ladder[end - length : end]


def around_the_first(once: int) -> tuple[int, int]:
    """The first of these cards, and those that could share a group with it."""
    first = once & -once
    return first, once & _NEAR[first]


class Arranger:
    """Arranges hands into groups. Reuse one for a turn, as similar hands share cached work."""

    def __init__(self, wilds: Wilds, value: Callable[[Card], int]) -> None:
        self._wilds, self._value = wilds, value
        self._known: dict[tuple[int, int, int, bool], tuple[int, Grouping | None]] = {}

    def least(self, cards: Cards) -> Arranged:
        best = Arranged((), in_order(cards), sum(map(self._value, cards)), False)
        for pure in pure_runs(cards):
            rest = in_order(without(cards, pure))
            wild = wild_among(rest, self._wilds)
            count = self._least(*layers(rest, self._wilds), len(wild), True)
            if (count, False) < (best.count, not best.has_two_runs):
                groups = tuple(self._chosen(rest, list(wild)))
                best = Arranged((pure, *groups), without(rest, sum(groups, ())), count, True)
            elif (count := sum(map(self._value, rest))) < best.count:
                best = Arranged((pure,), rest, count, False)
            if best.has_two_runs and not best.count:
                break
        return best

    def declarations(self, cards: Cards) -> Iterator[Card]:
        """Each card whose discard leaves a hand that may be declared."""
        whole = self.least(cards)
        for card in dict.fromkeys(cards) if whole.has_two_runs else ():
            if whole.count <= self._value(card):
                rest = self.least(without(cards, (card,)))
                if rest.has_two_runs and not rest.count:
                    yield card

    def _least(self, once: int, twice: int, wild: int, needs_a_run: bool) -> int:
        if not once:
            # With two jokers at most, one of three wild cards has a rank, and can play as itself.
            return _NEVER if needs_a_run and wild < SHORTEST else 0
        if known := self._known.get(key := (once, twice, wild, needs_a_run)):
            return known[0]
        least, chosen = _NEVER, None
        for group in groups_of(*around_the_first(once)):
            used, gaps, is_run = group
            if gaps > wild or not least:
                break
            rest = once & ~used | twice & used
            count = self._least(rest, twice & ~used, wild - gaps, needs_a_run and not is_run)
            if count < least:
                least, chosen = count, group
        first = once & -once
        if (count := self._value(CARD_OF[first])) < least:
            count += self._least(once & ~first | twice & first, twice & ~first, wild, needs_a_run)
            if count < least:
                least, chosen = count, None
        self._known[key] = least, chosen
        return least

    def _chosen(self, cards: Cards, wild: list[Card]) -> Iterator[Cards]:
        """The groups that `_least` chose. `wild` is in order, so jokers are used first."""
        (once, twice), needs_a_run = layers(cards, self._wilds), True
        while once:
            group = self._known[once, twice, len(wild), needs_a_run][1]
            used = group.naturals if group else once & -once
            once, twice = once & ~used | twice & used, twice & ~used
            if group:
                needs_a_run &= not group.is_run
                naturals = cards_of(used)
                places = _rungs(naturals) if group.is_run else (*naturals, *[JOKER] * group.gaps)
                yield tuple(card if card in naturals else wild.pop() for card in places)
        if needs_a_run:
            yield tuple(wild[:SHORTEST])


@lru_cache(maxsize=4096)
def groups_of(first: int, near: int) -> tuple[Grouping, ...]:
    """Each group of `first` and some of `near`, those with the fewest gaps first."""
    alike = near & _alike(first)
    found = [
        Grouping(first + sum(others), max(SHORTEST - 1 - size, 0), False)
        for size in range(1, 4)
        for others in combinations(bits_of(alike), size)
    ]
    for size in range(_LONGEST):
        for others in combinations(bits_of(near & ~alike), size):
            used = first + sum(others)
            if len(rungs := _rungs(cards_of(used))) <= _LONGEST:
                found.append(Grouping(used, len(rungs) - size - 1, True))
    return tuple(sorted(found, key=lambda group: (group.gaps, -group.naturals.bit_count())))


def _rungs(naturals: Cards) -> Cards:
    """The shortest run that holds these cards of one suit."""
    ladder, places = LADDERS[suit(naturals[0])], [rank(card) - 1 for card in naturals]
    as_high = [place or len(ladder) - 1 for place in places]
    places = min(places, as_high, key=lambda each: max(each) - min(each))
    start = min(*places, len(ladder) - SHORTEST)
    return ladder[start : max(*places, start + SHORTEST - 1) + 1]


def _alike(bit: int) -> int:
    return ONE_RANK << (bit.bit_length() - 1) % 16


def _near(card: Card) -> int:
    """The later cards that can share a group with it."""
    ladder = LADDERS[suit(card)]
    above, below_an_ace = ladder[rank(card) : -1][: _LONGEST - 1], ladder[-_LONGEST:-1]
    return (mask_of(above + below_an_ace * (card[0] == "A")) | _alike(BIT[card])) & ~BIT[card]


_NEAR: Final = {BIT[card]: _near(card) for card in PACK}
