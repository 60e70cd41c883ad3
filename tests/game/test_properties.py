"""Random games of every ruleset and seat count."""

from functools import cache, reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy_bots import hard
from rummy_game.evolve import begin, evolve
from rummy_game.rules.options import Switch
from rummy_game.rulesets import RULESETS
from rummy_game.view import view_of
from tests.support.checks import assert_every_card_exists_once, assert_legal_is_exact
from tests.support.tables import EVERY_TABLE, Table, at_random

pytestmark = pytest.mark.parametrize(("ruleset", "seats"), EVERY_TABLE)


def over_random_games(test):
    """The tests share a few games each, since some take thousands of moves."""
    return settings(max_examples=3)(given(seed=st.integers(0, 2))(test))


SHORT = {"target": 60, "hands": 2}


@cache
def random_game(ruleset, seats, seed):
    rng = Random(seed)
    options = {
        name: rng.random() < 0.5 if isinstance(option, Switch) else SHORT.get(name, option.default)
        for name, option in RULESETS[ruleset].options.items()
    }
    return Table(ruleset, seats, seed=seed, options=options).play_out(at_random(seed))


def some_positions(ruleset, seats, seed, count):
    states = [outcome.state for outcome in random_game(ruleset, seats, seed).outcomes]
    live = [state for state in states if state.table.status == "playing"]
    return Random(seed).sample(live, min(count, len(live)))


@over_random_games
def test_every_game_ends_and_folds_to_the_state_that_was_played(ruleset, seats, seed):
    game = random_game(ruleset, seats, seed)
    assert game.table.status == "finished" and game.table.winners
    first, *rest = game.facts
    assert (
        reduce(lambda state, fact: evolve(state, *fact), rest, begin("test", *first)) == game.state
    )
    assert all(each.state.table.now.to_act for each in game.outcomes[seats:-1])
    points = [ended.points for ended in game.events("hand_ended")]
    assert game.table.scores == tuple(map(sum, zip(*points, strict=True)))


@over_random_games
def test_every_card_exists_exactly_once_after_every_event(ruleset, seats, seed):
    assert_every_card_exists_once(random_game(ruleset, seats, seed))


@over_random_games
def test_every_listed_command_is_accepted_and_every_other_refused(ruleset, seats, seed):
    for state in some_positions(ruleset, seats, seed, 4):
        assert_legal_is_exact(state)


@over_random_games
def test_all_that_the_hard_bot_weighs_is_legal_and_has_a_reason(ruleset, seats, seed):
    for state in some_positions(ruleset, seats, seed, 25):
        view = view_of(state, state.table.now.to_act[0])
        choices, legal = hard.appraise(view), view.legal()
        assert choices and all(each.command in legal and each.reason for each in choices)
