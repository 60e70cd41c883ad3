"""How a game changes its players' ratings, and how a ruling takes that back."""

from collections import Counter
from collections.abc import Mapping
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from rummy_events.projections.bradley_terry import Skill
from rummy_events.projections.skill import Placing, after_a_game

_GAMES_TO_SETTLE: Final = 5
_OPPONENTS_TO_SETTLE: Final = 3
_OPPONENTS_KEPT: Final = 20


class PlayerRating(Struct, frozen=True):
    skill: Skill = Skill()
    opponents: dict[str, int] = {}
    """The number of games against each of the first few. More are kept than are needed, since a
    ruling can take a game back."""

    @property
    def is_provisional(self) -> bool:
        return self.skill.games < _GAMES_TO_SETTLE or len(self.opponents) < _OPPONENTS_TO_SETTLE

    @property
    def is_all_void(self) -> bool:
        """Whether every game has been taken back, which leaves only a lower `sigma`."""
        return not self.skill.games and self.skill != Skill()


class Changes(Struct, frozen=True, array_like=True):
    """What a game has done to ratings, as of its own entry in the log or that of a ruling."""

    placing: Placing = Placing()
    """The result that is in force."""
    mu: dict[str, float] = {}
    """The change in `mu` that this result made, for each player whose rating it moved."""
    display: dict[str, int] = {}
    """The change in `display` from the game and all its rulings so far."""
    narrowed: list[str] = []
    """Whose `sigma` the game has changed. It does so only once, since a lower `sigma` is a higher
    rating, and otherwise each ruling would raise everybody's."""


def apply(
    ratings: Mapping[str, PlayerRating], placing: Placing, earlier: Changes
) -> tuple[dict[str, PlayerRating], Changes]:
    """Take back the `earlier` result of a game, and apply this one.

    `ratings` must have all the game's people. Returns the ratings to store.
    """
    skills = {player: rating.skill for player, rating in ratings.items()}
    if earlier.placing.places and after_a_game(skills, placing) == after_a_game(
        skills, earlier.placing
    ):
        return {}, replace(earlier, placing=placing)  # Such as a forfeit by whoever came last.
    new = {player: ratings[player] for player in (*earlier.placing.places, *placing.places)}
    for player, gain in earlier.mu.items():
        mu, sigma, games = new[player].skill
        met = Counter(new[player].opponents) - Counter(earlier.placing.opponents_of(player))
        new[player] = PlayerRating(Skill(mu - gain, sigma, games - 1), dict(met))
    gains = {}
    for player, skill in after_a_game({x: new[x].skill for x in new}, placing).items():
        was = new[player].skill
        gains[player] = skill.mu - was.mu
        sigma = was.sigma if player in earlier.narrowed else skill.sigma
        met = Counter(new[player].opponents) + Counter(placing.opponents_of(player))
        new[player] = PlayerRating(
            skill._replace(sigma=sigma), dict(list(met.items())[:_OPPONENTS_KEPT])
        )
    display = {
        player: earlier.display.get(player, 0) + now.skill.display - ratings[player].skill.display
        for player, now in new.items()
    }
    return new, Changes(
        placing, gains, earlier.display | display, sorted({*earlier.narrowed, *gains})
    )
