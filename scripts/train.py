"""Teach `hard` to judge positions: python scripts/train.py NAME SECONDS

NAME is one of `practice_table.GAMES`. It needs `pip install numba`, and rewrites
`rummy_bots/hard/weights/NAME.json`, which calls for a new revision of the bot.

This is policy iteration. At a decision, the best few moves and one at random are each played out to
the end of the hand on the same cards. A small network learns by how many points they differ, and
then plays the next round of hands.
"""

import json
import sys
import time
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from practice_table import BRANCHES, GAMES, HIDDEN, SIZE, Net, gather

from rummy_bots.hard import learnt

ROUND, REMEMBERED, BATCH = 40_000, 25, 512


class Learner:
    """One hidden layer of rectifiers, and an output for each way to end a move. Fitted by Adam."""

    def __init__(self, first_rows):
        self.rng = np.random.default_rng(0)
        self.mean, self.spread = first_rows.mean(0, "f4"), first_rows.std(0, "f4") + 0.3
        shapes = ((SIZE, HIDDEN), (HIDDEN,), (HIDDEN, 3), (3,))
        self.weights = [self.rng.normal(0, 0.1, each).astype("f4") for each in shapes]
        self.smoothed = [each.copy() for each in self.weights]
        self.moments = [[np.zeros_like(each) for each in self.weights] for _ in range(2)]

    def fit(self, rows, ends, points, heed, steps, rate):
        for _ in range(steps):
            picked = self.rng.integers(len(rows), size=BATCH)
            slopes = self._slopes(rows[picked], ends[picked], points[picked], heed[picked])
            means, squares = self.moments
            for n, slope in enumerate(slopes):
                means[n] += 0.1 * (slope - means[n])
                squares[n] += 0.01 * (slope * slope - squares[n])
                step = means[n] / (np.sqrt(squares[n]) + 1e-6) + 0.02 * self.weights[n]
                self.weights[n] -= rate * step
                self.smoothed[n] += 0.005 * (self.weights[n] - self.smoothed[n])

    def net(self):
        inner, bias, outer, last = self.smoothed
        inner = inner / self.spread[:, None]
        return Net(
            *(np.ascontiguousarray(x, "f4") for x in (inner, bias - self.mean @ inner, outer, last))
        )

    def _slopes(self, rows, ends, points, heed):
        inner, bias, outer, last = self.weights
        seen = ((rows - self.mean) / self.spread).astype("f4").reshape(-1, SIZE)
        hidden, by_end = np.maximum(seen @ inner + bias, 0), np.eye(3, dtype="f4")[ends.ravel()]
        error = ((hidden @ outer + last) * by_end).sum(1).reshape(-1, BRANCHES) - points
        # Only the differences between one decision's moves count.
        error -= (error * heed).sum(1, keepdims=True) / heed.sum(1, keepdims=True)
        out = by_end * (error * heed / BATCH).reshape(-1, 1)
        back = out @ outer.T * (hidden > 0)
        return seen.T @ back, back.sum(0), hidden.T @ out, out.sum(0)


def save(name, net):
    def whole(weights, scale):
        return np.rint(weights * scale).astype(int).tolist()

    one = learnt.ONE
    parts = {
        "inner": whole(net.inner.T, one),
        "bias": whole(net.bias, one),
        "outer": whole(net.outer.T, one),
        "last": whole(net.last, one * one),
    }
    file = Path(learnt.__file__).with_name("weights") / f"{name}.json"
    file.write_text(json.dumps(parts, separators=(",", ":")).replace("],", "],\n") + "\n")


def main(name, seconds):
    game, kept, learner = GAMES[name], [], None
    net = Net(*(np.zeros(x, "f4") for x in ((SIZE, HIDDEN), HIDDEN, (HIDDEN, 3), 3)))
    gather(game, net, False, 0, 1)  # Compiled once, before the fork.
    began, done = time.monotonic(), 0
    with Pool(2) as pool:
        while (left := 1 - (time.monotonic() - began) / seconds) > 0:
            tasks = [(game, net, done > 1, 2 * done + n, ROUND // 2) for n in (1, 2)]
            found, done = pool.starmap(gather, tasks), done + 1
            # Early rounds, of poorer play, are forgotten sooner.
            kept = [*kept, *found][-2 * min(1 + done // 2, REMEMBERED) :]
            data = [np.concatenate([each[part] for each in kept]) for part in range(4)]
            learner = learner or Learner(data[0][:, 0])
            learner.fit(*data, steps=400 if done > 3 else 1000, rate=0.001 + 0.006 * left)
            save(name, net := learner.net())
            print(f"round {done}: {np.mean([x[4] for x in found]):+.2f} points a hand", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], float(sys.argv[2]))
