"""Works out the players' places in a rated game, and their skill after it."""

from collections.abc import Mapping
from statistics import fmean
from typing import TypeAlias

from rummy_events.projections.bradley_terry import Skill, rate
from rummy_game.absence import played_through
from rummy_game.rulesets import rules_of
from rummy_game.table import Table

Places: TypeAlias = Mapping[str, int | None]
"""By player: how many people did better, or None for one who forfeited."""


def places_at(table: Table) -> Places:
    """Each person's place. Empty for a game that does not count."""
    people = {number: seat.player for number, seat in enumerate(table.seats) if seat.player}
    has_a_result = table.status == "finished" and table.stopped_by in (None, "clock")
    if not (table.setup.rated and has_a_result and len(set(map(table.side_of, people))) > 1):
        return {}
    sign = 1 if rules_of(table.setup).finish.lowest_wins else -1
    # If everyone else left, the winners count as finishers however little they played. Otherwise a
    # player must have played through, even if their partner won.
    finishers = {*played_through(table), *(table.winners if table.is_uncontested else ())}
    results = {
        seat: (
            seat not in table.winners,
            -(table.seats[seat].eliminated_in or table.hand + 1),
            sign * table.seats[seat].score,
        )
        for seat in ([] if table.stopped_by else finishers)
        if seat in people
    }
    places = {seat: sum(x < own for x in results.values()) for seat, own in results.items()}
    return {player: places.get(seat) for seat, player in people.items()}


def sides_at(table: Table) -> dict[str, int]:
    """Each player's side. Empty unless seats play as partners."""
    sitters = ((table.seats[x].player, n) for n, side in enumerate(table.sides) for x in side)
    return {player: side for player, side in sitters if player}


def after_a_game(
    before: Mapping[str, Skill], places: Places, sides: Mapping[str, int] | None = None
) -> dict[str, Skill]:
    if all(place is None for place in places.values()):
        # Everyone forfeited. A draw would reward the weaker players for walking out, so each player
        # loses to an imaginary equal.
        return {player: rate([[before[player]]] * 2, [1, 0])[0][0] for player in places}
    # Sums of floats depend on their order, and a rebuild must give the very same figures.
    players = sorted(places)
    ranks = {x: len(players) if (place := places[x]) is None else place for x in players}
    teams, size = [[each] for each in players], 1
    if sides:
        numbers = sorted({sides[each] for each in players})
        teams = [[x for x in players if sides[x] == number] for number in numbers]
        size = max(2, *map(len, teams))
    skills = [_filled([before[each] for each in team], size) for team in teams]
    rated = rate(skills, [min(ranks[each] for each in team) for team in teams])
    after: dict[str, Skill] = {}
    for number, team in enumerate(teams):
        after |= dict(zip(team, rated[number], strict=False))
        if sides:
            # One who walked out loses, even if their partner went on to win.
            lost = rate(skills, [int(each == number) for each in range(len(teams))])[number]
            after |= {x: skill for x, skill in zip(team, lost, strict=False) if places[x] is None}
    return after


def _filled(people: list[Skill], size: int) -> list[Skill]:
    """Count each bot as the average of its human partners, or their side would seem too weak."""
    average = Skill(fmean(each.mu for each in people), fmean(each.sigma for each in people))
    return people + [average] * (size - len(people))
