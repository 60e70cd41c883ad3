"""A ruleset is data: the moves that it allows, and a policy for each other question."""

from rummy_game.rules.core import Duty, Move, Rules, TimeLimit, Twist, Unplayable, View
from rummy_game.rules.ruleset import Ruleset

__all__ = ["Duty", "Move", "Rules", "Ruleset", "TimeLimit", "Twist", "Unplayable", "View"]
