"""A ruleset is data: the moves that it allows, and a policy for each other question."""

from rummy_game.rules.core import Move, Rules, TimeLimit, Unplayable, View
from rummy_game.rules.ruleset import Ruleset

__all__ = ["Move", "Rules", "Ruleset", "TimeLimit", "Unplayable", "View"]
