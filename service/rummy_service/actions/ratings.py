"""Ratings, and the leaderboard."""

from collections.abc import Iterator
from itertools import islice
from typing import Self

from msgspec import Struct

from rummy_events.projections.bradley_terry import Skill
from rummy_service.actions.pages import Page
from rummy_service.wiring import Services


class Rating(Struct, frozen=True):
    """For one ruleset, from rated games in which at least two people sat."""

    value: float
    """`mu` minus three times `sigma`, to two decimals. A new player starts from 0."""
    mu: float
    """The estimate of the player's skill."""
    sigma: float
    """The uncertainty of that estimate."""
    games: int

    @classmethod
    def of(cls, skill: Skill) -> Self:
        return cls(skill.hundredths / 100, *skill)


class Leader(Struct, frozen=True):
    player: str
    name: str | None
    rating: Rating


def list_leaders(services: Services, ruleset: str, cursor: str, limit: int) -> Page[Leader]:
    hundredths, _, last = cursor.partition("_")
    below = (int(hundredths), last) if cursor else None
    found = list(islice(_in_good_standing(services, ruleset, below, limit + 1), limit + 1))
    names = services.players.names(player for player, _ in found)
    leaders = [Leader(player, names.get(player), Rating.of(skill)) for player, skill in found]
    if not found[limit:]:
        return Page(leaders, None)
    last, skill = found[limit - 1]
    return Page(leaders[:limit], f"{skill.hundredths}_{last}")


def _in_good_standing(
    services: Services, ruleset: str, below: tuple[int, str] | None, page: int
) -> Iterator[tuple[str, Skill]]:
    while best := services.ratings.best(ruleset, below, page):
        accounts = services.players.accounts(list(best))
        for player, skill in best.items():
            below = skill.hundredths, player
            if not ((its := accounts.get(player)) and (its.is_suspended or its.is_erased)):
                yield player, skill
