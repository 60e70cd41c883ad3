"""The rules of Rummy. Pure: no network, store or clock, and random only where a seed is None.

What is named here is the public API, and docs/library.md is its manual.
"""

from rummy_game import commands
from rummy_game.game import Game, load_export
from rummy_game.narration import narrate
from rummy_game.rules import View
from rummy_game.turns import best_turn, way_out
from rummy_refusals import Refusal

__all__ = ["Game", "Refusal", "View", "best_turn", "commands", "load_export", "narrate", "way_out"]
