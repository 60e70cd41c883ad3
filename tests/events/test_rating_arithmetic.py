"""The arithmetic of ratings."""

import subprocess
import sys
from random import Random

import pytest
from openskill.models import BradleyTerryFull

from rummy_events.projections.bradley_terry import rate
from rummy_events.projections.skill import Skill, after_a_game
from tests.support.ratings import placed


@pytest.mark.parametrize(("count", "size"), [(2, 1), (3, 1), (6, 1), (2, 2), (2, 3), (3, 2)])
def test_skills_are_those_that_openskill_6_2_gives(count, size):
    dice, model = Random(0), BradleyTerryFull()
    teams = [[f"{side}{seat}" for seat in range(size)] for side in range(count)]
    sides = {x: side for side, team in enumerate(teams) for x in team}
    for _ in range(50):
        before = {x: Skill(dice.uniform(5, 45), dice.uniform(0.5, 9), 3) for x in sides}
        ranks = [dice.randrange(count) for _ in teams]
        if ranks.count(max(ranks)) not in (1, count):  # Nobody may share last place.
            ranks[ranks.index(max(ranks))] += 1
        rated = rate([[before[x] for x in team] for team in teams], ranks)
        after = dict(zip(sides, (skill for team in rated for skill in team), strict=True))
        given = [[model.rating(before[x].mu, before[x].sigma) for x in team] for team in teams]
        due = [(x.mu, x.sigma, 4) for team in model.rate(given, ranks=ranks) for x in team]
        # The library's compiled builds differ from its source in the last bit.
        assert [after[x] for x in sides] == [pytest.approx(x, rel=1e-13, abs=0) for x in due]


def test_ratings_need_no_openskill_and_two_newcomers_who_tie_stay_level():
    code = (
        "import sys; sys.modules['openskill'] = None\n"
        "from rummy_events.projections.skill import Placing, Skill, after_a_game\n"
        "tie = Placing({'a': 0, 'b': 0}, {'a': 0, 'b': 1})\n"
        "after = after_a_game(dict.fromkeys('ab', Skill()), tie)\n"
        "print([(each.mu, each.hundredths) for each in after.values()])"
    )
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert said == "[(25.0, 80), (25.0, 80)]\n"


def test_bots_on_a_side_of_three_count_as_the_average_of_its_people():
    before = {"a": Skill(20, 4), "b": Skill(30, 6), "bot": Skill(25, 5)}
    before |= dict.fromkeys("xyz", Skill())
    sides = {player: int(player in "xyz") for player in before}
    whole = after_a_game(before, placed(sides, sides))
    del sides["bot"], whole["bot"]
    assert after_a_game(before, placed(sides, sides)) == whole and len(whole) == 5


def test_one_of_three_who_walks_out_loses_although_the_side_wins():
    places = {"a": 0, "b": 0, "c": None, "x": 2, "y": 2, "z": 2}
    sides = {player: int(player in "xyz") for player in places}
    after = after_a_game(dict.fromkeys(places, Skill()), placed(places, sides))
    assert after["a"] == after["b"] and after["a"].mu > 25 > after["c"].mu == after["z"].mu
