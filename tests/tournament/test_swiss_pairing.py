"""Swiss pairing, against searches that try every pairing."""

from collections import Counter
from functools import cache
from itertools import combinations
from random import Random

import pytest

from rummy_tournament.pairing import larger_tables, swiss
from rummy_tournament.pairing.matching import cheapest_matching
from rummy_tournament.pairing.ranking import Ranking
from tests.support.tournaments import VOID, Run, swiss_rounds


def for_seeds(quick, slow):
    """Run a test for many seeds, but not as one pytest case each, which would cost far more."""

    def decorate(check):
        @pytest.mark.parametrize(
            "seeds", [range(quick), pytest.param(range(quick, slow), marks=pytest.mark.slow)]
        )
        def test(seeds):
            for seed in seeds:
                print("seed", seed)
                check(Random(seed))

        return test

    return decorate


def least(members, cost):
    """The least total of all pairings. Costs are tuples, and are added place by place."""

    @cache
    def best(left):
        first, *rest = left
        totals = []
        for other in rest:
            others = tuple(x for x in rest if x != other)
            totals.append(
                total([cost(first, other), best(others)]) if others else cost(first, other)
            )
        return min(totals)

    return best(tuple(members))


def total(costs):
    return tuple(map(sum, zip(*costs, strict=True)))


def drawn_ranking(rng, count, rounds, spread):
    """Neighbours in the ranking are the likeliest to have met, as in a real tournament."""
    meetings = [Counter() for _ in range(count)]
    for _ in range(rounds):
        order = sorted(range(count), key=lambda x: x + rng.random() * rng.choice([2, 4, count]))
        for one, other in zip(order[::2], order[1::2], strict=False):
            meetings[one][other] += 1
            meetings[other][one] += 1
    points = sorted((rng.randint(0, spread) for _ in range(count)), reverse=True)
    return Ranking(range(count), points, [rng.randrange(3) for _ in range(count)], meetings)


def aims(ranking):
    """What a table costs, in the order of the rules. The position after the last is the bye."""
    count = len(ranking.entries)

    def cost(one, other):
        if other == count:
            return (0, 0, ranking.byes[one], count - one, 0, 0)
        times, gap = ranking.meetings[one][other], ranking.points[one] - ranking.points[other]
        return (int(times > 0), times, 0, 0, gap**2, other - one if gap else 0)

    return cost


def pairs_of(ranking):
    count = len(ranking.entries)
    pairs = [(*table, count)[:2] for table in swiss.in_twos(ranking)]
    assert sorted(x for pair in pairs for x in pair) == list(range(count + count % 2))
    return pairs


@for_seeds(60, 1500)
def test_the_matching_costs_the_least(rng):
    count, most = rng.randrange(2, 14, 2), rng.choice([2, 5, 30, 10**20])
    # Near neighbours on a plane make many odd cycles, and so blossoms inside blossoms.
    at = [(rng.randrange(most), rng.randrange(most)) for _ in range(count)]
    is_random = rng.random() < 0.5
    costs = {
        (x, y): rng.randrange(most)
        if is_random
        else sum(abs(a - b) for a, b in zip(at[x], at[y], strict=True))
        for x, y in combinations(range(count), 2)
    }
    mates = cheapest_matching(
        count,
        lambda one: (x for x in range(count) if x != one),
        lambda one, other: costs[min(one, other), max(one, other)],
    )
    assert [mates[mate] for mate in mates] == list(range(count))
    found = sum(costs[x, mate] for x, mate in enumerate(mates) if x < mate)
    assert (found,) == least(range(count), lambda *pair: (costs[pair],))


@for_seeds(60, 1200)
def test_no_pairing_of_a_small_field_is_better(rng):
    count = rng.randint(2, 12)
    ranking = drawn_ranking(rng, count, rng.randrange(2 * count), rng.choice([0, 1, 3, 12]))
    pairs, cost = pairs_of(ranking), aims(ranking)
    assert total(cost(*x) for x in pairs) == least(range(count + count % 2), cost)
    for group in ranking.groups:
        if inside := [pair for pair in pairs if set(pair) <= set(group)]:
            check_halves(ranking, inside)


def check_halves(ranking, pairs):
    members = sorted(x for pair in pairs for x in pair)

    def cost(one, other):
        times, half = ranking.meetings[one][other], len(pairs)
        first, second = members.index(one), members.index(other)
        in_one_half = (first < half) == (second < half)
        return (int(times > 0), times, int(in_one_half), (second - first - half) ** 2)

    assert total(cost(*pair) for pair in pairs) == least(members, cost)


