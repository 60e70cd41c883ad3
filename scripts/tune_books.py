"""Tune the values of `hard` in a game of books, against `medium`, by SPSA.

    python scripts/tune_books.py canasta 4 300

It plays single hands for that many seconds, on deals that the arena never uses, and prints a
`Weights` for rummy_bots/books/weights.py.
"""

import sys
import time
from functools import partial
from itertools import count
from multiprocessing import Pool
from random import Random

from rummy_bots import books
from rummy_bots.books.position import Weights
from rummy_bots.books.weights import hard_weights, medium_weights
from rummy_game import Game
from rummy_game.events import HandEnded

STEPS = (15, 25, 30, 8, 1, 12, 1, 1, 150)
"""How far each weight is moved in a trial."""
RATE = 1 / 25_000
BATCH = 40


def margin(start: Game, weights: Weights, side: int) -> int:
    game = start
    while game.table.hand == 1:
        view = game.view()
        own = weights if view.seat % 2 == side else medium_weights(view.rules)
        game = game.play(books.appraise(view, own)[0].command)
    points = next(each.points for each in game.events if isinstance(each, HandEnded))
    return points[side] - points[1 - side]


def trial(ruleset: str, seats: int, values: list[float], deal: int) -> list[float]:
    """Estimate each weight's slope, by playing one deal with two opposite changes."""
    rng, start = Random(deal), Game.start(ruleset, seats, {"hands": 2}, seed=-deal)
    signs = [rng.choice((-1, 1)) for _ in STEPS]
    moved = list(zip(values, signs, STEPS, strict=True))
    up, down = (
        Weights(True, *(x + way * sign * step for x, sign, step in moved)) for way in (1, -1)
    )
    gain = margin(start, up, deal % 2) - margin(start, down, deal % 2)
    return [gain * sign for sign in signs]


def main(ruleset: str, seats: int, seconds: int) -> None:
    first = hard_weights(Game.start(ruleset, seats).view().rules)
    values = [getattr(first, name) for name in Weights.__struct_fields__[1:]]
    stop = time.monotonic() + seconds
    with Pool() as pool:
        for deal in count(1, BATCH):
            gains = pool.map(partial(trial, ruleset, seats, values), range(deal, deal + BATCH))
            sums = zip(values, STEPS, map(sum, zip(*gains, strict=True)), strict=True)
            values = [weight + RATE * step * gain for weight, step, gain in sums]
            if time.monotonic() > stop:
                break
    print(Weights(True, *(round(each, 1) for each in values)))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
