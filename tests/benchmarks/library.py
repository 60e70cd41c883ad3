"""The environment's steps in gin, beside RLCard's if that is installed, and `Game.sample`."""

import time
from importlib.util import find_spec
from random import Random
from statistics import median

import rummy_bots
import rummy_env
from rummy_game import Game
from rummy_game.rulesets import RULESETS

RUNS, SECONDS = 5, 1


def our_hands(rng):
    """Yields the steps of each hand. Like RLCard's, an episode is one hand."""
    env = rummy_env.env("gin", options={"hands": 1})
    env.reset(seed=1)
    while True:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, has_ended, _, _ = env.last()
            env.step(None if has_ended else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += not has_ended
        yield steps


def rlcard_hands(rng):
    import rlcard

    env = rlcard.make("gin-rummy", config={"seed": 1})
    while True:
        (state, _), steps = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            steps += 1
        yield steps


def rate(hands):
    start, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < SECONDS:
        steps += next(hands)
    return steps / elapsed


def sample_seconds(ruleset):
    """At the largest table, through 300 moves of bots."""
    game = Game.start(ruleset.id, ruleset.seats[-1])
    for seed in range(300):
        view, start = game.view(), time.perf_counter()
        Game.sample(view, seed)
        yield time.perf_counter() - start
        if (game := game.play(rummy_bots.choose(view))).is_over:
            return


def run(folder):
    players = {"rummy_env": our_hands(Random(1))}
    if find_spec("rlcard"):
        players["RLCard"] = rlcard_hands(Random(1))
    for hands in players.values():
        next(hands)
    runs = [[rate(hands) for hands in players.values()] for _ in range(RUNS)]
    for name, rates in zip(players, zip(*runs, strict=True), strict=True):
        yield f"{name}, steps a second", f"{median(rates):,.0f}"
    for ruleset in RULESETS.values():
        yield f"a sample of {ruleset.id}", f"{1e6 * median(sample_seconds(ruleset)):.0f} µs"
