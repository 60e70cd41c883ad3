"""Bots. Each chooses a command from its seat's view, and the same view gives the same choice."""

from collections.abc import Callable
from typing import Final, TypeAlias

from rummy_bots import easy, hard, medium
from rummy_game.commands import Command
from rummy_game.events import By
from rummy_game.rules import View

Bot: TypeAlias = Callable[[View], Command]

LEVELS: Final[dict[str, Bot]] = {"easy": easy.choose, "medium": medium.choose, "hard": hard.choose}


def choose(view: View, by: By = "bot") -> Command:
    """The server's move for a seat: its own bot's, or for a person that of the rules' stand-in."""
    if by == "clock" and (silence := view.rules.for_silence(view.table)):
        return silence
    return LEVELS[view.own.bot or view.rules.stand_in](view)
