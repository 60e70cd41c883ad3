"""Ratings, and the leaderboard."""

from collections.abc import Iterator
from itertools import islice
from typing import Self

from msgspec import Struct

from rummy_events.projections.rating_changes import PlayerRating
from rummy_events.projections.rating_tables import standing_of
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
    display: int
    """The figure to show people: 1500 + 40 times `value`, rounded."""
    provisional: bool
    """True until the rating rests on five games and three different opponents."""

    @classmethod
    def of(cls, rating: PlayerRating) -> Self:
        skill = rating.skill
        return cls(skill.hundredths / 100, *skill, skill.display, rating.is_provisional)


class Leader(Struct, frozen=True):
    player: str
    name: str | None
    rating: Rating


def list_leaders(services: Services, ruleset: str, cursor: str, limit: int) -> Page[Leader]:
    standing, _, last = cursor.partition("_")
    below = (int(standing), last) if cursor else None
    found = list(islice(_in_good_standing(services, ruleset, below, limit + 1), limit + 1))
    names = services.players.names(player for player, _ in found)
    leaders = [Leader(player, names.get(player), Rating.of(rating)) for player, rating in found]
    if not found[limit:]:
        return Page(leaders, None)
    last, rating = found[limit - 1]
    return Page(leaders[:limit], f"{standing_of(rating)}_{last}")


def _in_good_standing(
    services: Services, ruleset: str, below: tuple[int, str] | None, page: int
) -> Iterator[tuple[str, PlayerRating]]:
    while best := services.ratings.best(ruleset, below, page):
        accounts = services.players.accounts(list(best))
        for player, rating in best.items():
            below = standing_of(rating), player
            is_barred = (its := accounts.get(player)) and (its.is_suspended or its.is_erased)
            if not (is_barred or rating.is_all_void):
                yield player, rating
