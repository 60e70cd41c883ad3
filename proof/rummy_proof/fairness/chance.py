"""What a fair shuffle gives, and how far from that counts as unusual."""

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
    """Add counts up. Each one's odds are conditional on all before it, so the variances add too."""
    return Count(*map(sum, zip(*counts, strict=True)))


def errors_to_be_unusual(tails: int) -> float:
    """How many standard errors count as unusual.

    `FALSE_ALARMS` is split among the tails that one report tests (the Bonferroni correction).
    """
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

    # The chance that two groups are both dealt depends only on how many cards they share.
    # Inclusion-exclusion over the shared cards avoids looking at every pair of groups.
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
