"""`rummy_env`, the PettingZoo environment."""

import pickle
import subprocess
import sys
from copy import copy, deepcopy
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import rummy_bots
from rummy_env import ACTIONS, actions_for, env
from rummy_game import Game, commands
from rummy_game.rulesets import RULESETS
from tests.support.invariants import with_unseen_cards_shuffled
from tests.support.tables import playable_house_rules

pytestmark = pytest.mark.slow

every_ruleset = pytest.mark.parametrize("ruleset", RULESETS)


def allowed(game):
    return list(game.last()[0]["action_mask"].nonzero()[0])


def positions(ruleset, seed, moves=120):
    """An environment before each move of a game under house rules, which `medium` mostly plays."""
    game, rng = env(ruleset, *playable_house_rules(ruleset, seed)), Random(seed)
    game.reset(seed=seed)
    while not game.game.is_over and (moves := moves - 1):
        yield game
        view = game.view()
        command = rng.choice(view.legal()) if rng.random() < 0.2 else rummy_bots.choose(view)
        expected = game.game.play(command)
        for action in actions_for(command):
            game.step(action)
        assert game.game == expected


def fork(game):
    twin = copy(game)
    for name in ("rewards", "_cumulative_rewards", "terminations", "infos"):
        setattr(twin, name, dict(getattr(game, name)))
    return twin


def outcomes(game):
    """Follow the masks to the end of every move."""
    for action in allowed(game):
        (twin := fork(game)).step(action)
        yield from outcomes(twin) if twin.game is game.game else [twin.game]


@every_ruleset
@pytest.mark.filterwarnings("ignore::UserWarning")  # Its advice is against any masked observation.
def test_pettingzoos_own_tests_pass(ruleset):
    api_test(env(ruleset, options={"hands": 1}), num_cycles=300)
    api_test(env(ruleset, options={"hands": 2}, bots={0: "easy"}), num_cycles=30)
    seed_test(lambda: env(ruleset, options={"hands": 1}), num_cycles=100)


@every_ruleset
@pytest.mark.parametrize("seed", range(2))
def test_the_masks_lead_to_each_legal_command_and_to_nothing_else(ruleset, seed):
    for game in positions(ruleset, seed):
        due = [game.game.play(command) for command in game.view().legal()]
        reached = list(outcomes(game))
        assert len(reached) == len(due) and all(each in due for each in reached)


@every_ruleset
def test_an_observation_is_the_same_whatever_the_cards_that_the_seat_cannot_see(ruleset):
    for game in positions(ruleset, 2, moves=40):
        for agent in game.agents:
            seen, twin = game.observe(agent), fork(game)
            assert game.observation_space(agent).contains(seen)
            assert agent == game.agent_selection or not seen["action_mask"].any()
            seat = game.view(agent).seat
            twin._go_on(Game(with_unseen_cards_shuffled(game.game.state, seat, Random(0))))
            assert all(np.array_equal(seen[x], twin.observe(agent)[x]) for x in seen)


def test_an_observation_shows_the_cards_and_the_move_so_far():
    game = next(x for x in positions("basic", 1) if ACTIONS.index("meld") in allowed(x))
    view, cards = game.view(), [name[5:] for name in ACTIONS if name.startswith("card ")]
    before = game.last()[0]["observation"]
    assert {cards[n] for n in before[game.layout["hand"]].nonzero()[0]} == {*view.cards}
    assert cards[before[game.layout["top"]].argmax()] == view.table.discard_pile[-1]
    assert before[game.layout["seats"]][0] == len(view.cards)
    game.step(ACTIONS.index("meld"))
    changed = (game.last()[0]["observation"] - before).nonzero()[0]
    assert list(changed) == [game.layout["chosen"].start + 1]


def test_an_agent_among_bots_plays_to_the_end_and_is_rewarded():
    game, rewards = env("canasta", options={"hands": 1}, bots={1: "easy", 3: "easy"}), {}
    game.reset(seed=np.int64(5))
    for agent in game.agent_iter():
        _, reward, has_ended, _, info = game.last()
        if has_ended:
            rewards[agent] = reward
        for action in [None] if has_ended else actions_for(rummy_bots.choose(game.view())):
            game.step(action)
    won = 1 if info["scores"][0] > info["scores"][1] else -1
    assert rewards == {"player_0": won, "player_2": won}


def test_a_seed_deals_as_the_library_does_and_fixes_the_episodes_after_it():
    def stocks(seed):
        (game := env("gin")).reset(seed=seed)
        first = game.game.stock
        game.reset()
        return first, game.game.stock

    assert stocks(7) == stocks(7) and stocks(7)[0] == Game.start("gin", seed=7).stock
    assert len({*stocks(7), *stocks(None), *stocks(None)}) == 6


@every_ruleset
def test_a_copy_plays_on_alike_and_apart(ruleset):
    (game := env(ruleset, RULESETS[ruleset].seats[-1], bots={0: "easy"})).reset(seed=1)
    twins = [deepcopy(game), pickle.loads(pickle.dumps(game))]
    for _ in range(10):
        action = allowed(game)[-1]
        for each in (game, *twins):
            each.step(action)
        seen = game.last()[0]["observation"]
        assert all(np.array_equal(each.last()[0]["observation"], seen) for each in twins)


def test_agents_that_a_wrapper_truncates_can_leave():
    (game := env("gin")).reset(seed=1)
    game.truncations = dict.fromkeys(game.agents, True)
    for _ in game.agent_iter(2):
        game.step(None)
    assert not game.agents


def test_text_shows_only_the_cards_of_the_agent_to_act():
    (game := env("gin", render_mode="ansi")).reset(seed=1)
    own, other = (game.game.view(x).cards for x in (game.view().seat, 1 - game.view().seat))
    assert " ".join(own) in game.render() and not any(card in game.render() for card in other)


def test_a_mistake_is_named_and_changes_nothing():
    with pytest.raises(RuntimeError, match="reset"):
        (game := env("gin")).step(0)
    game.reset(seed=1)
    for action in (ACTIONS.index("draw_stock"), len(ACTIONS), -1, None):
        with pytest.raises(ValueError, match=r"It allows 2 \(pass\), 1 \(take_discard\)"):
            game.step(action)
    assert game.game == Game.start("gin", seed=1)
    assert actions_for(commands.Pass()) == (2,)
    for wrong, told in (
        ({"seats": 3}, "played by 2"),
        ({"options": {"targit": 1}}, "no option"),
        ({"bots": {0: "easy", 1: "easy"}}, "must stay free"),
        ({"bots": ["easy"]}, "bots is like"),
        ({"bots": {0: "expert"}}, "neither"),
    ):
        with pytest.raises(ValueError, match=told):
            env("gin", **wrong)


def test_only_the_environment_needs_the_extra():
    script = (
        "import sys; sys.modules['numpy'] = sys.modules['pettingzoo'] = None\n"
        "import rummy_cli.main, rummy_client; print('imported'); import rummy_env"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert done.stdout == "imported\n" and "needs the extra `env`" in done.stderr
