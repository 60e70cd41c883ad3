"""Bots. Each chooses a command from its seat's view, and the same view gives the same choice."""

from collections.abc import Callable
from typing import Final, TypeAlias

from rummy_bots import easy, hard, medium
from rummy_game.commands import Command
from rummy_game.views import View

Bot: TypeAlias = Callable[[View], Command]

LEVELS: Final[dict[str, Bot]] = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}


def choose(view: View) -> Command:
    """The move of the seat's own bot. `medium` stands in for a person."""
    return LEVELS[view.table.seats[view.seat].bot or "medium"](view)
