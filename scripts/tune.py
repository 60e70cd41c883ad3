"""Tune `hard` where it has no network: python scripts/tune.py RULESET SEATS ROUNDS PAIRS

An evolution strategy on single hands against `medium`. It uses negative deal numbers, which
`rummy arena` never plays. Copy the last line into `rummy_bots/hard/styles.py`.
"""

import sys
from functools import partial
from math import exp
from multiprocessing import Pool
from random import Random
from statistics import fmean

from msgspec.structs import astuple, replace

from rummy_bots import arena, hard, medium
from rummy_bots.hard.styles import Style, style_for
from rummy_game import Game
from rummy_game.consequences import carry_out
from rummy_game.rulesets import rules_of
from rummy_game.state import State

SPREAD = 0.6


def margin(ruleset, seats, deal, weights):
    """By how many points `hard` beats the others' average, in one hand."""
    state = Game.start(ruleset, seats, seed=deal).state
    finish = rules_of(state.table.setup).finish
    skipped = deal % min(finish.hands or 1, 7)
    table = replace(state.table, hand=skipped, hands_finished=skipped)
    state = carry_out(State(table, state.hidden), []).state
    seat, bots = deal // 7 % seats, [("medium", medium.choose)] * seats
    bots[seat] = "hard", lambda view: hard.appraise(view, Style(*weights))[0].command
    scores = list(
        arena.play(Game(state), bots, lambda table: table.hands_finished > skipped).scores
    )
    own = scores.pop(seat)
    return (own - fmean(scores)) * (-1 if finish.lowest_wins else 1)


def probe(ruleset, seats, weights, deal):
    """Play one hand twice, with the weights nudged in opposite directions."""
    rng = Random(deal)
    nudge = [rng.choice((-1, 1)) for _ in weights]
    tried = (
        [w * exp(way * SPREAD * n) for w, n in zip(weights, nudge, strict=True)] for way in (1, -1)
    )
    return nudge, *(margin(ruleset, seats, deal, each) for each in tried)


def main(ruleset, seats, rounds, pairs):
    weights = astuple(style_for(Game.start(ruleset, seats).view().rules))
    with Pool() as pool:
        for done in range(rounds):
            deals = range(-(done + 1) * pairs, -done * pairs)
            probes = pool.map(partial(probe, ruleset, seats, weights), deals, 20)
            noise = (fmean((up - down) ** 2 for _, up, down in probes) / pairs) ** 0.5
            slopes = [
                fmean(n[i] * (up - down) for n, up, down in probes) for i in range(len(weights))
            ]
            # A step is proportional to its slope over the noise, up to a limit.
            steps = [max(-0.5, min(0.5, 0.12 * slope / noise)) for slope in slopes]
            weights = [round(w * exp(step), 3) for w, step in zip(weights, steps, strict=True)]
            average = fmean(up + down for _, up, down in probes) / 2
            print(f"{average:+.2f} a hand: Style{tuple(weights)}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
