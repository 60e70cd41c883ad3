"""The script that tunes `hard` where it has no network."""

import runpy
from pathlib import Path

import pytest
from msgspec.structs import astuple

from rummy_bots.hard.styles import style_for
from rummy_game import Game

margin = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "tune.py"))["margin"]


@pytest.mark.parametrize("ruleset", ["knock", "five_hundred", "contract"])
def test_it_scores_a_hand_of_each_ruleset_that_it_is_for(ruleset):
    weights = astuple(style_for(Game.start(ruleset, 3).view().rules))
    assert any(margin(ruleset, 3, deal, weights) for deal in (-7, -14, -21))
