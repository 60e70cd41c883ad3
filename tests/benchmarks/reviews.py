"""Whether following a review's marks wins more, and whether they cost what they say.

A `medium` that plays the better move wherever its own would be marked meets plain ones. From the
first mark of single hands, both moves are played out on the same cards, with `hard` in that seat.
"""

from multiprocessing import Pool
from statistics import fmean, stdev

from rummy_bots import arena, hard, medium
from rummy_bots.hard.advice import better_than
from rummy_game import Game

TABLES = {"straight": 4, "basic": 4, "gin": 2, "five_hundred": 3}
GAMES, HANDS = 400, 1000


def heeding(view):
    advice = better_than(view, own := medium.choose(view))
    return advice.better if advice else own


def margin(game):
    bots = [("", hard.choose), *[("", medium.choose)] * (len(game.table.seats) - 1)]
    own, *others = arena.play(game, bots, lambda table: table.hands_finished).scores
    return (own - fmean(others)) * (-1 if game.view(0).rules.finish.lowest_wins else 1)


def first_mark(ruleset, seed):
    game = Game.start(ruleset, TABLES[ruleset], seed=seed)
    while not game.table.hands_finished:
        own = medium.choose(view := game.view())
        if view.seat == 0 and (advice := better_than(view, own)) and advice.points:
            return advice.points, margin(game.play(advice.better)) - margin(game.play(own))
        game = game.play(own)
    return None


def run(_):
    bots = {"heeding": heeding, "medium": medium.choose}
    for ruleset, seats in TABLES.items():
        names = ["heeding", *["medium"] * (seats - 1)]
        results = list(arena.run(ruleset, names, {}, range(GAMES // seats), bots.get))
        yield ruleset, "wins {:.1%} ± {:.1%}".format(*arena.rate(results, "heeding"))
        if hard.values_are_points(Game.start(ruleset).view()):
            with Pool() as pool:
                marks = pool.starmap(first_mark, [(ruleset, seed) for seed in range(HANDS)], 20)
            said, real = zip(*filter(None, marks), strict=True)
            spread = 1.96 * stdev(real) / len(real) ** 0.5
            yield (
                f"{len(said)} marks",
                f"said {fmean(said):.1f}, cost {fmean(real):.1f} ± {spread:.1f}",
            )
