"""Works out the players' places in a rated game, and their skill after it."""

from collections.abc import Mapping
from statistics import fmean
from typing import Final

from msgspec import Struct

from rummy_events.projections.bradley_terry import Skill, rate
from rummy_game.results import Result, SeatResult

_LEAST_LOSS: Final = 0.015
"""Enough to show in a rating of two decimals."""


class Placing(Struct, frozen=True, array_like=True):
    """All that a rating needs to know of a game. It is empty if the game does not count."""

    places: dict[str, int | None] = {}
    """By player: how many people did better, or None for one who loses whatever their side did."""
    sides: dict[str, int] = {}
    has_partners: bool = False
    is_a_walkover: bool = False
    """Whether the other sides all resigned before the game had got going."""
    side_size: int = 2
    """With `has_partners`, how many seats a side has."""

    @classmethod
    def of(cls, result: Result) -> "Placing":
        people = {seat.player: seat for seat in result.seats if seat.player}
        sides = {player: seat.side for player, seat in people.items()}
        if not result.counts or len(set(sides.values())) < 2:
            return cls()
        finishers = {player: _outcome(seat) for player, seat in people.items() if seat.finished}
        worst = min(map(_outcome, result.seats))
        if all(_outcome(seat) == worst and not seat.won for seat in people.values()):
            finishers = {}  # The people share last place, behind a bot.
        places = {x: sum(y > own for y in finishers.values()) for x, own in finishers.items()}
        left = {sides[player] for player in finishers}
        others = (seat for seat in people.values() if seat.side not in left)
        side_count = len({seat.side for seat in result.seats})
        return cls(
            {player: places.get(player) for player in people},
            sides,
            has_partners=side_count < len(result.seats),
            is_a_walkover=len(left) == 1 and all(seat.resigned_early for seat in others),
            side_size=max(2, len(result.seats) // side_count),
        )

    def opponents_of(self, player: str) -> list[str]:
        return [other for other, side in self.sides.items() if side != self.sides[player]]


def _outcome(seat: SeatResult) -> tuple[bool, bool, tuple[int, int]]:
    """Higher is better."""
    return seat.finished, seat.won, seat.merit


def after_a_game(before: Mapping[str, Skill], placing: Placing) -> dict[str, Skill]:
    """The new skills. The winners of a walkover are left out, since the game shows nothing."""
    places = placing.places
    if all(place is None for place in places.values()):
        # A draw would reward the weaker players for walking out. Each loses to an imagined equal.
        return {x: _loss(before[x], rate([[before[x]]] * 2, [1, 0])[0][0]) for x in places}
    teams = _teams(placing)
    size = placing.side_size if placing.has_partners else 1
    skills = [_filled([before[each] for each in team], size) for team in teams]
    place_of = {x: len(places) if place is None else place for x, place in places.items()}
    ranks = [min(place_of[each] for each in team) for team in teams]
    rated, after = rate(skills, ranks), {}
    for number, (team, rank) in enumerate(zip(teams, ranks, strict=True)):
        for seat, player in enumerate(team):
            was, skill = before[player], rated[number][seat]
            if rank == max(ranks) > min(ranks):
                after[player] = _loss(was, skill)
            elif places[player] is None:
                # One who walked out loses, even if their partner went on to win.
                lost = rate(skills, [int(each == number) for each in range(len(teams))])
                after[player] = _loss(was, lost[number][seat])
            elif not placing.is_a_walkover:
                is_sole_win = rank == min(ranks) and ranks.count(rank) == 1
                after[player] = _win(was, skill) if is_sole_win else skill
    return after


def _teams(placing: Placing) -> list[list[str]]:
    """Sums of floats depend on their order, so this has a fixed one."""
    teams: dict[int, list[str]] = {}
    for player in sorted(placing.sides):
        teams.setdefault(placing.sides[player], []).append(player)
    return list(teams.values())


def _loss(before: Skill, after: Skill) -> Skill:
    """Any game lowers `sigma`, which can raise a rating by more than a loss lowers it."""
    kept_sigma = after._replace(sigma=before.sigma)
    for each in (after, kept_sigma):
        if each.hundredths < before.hundredths and each.mu < before.mu:
            return each
    return kept_sigma._replace(mu=before.mu - _LEAST_LOSS)


def _win(before: Skill, after: Skill) -> Skill:
    """A win that was all but certain adds less to `mu` than the passing of time adds to `sigma`."""
    return after if after.value >= before.value else after._replace(sigma=before.sigma)


def _filled(people: list[Skill], size: int) -> list[Skill]:
    """Count each bot as the average of its human partners, or their side would seem too weak."""
    average = Skill(fmean(each.mu for each in people), fmean(each.sigma for each in people))
    return people + [average] * (size - len(people))