@for_seeds(5, 150)
def test_looking_only_at_near_opponents_loses_nothing(rng):
    count = rng.randint(20, 65)
    ranking = drawn_ranking(rng, count, rng.randint(1, 8), rng.choice([2, 8, 40]))
    cost, size = aims(ranking), count + count % 2

    def number(*pair):
        return sum(x * 10 ** (9 * n) for n, x in enumerate(reversed(cost(*sorted(pair)))))

    mates = cheapest_matching(size, lambda one: set(range(size)) - {one}, number)
    assert 2 * sum(number(*x) for x in pairs_of(ranking)) == sum(map(number, range(size), mates))


@for_seeds(5, 100)
def test_looking_only_near_the_ideal_opponent_loses_nothing(rng):
    half, most = rng.randint(8, 24), rng.randint(1, 4)
    meetings = [Counter() for _ in range(2 * half)]
    for one in range(half):
        for other in range(half + one - 2, half + one + 3):
            is_free = (
                half <= other < 2 * half and max(len(meetings[x]) for x in (one, other)) < most
            )
            if is_free and rng.random() < 0.8:
                meetings[one][other] = meetings[other][one] = 1

    def cost(one, other):
        is_allowed = other not in meetings[one] and (one < half) != (other < half)
        return (abs(one - other) - half) ** 2 if is_allowed else 10**9

    members = range(2 * half)
    pairs = pairs_of(Ranking(members, [0] * len(members), [0] * len(members), meetings))
    mates = cheapest_matching(len(members), lambda one: set(members) - {one}, cost)
    assert 2 * sum(cost(*pair) for pair in pairs) == sum(map(cost, members, mates))


def test_the_top_half_meets_the_bottom_half():
    run = Run("swiss", 9).start()
    assert (run.tables, run.byes) == ([(0, 4), (1, 5), (2, 6), (3, 7)], (8,))
    run.play_round().start()
    assert (run.tables, run.byes) == ([(0, 2), (1, 3), (8, 4), (5, 6)], (7,))


def test_an_unplayed_win_and_a_missed_round_count_as_byes():
    run = Run("swiss", 4, rounds=5).start()
    run.play(run.game(0), 1, 0)
    run.cancel(run.game(1), 0)
    run.enter()
    assert Ranking.of(run.state).entries == [0, 3, 1, 2, 4]
    assert Ranking.of(run.state).byes == [0, 1, 0, 0, 1]
    assert run.start().byes == (2,)


def test_only_a_dealt_game_is_a_meeting():
    run = Run("swiss", 4).start()
    run.cancel(run.game(0), 1)
    run.play(run.game(1), 1, 0)
    run.rule(run.game(1), VOID)
    ranking = Ranking.of(run.state)
    met = zip(ranking.entries, ranking.meetings, strict=True)
    assert {x: [ranking.entries[y] for y in each] for x, each in met if each} == {1: [3], 3: [1]}


def test_larger_tables_are_even_and_mix_the_seeds():
    assert Run("swiss", 10, seats=4).start().tables == [(0, 3, 6, 9), (1, 4, 7), (2, 5, 8)]
    assert Run("swiss", 4, seats=3).start().tables == [(0, 2), (1, 3)]


@pytest.mark.parametrize(("count", "seats"), [(9, 3), (16, 4), (25, 5)])
def test_larger_tables_have_no_repeat_in_a_second_round_that_only_just_allows_it(count, seats):
    *_, run = swiss_rounds(count, seats, 2)
    tables = [table.entries for each in run.state.rounds for table in each.tables]
    pairs = [pair for entries in tables for pair in combinations(sorted(entries), 2)]
    assert len(set(pairs)) == len(pairs)


@for_seeds(4, 100)
def test_the_search_of_larger_tables_finds_the_fewest_repeats_in_a_small_field(rng):
    def partitions(left):
        for others in combinations(left[1:], 2):
            table = [left[0], *others]
            rest = [x for x in left if x not in table]
            yield from ([table, *more] for more in (partitions(rest) if rest else [[]]))

    ranking = drawn_ranking(rng, 9, rng.randint(1, 8), 6)

    def repeats(tables):
        return sum(y in ranking.meetings[x] for t in tables for x, y in combinations(t, 2))

    fewest = min(map(repeats, partitions(list(range(9)))))
    assert repeats(larger_tables.arrange(ranking, 3)) == fewest
