"""Swiss pairing. For two sides it is exact, and has two steps.

The first step finds the fewest repeats, then the right bye, then the least sum of squared
differences in points. Where entries with different points must meet, it picks those that are
nearest in the ranking. The second step pairs each group that is left with equal points again, top
half against bottom half, with no more repeats.
"""

from collections.abc import Iterable, Sequence
from itertools import chain

from rummy_tournament.pairing import larger_tables
from rummy_tournament.pairing.field import Pairing
from rummy_tournament.pairing.matching import cheapest_matching
from rummy_tournament.pairing.ranking import Ranking
from rummy_tournament.state import Tournament


def pair(state: Tournament) -> Pairing:
    ranking, sides = Ranking.of(state), len(state.terms.game.sides)
    tables = in_twos(ranking) if sides == 2 else larger_tables.arrange(ranking, sides)
    named = [tuple(ranking.entries[position] for position in table) for table in tables]
    return Pairing(tuple(x for x in named if len(x) > 1), tuple(x[0] for x in named if len(x) == 1))


def in_twos(ranking: Ranking) -> list[list[int]]:
    """The positions at each table, from the top. The bye is a table of one."""
    count, mates = len(ranking.entries), _by_points(ranking)
    repeats = ranking.repeat_costs(unit=count**4)
    for group in ranking.groups:
        members = [x for x in group if group[0] <= mates[x] <= group[-1]]
        for member, mate in zip(members, _by_halves(members, repeats), strict=True):
            mates[member] = members[mate]
    return [[x, mate] if mate < count else [x] for x, mate in enumerate(mates) if x < mate]


def _by_points(ranking: Ranking) -> list[int]:
    """Each position's opponent. In an odd field, the bye is one more position at the end."""
    points, count = ranking.points, len(ranking.entries)
    # Each unit is more than the costs of all the lesser aims can add up to.
    points_unit = count**2
    bye_unit = points_unit * (count * (points[0] - points[-1]) ** 2 + 1)
    repeats = ranking.repeat_costs(unit=bye_unit * count)
    next_for_a_bye = sorted(range(count), key=lambda x: (ranking.byes[x], -x))
    bye_costs = {position: turn * bye_unit for turn, position in enumerate(next_for_a_bye)}

    def cost(one: int, other: int) -> int:
        if count in (one, other):
            return bye_costs[min(one, other)]
        gap = points[one] - points[other]
        return repeats[one].get(other, 0) + (gap and gap * gap * points_unit + abs(one - other))

    # Two entries need never meet from further apart than this. Each opponent that either has met
    # rules out an exchange with one of the entries between them, and the bye rules out one more.
    # Any other entry between them could exchange opponents with them at no greater cost.
    reach = 2 * max(map(len, ranking.meetings)) + 2

    def candidates(one: int) -> Iterable[int]:
        if one == count:
            return next_for_a_bye
        above = reversed(range(max(0, one - reach), one))
        return chain(above, range(one + 1, min(count, one + reach + 1)), [count] * (count % 2))

    return cheapest_matching(count + count % 2, candidates, cost)


def _by_halves(members: Sequence[int], repeats: Sequence[dict[int, int]]) -> list[int]:
    """Each member's opponent, as an index into `members`.

    Ideally the first of the top half meets the first of the bottom half, and so on. Failing that,
    the fewest pairs come from one half, and then the pairs are as near to the ideal as can be.
    """
    count, half = len(members), len(members) // 2

    def cost(one: int, other: int) -> int:
        within_a_half = count**3 if (one < half) == (other < half) else 0
        repeat = repeats[members[one]].get(members[other], 0)
        return repeat + within_a_half + (abs(one - other) - half) ** 2

    # If nobody has met over half of the other half, the halves can be paired with no repeat. Then
    # nobody is more than `reach` from the ideal, for the same reason as in `_by_points`.
    reach = 2 * max((len(repeats[member]) for member in members), default=0)

    def candidates(one: int) -> Iterable[int]:
        if half < reach:
            return (other for other in range(count) if other != one)
        ideal, first = (one + half, half) if one < half else (one - half, 0)
        return range(max(first, ideal - reach), min(first + half, ideal + reach + 1))

    return cheapest_matching(count, candidates, cost)
