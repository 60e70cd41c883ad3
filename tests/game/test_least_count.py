"""The solver for hands held in groups, against a brute force written from the rules alone."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from rummy_game.cards import packs
from rummy_game.rules.groups import Arranger

ORDER = "A23456789TJQKA"
WINDOWS = {
    size: [
        {rank + suit for rank in ORDER[start : start + size]}
        for suit in "CDHS"
        for start in range(15 - size)
    ]
    for size in range(3, 14)
}


def is_wild(card, rank):
    return card == "JK" or card[0] == rank


def value(card, rank):
    return 0 if is_wild(card, rank) else 10 if card[0] in "ATJQK" else int(card[0])


def kind_of(group, rank):
    """2 for a pure run, 1 for another, 0 for a set, None for no group."""
    naturals = [card for card in group if not is_wild(card, rank)]
    if len(set(naturals)) < len(naturals):
        return None
    if len({card[1] for card in naturals}) <= 1:
        fitting = [
            x for x in WINDOWS.get(len(group), ()) if x.issuperset(naturals) and x & {*group}
        ]
        if fitting:
            return 2 if set(group) in fitting else 1
    is_a_set = 3 <= len(group) <= 4 and len({card[0] for card in naturals}) == 1
    return 0 if is_a_set else None


def brute_force(hand, rank):
    groups = [
        (sum(1 << place for place in places), kind, sum(value(hand[x], rank) for x in places))
        for size in range(3, len(hand) + 1)
        for places in combinations(range(len(hand)), size)
        if (kind := kind_of([hand[place] for place in places], rank)) is not None
    ]
    by_first = {1 << n: [x for x in groups if x[0] & -x[0] == 1 << n] for n in range(len(hand))}

    @cache
    def spared(left, runs, pure):
        if not left:
            return 0 if runs == 2 and pure else -1000
        first = left & -left
        ways = [
            points + spared(left ^ used, min(runs + (kind > 0), 2), pure or kind == 2)
            for used, kind, points in by_first[first]
            if used & left == used
        ]
        return max([spared(left ^ first, runs, pure), *ways])

    total, with_two = sum(value(card, rank) for card in hand), spared(2 ** len(hand) - 1, 0, False)
    alone = [points for _, kind, points in groups if kind == 2]
    return total - max(0, with_two, *alone), with_two == total


def crowded(seed):
    """From a few suits and neighbouring ranks, with up to six wild cards."""
    rng = Random(seed)
    rank, start, suits = rng.choice(ORDER), rng.randrange(13), rng.sample("CDHS", rng.randint(1, 4))
    ranks = (ORDER[:13] * 2)[start : start + {1: 13, 2: 8, 3: 6, 4: 5}[len(suits)]]
    pack, wild = packs(2, jokers=2), rng.choice([0, 1, 1, 2, 2, 3, 4, 6])
    wilds = [card for card in pack if is_wild(card, rank)]
    pool = [x for x in pack if x not in wilds and x[0] in ranks and x[1] in suits]
    size, pool = 13 if wild < 4 else 10, pool if seed % 2 else [*dict.fromkeys(pool), *pool[:2]]
    return (*rng.sample(pool, size - wild), *rng.sample(wilds, wild)), rank


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 700), marks=pytest.mark.slow)])
def test_the_least_count_is_that_of_brute_force_and_its_groups_are_real(seeds):
    declarations = 0
    for hand, rank in map(crowded, seeds):
        wilds = frozenset(card for card in packs(1, jokers=1) if is_wild(card, rank))
        arranger = Arranger(wilds, lambda card, rank=rank: value(card, rank))
        best, (count, is_complete) = arranger.least(hand), brute_force(hand, rank)
        assert (best.count, best.has_two_runs and not best.count) == (count, is_complete), hand
        kinds = [kind_of(group, rank) for group in best.groups]
        assert None not in kinds and kinds[:1] in ([], [2]), hand
        assert sum(map(bool, kinds)) >= 2 if best.has_two_runs else len(kinds) <= 1, hand
        assert Counter(sum(best.groups, best.left)) == Counter(hand)
        assert sum(value(card, rank) for card in best.left) == count
        spare = next(x for x in ("KS", "5D", "9C", "2H", "JH", "8S", "3C") if x not in hand)
        assert (spare in arranger.declarations((*hand, spare))) == is_complete, hand
        declarations += is_complete
    assert len(seeds) / 10 < declarations < len(seeds) * 0.7
