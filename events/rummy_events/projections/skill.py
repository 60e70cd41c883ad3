"""What a rated game says of its people's skill."""

from collections.abc import Mapping
from typing import Final, NamedTuple, TypeAlias

from openskill.models import BradleyTerryFull

from rummy_game.absence import played_through
from rummy_game.rulesets import rules_of
from rummy_game.table import Table

Places: TypeAlias = Mapping[str, int | None]
"""By player: how many people did better, or None for one who forfeited."""

# Under the library's usual model, Plackett-Luce, two who share a win gain no more than the third.
_MODEL: Final = BradleyTerryFull()


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def hundredths(self) -> int:
        """Of the rating: a skill that the player almost surely has."""
        return round(100 * (self.mu - 3 * self.sigma))


def places_at(table: Table) -> Places:
    """Empty for a game that does not count."""
    people = {number: seat.player for number, seat in enumerate(table.seats) if seat.player}
    has_a_result = table.status == "finished" and table.stopped_by in (None, "clock")
    if not (table.setup.rated and has_a_result and len(people) > 1):
        return {}
    sign = 1 if rules_of(table.setup).finish.lowest_wins else -1
    results = {
        seat: (
            seat not in table.winners,
            -(table.seats[seat].eliminated_in or table.hand + 1),
            sign * table.seats[seat].score,
        )
        for seat in ([] if table.stopped_by else {*table.winners, *played_through(table)})
        if seat in people
    }
    places = {seat: sum(x < own for x in results.values()) for seat, own in results.items()}
    return {player: places.get(seat) for seat, player in people.items()}


def after_a_game(before: Mapping[str, Skill], places: Places) -> dict[str, Skill]:
    if all(place is None for place in places.values()):
        # As a draw, it would reward the weaker for walking out. So each loses to their equal.
        return {player: _rated([before[player]] * 2, [1, 0])[0] for player in places}
    # Sums of floats depend on their order, and a rebuild must give the very same figures.
    players = sorted(places)
    ranks = [len(players) if (place := places[each]) is None else place for each in players]
    return dict(zip(players, _rated([before[each] for each in players], ranks), strict=True))


def _rated(skills: list[Skill], ranks: list[int]) -> list[Skill]:
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in skills]
    rated = _MODEL.rate(teams, ranks=[*ranks])
    return [
        Skill(new.mu, new.sigma, old.games + 1) for old, (new,) in zip(skills, rated, strict=True)
    ]
