"""Bots against each other on the pure engine."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from hashlib import sha256
from multiprocessing import Pool
from signal import SIG_IGN, SIGINT, signal
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple, TypeAlias

from rummy_bots import LEVELS, Bot
from rummy_game import lobby
from rummy_game.decide import decide
from rummy_game.shuffle import Secret
from rummy_game.state import State
from rummy_game.table import Table
from rummy_game.view import view_of

Wins: TypeAlias = Mapping[str, float]


class Rate(NamedTuple):
    share: float
    margin: float
    """Half the width of the 95% confidence interval."""


def set_table(ruleset: str, seats: int, deal: int, options: Mapping[str, object]) -> State:
    """The same `deal` gives the same cards, whoever sits where."""
    asked = lobby.NewGame(ruleset, seats, options, bots=["medium"] * seats)
    secret = Secret(sha256(f"arena:{deal}".encode()).digest())
    return lobby.create(f"arena-{deal}", "arena", asked, secret, "").state


def play(state: State, bots: Sequence[Bot], until: Callable[[Table], object]) -> Table:
    while not until(state.table):
        seat = state.table.now.to_act[0]
        state = decide(state, seat, bots[seat](view_of(state, seat)), "bot").state
    return state.table


def play_rotations(
    ruleset: str,
    names: Sequence[str],
    options: Mapping[str, object],
    deal: int,
    bots: Mapping[str, Bot] = LEVELS,
) -> Wins:
    """One game with the line-up in each position. Returns each name's share of the wins."""
    wins = dict.fromkeys(names, 0.0)
    start = set_table(ruleset, len(names), deal, options)
    for turn in range(len(names)):
        seated = [*names[turn:], *names[:turn]]
        winners = play(start, [bots[name] for name in seated], lambda table: table.winners).winners
        for seat in winners:
            wins[seated[seat]] += 1 / len(winners) / len(names)
    return wins


def run(
    ruleset: str,
    names: Sequence[str],
    options: Mapping[str, object],
    deals: range,
    bots: Mapping[str, Bot] = LEVELS,
) -> Iterator[Wins]:
    with Pool(os.cpu_count(), initializer=partial(signal, SIGINT, SIG_IGN)) as pool:
        yield from pool.imap(partial(play_rotations, ruleset, names, options, bots=bots), deals, 2)


def rate(results: Sequence[Wins], name: str) -> Rate:
    """Games on one deal are not independent, so each deal counts as one sample."""
    shares = [wins[name] for wins in results]
    share, deals = fmean(shares), len(shares)
    if deals == 1 or share in (0, 1):
        # With no spread to go by, the rule of three gives the interval.
        return Rate(share, min(3 / deals, 1))
    return Rate(share, NormalDist().inv_cdf(0.975) * stdev(shares) / deals**0.5)
