"""The ids of tournaments and their games. A game's id says where it belongs, so no index must."""

import re
from typing import Final, NamedTuple

PREFIX: Final = "t"
"""It comes before 16 hex digits, so that no player or app has a tournament's id."""

_GAME: Final = re.compile(rf"({PREFIX}[0-9a-f]{{16}})_([0-9]{{1,3}})_([0-9]{{1,3}})_[0-9]{{1,3}}")


class Place(NamedTuple):
    round: int
    table: int


def game_id(tournament: str, place: Place, number: int) -> str:
    """`number` is how many games the table has had before this one."""
    return f"{tournament}_{place.round}_{place.table}_{number}"


def tournament_of(game: str) -> str | None:
    found = _GAME.fullmatch(game)
    return found[1] if found else None


def place_of(game: str) -> Place | None:
    found = _GAME.fullmatch(game)
    return Place(int(found[2]), int(found[3])) if found else None
