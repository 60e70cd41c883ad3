"""Swiss pairing for tables of three sides or more, by a bounded search.

It starts from the tables with the closest points. Then it exchanges entries between tables, first
to remove repeated meetings and then to bring the points closer again. Its limit is a count of
steps and never a time, so every machine gets the same tables.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from rummy_tournament.pairing.field import count_tables
from rummy_tournament.pairing.ranking import Ranking

_STEPS: Final = 8000
_MORE_STEPS_FOR_EACH_ENTRY: Final = 200
_MOST_SHAKES: Final = 40
_NEIGHBOURS: Final = 4
"""How many other tables are tried when only closer points are sought."""


def arrange(ranking: Ranking, sides: int) -> list[list[int]]:
    """The positions at each table, from the top."""
    tables = _by_points(ranking, sides)
    has_a_repeat = any(x in ranking.meetings[one] for each in tables for one in each for x in each)
    if has_a_repeat and len(tables) > 1:
        tables = _Search(ranking, tables).best()
    return sorted(map(sorted, tables))


def _by_points(ranking: Ranking, sides: int) -> list[list[int]]:
    """Entries with equal points are dealt out in turn to the tables that they share."""
    count = count_tables(len(ranking.entries), sides)
    size, extra = divmod(len(ranking.entries), count)
    seats = [(seat, table) for table in range(count) for seat in range(size + (table < extra))]
    tables: list[list[int]] = [[] for _ in range(count)]
    for group in ranking.groups:
        for position, (_, table) in zip(group, sorted(seats[x] for x in group), strict=True):
            tables[table].append(position)
    return tables


class _Search:
    def __init__(self, ranking: Ranking, tables: list[list[int]]) -> None:
        points = ranking.points
        self._tables = tables
        self._steps_left = _STEPS + _MORE_STEPS_FOR_EACH_ENTRY * len(points)
        self._all_gaps = (len(points) * (points[0] - points[-1])) ** 2 + 1
        """More than all the differences in points can cost. A repeat costs at least twice this."""
        gaps = {own: [(own - other) ** 2 for other in points] for own in set(points)}
        self._costs = [gaps[own].copy() for own in points]
        for row, repeats in zip(self._costs, ranking.repeat_costs(2 * self._all_gaps), strict=True):
            for other, cost in repeats.items():
                row[other] += cost

    def best(self) -> list[list[int]]:
        """When no single exchange helps, the worst table is shaken up and the search goes on."""
        self._improve(range(len(self._tables)))
        for shake in range(_MOST_SHAKES):
            if self._steps_left <= 0:
                break
            before, costs = list(map(list, self._tables)), self._table_costs()
            self._improve(self._shake(costs.index(max(costs)), shake))
            if sum(self._table_costs()) > sum(costs):
                self._tables = before
        return self._tables

    def _shake(self, worst: int, turn: int) -> list[int]:
        """Make two exchanges whatever they cost, and other ones at each turn."""
        table, near = self._tables[worst], list(islice(self._nearest(worst), _NEIGHBOURS))
        changed = [near[(turn + step) % len(near)] for step in range(2)]
        for step, number in enumerate(changed):
            other = self._tables[number]
            here, there = (turn + step) % len(table), (turn // len(table) + step) % len(other)
            table[here], other[there] = other[there], table[here]
        return [*changed, worst]

    def _improve(self, numbers: Iterable[int]) -> None:
        changed = dict.fromkeys(numbers)
        for least_gain, reach in ((self._all_gaps, len(self._tables)), (1, _NEIGHBOURS)):
            queue = deque(changed)
            while queue and self._steps_left > 0:
                number = queue.popleft()
                if (other := self._exchange(number, least_gain, reach)) is not None:
                    queue.extend(each for each in (number, other) if each not in queue)
                    changed[other] = None

    def _exchange(self, number: int, least_gain: int, reach: int) -> int | None:
        """Make the best exchange with the nearest table that offers one, and return that table."""
        table = self._tables[number]
        movers = [(x, cost) for x in table if (cost := self._cost_at(x, table)) >= least_gain]
        for other_number in islice(self._nearest(number), reach if movers else 0):
            other = self._tables[other_number]
            self._steps_left -= len(table) + len(other)
            leaving = [(x, cost - self._cost_at(x, other)) for x, cost in movers]
            coming = [(x, self._cost_at(x, other) - self._cost_at(x, table)) for x in other]
            gain, one, two = max(
                (gain_out + gain_in + 2 * self._costs[one][two], one, two)
                for one, gain_out in leaving
                for two, gain_in in coming
            )
            if gain >= least_gain:
                table[table.index(one)], other[other.index(two)] = two, one
                return other_number
        return None

    def _nearest(self, number: int) -> Iterator[int]:
        for distance in range(1, len(self._tables)):
            for other in (number + distance, number - distance):
                if 0 <= other < len(self._tables):
                    yield other

    def _cost_at(self, position: int, table: list[int]) -> int:
        return sum(map(self._costs[position].__getitem__, table))

    def _table_costs(self) -> list[int]:
        return [sum(self._cost_at(x, table) for x in table) for table in self._tables]
