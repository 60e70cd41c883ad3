"""The rating model: Weng and Lin's full Bradley-Terry update, with OpenSkill's defaults.

It is written out because that library's results differ between its versions, and a rebuild must
give the stored ratings again. For the same reason each sum keeps its order.
"""

from collections.abc import Sequence
from math import exp, sqrt
from typing import Final, NamedTuple

_BETA: Final = 25 / 6
"""How much a player's performance varies from game to game."""
_TAU: Final = 25 / 300
"""The uncertainty that each game adds, so that a rating can always move."""
_KAPPA: Final = 0.0001
"""The smallest fraction of a player's variance that can remain after one game."""


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0

    @property
    def value(self) -> float:
        """The rating: a skill that the player almost surely has."""
        return self.mu - 3 * self.sigma

    @property
    def hundredths(self) -> int:
        return round(100 * self.value)

    @property
    def display(self) -> int:
        """The rating on the scale that people are shown."""
        return 1500 + round(40 * self.hundredths / 100)


def rate(teams: Sequence[Sequence[Skill]], ranks: Sequence[int]) -> list[list[Skill]]:
    """The skills after one game. A lower rank is better, and equal ranks are a tie.

    Unlike in OpenSkill, teams that share last place are not compared with each other.
    """
    teams = [[x._replace(sigma=sqrt(x.sigma * x.sigma + _TAU * _TAU)) for x in t] for t in teams]
    totals = list(map(_total, teams))
    best_first = sorted(range(len(teams)), key=ranks.__getitem__)
    rated = []
    for own, (mu, variance) in enumerate(totals):
        gain = narrowing = 0.0
        is_last = ranks[own] == max(ranks) > min(ranks)
        for other in best_first:
            if other == own or (is_last and ranks[other] == ranks[own]):
                continue
            other_mu, other_variance = totals[other]
            spread = sqrt(variance + other_variance + 2 * _BETA**2)
            expected = 1 / (1 + exp((other_mu - mu) / spread))
            result = 0.5 if ranks[own] == ranks[other] else float(ranks[own] < ranks[other])
            step = variance / spread
            gain += step * (result - expected)
            narrowing += sqrt(variance) / spread * step / spread * expected * (1 - expected)
        rated.append([_moved(each, variance, gain, narrowing) for each in teams[own]])
    return rated


def _total(team: Sequence[Skill]) -> tuple[float, float]:
    """The team's mean and variance. This avoids `sum`, whose rounding changed in Python 3.12."""
    mu = variance = 0.0
    for each in team:
        mu += each.mu
        variance += each.sigma**2
    return mu, variance


def _moved(skill: Skill, team_variance: float, gain: float, narrowing: float) -> Skill:
    """The less certain a player's skill is, the larger their share of the team's change."""
    share = skill.sigma**2 / team_variance
    sigma = skill.sigma * sqrt(max(1 - share * narrowing, _KAPPA))
    return Skill(skill.mu + share * gain, sigma, skill.games + 1)
