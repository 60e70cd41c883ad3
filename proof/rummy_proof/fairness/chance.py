"""What chance gives, and how far from it is far."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb, perm
from statistics import NormalDist
from typing import Final, NamedTuple

ERRORS_IN_95: Final = NormalDist().inv_cdf(0.975)
FALSE_ALARMS: Final = 0.01
"""The share of reports on honest play that may call something unusual."""


class Count(NamedTuple):
    """How often something happened, beside its mean and variance under a fair shuffle."""

    seen: int = 0
    expected: float = 0
    variance: float = 0


def total(counts: Iterable[Count]) -> Count:
    """Each count's odds are given all that came before it, so variances add up too."""
    return Count(*map(sum, zip(*counts, strict=True)))


def errors_to_be_unusual(tails: int) -> float:
    """In standard errors. The tails that one report tests share its false alarms (Bonferroni)."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / max(tails, 1))


def odds_in_a_deal(groups: Sequence[tuple[int, ...]], pack: int, dealt: int) -> tuple[float, float]:
    """The exact mean and variance of how many `groups` lie wholly within a hand.

    A group is some places in the pack, in order. All groups are of one size.
    """
    if not groups:
        return 0, 0
    size = len(groups[0])

    def all_dealt(cards: int) -> Fraction:
        return Fraction(perm(dealt, cards), perm(pack, cards))

    # Two groups are both dealt with a chance that depends only on how many cards they share.
    # Inclusion and exclusion over the shared cards spares a look at every two groups.
    mean_square = Fraction()
    for shared in range(size + 1):
        holders = Counter(part for group in groups for part in combinations(group, shared))
        weight = sum(
            (-1) ** (shared - n) * comb(shared, n) * all_dealt(2 * size - n)
            for n in range(shared + 1)
        )
        mean_square += weight * sum(count * count for count in holders.values())
    mean = len(groups) * all_dealt(size)
    return float(mean), float(mean_square - mean * mean)
