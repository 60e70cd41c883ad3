"""What Swiss pairing needs to know of the rounds so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from rummy_tournament.pairing.field import remaining
from rummy_tournament.state import Tournament


@dataclass(frozen=True)
class Ranking:
    """The entries to pair, by points and then by seed. The lists are by position in that order."""

    entries: Sequence[int]
    points: Sequence[int]
    byes: Sequence[int]
    """Unplayed wins and missed rounds count as byes."""
    meetings: Sequence[Counter[int]]
    """How many games each has been dealt with the entry at each other position."""

    @classmethod
    def of(cls, state: Tournament) -> Self:
        points, byes = [0] * len(state.entries), [state.round] * len(state.entries)
        met: list[list[int]] = [[] for _ in state.entries]
        for round in state.rounds:
            for entry in round.byes:
                points[entry] += state.terms.parts
            for table in round.tables:
                for score in table.scores:
                    points[score.entry] += score.points
                    byes[score.entry] -= not score.is_unplayed_win
                dealt = [game.entries for game in table.games if game.was_dealt]
                for game in dealt:
                    for entry in game:
                        met[entry] += game
        entries = sorted(remaining(state), key=points.__getitem__, reverse=True)
        positions = {entry: position for position, entry in enumerate(entries)}
        return cls(
            entries,
            [points[entry] for entry in entries],
            [byes[entry] for entry in entries],
            [
                Counter(positions[x] for x in met[own] if x != own and x in positions)
                for own in entries
            ],
        )

    @property
    def groups(self) -> list[list[int]]:
        """The positions of each run of entries that have equal points."""
        runs = groupby(range(len(self.entries)), self.points.__getitem__)
        return [list(positions) for _, positions in runs]

    def repeat_costs(self, unit: int) -> list[dict[int, int]]:
        """The cost of meeting again, for each pair that has met, in multiples of `unit`.

        One more pair that meets again costs more than any number of earlier meetings. Those only
        decide between pairings with equally many repeats.
        """
        repeat = sum(each.total() for each in self.meetings) + 1
        return [{x: unit * (repeat + times) for x, times in met.items()} for met in self.meetings]
