"""Bots against each other on the pure engine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from signal import SIG_DFL, SIGINT, signal
from statistics import NormalDist, fmean, stdev
from traceback import format_exception
from typing import NamedTuple, TypeAlias

from rummy_bots import LEVELS, Bot
from rummy_game import Game, Refusal, View
from rummy_game.cards import spell
from rummy_game.table import Table

Wins: TypeAlias = Mapping[str, float]


class Rate(NamedTuple):
    share: float
    margin: float
    """Half the width of the 95% confidence interval."""


class BotFailed(Exception):
    """The text names the bot, what it did, and the position."""


def play(game: Game, bots: Sequence[tuple[str, Bot]], until: Callable[[Table], object]) -> Table:
    """`bots` has a name and a function for each seat."""
    while not until(game.table):
        (name, bot), view = bots[game.to_act], game.view()
        try:
            command = bot(view)
        except (Exception, SystemExit) as error:
            trace = "".join(
                format_exception(
                    type(error), error, error.__traceback__ and error.__traceback__.tb_next
                )
            )
            raise BotFailed(f"{name} raised an error {_where(view)}.\n{trace.rstrip()}") from None
        try:
            game = game.play(command)
        except (Refusal, LookupError, TypeError) as error:
            why = (
                error.detail
                if isinstance(error, Refusal)
                else "Cards are a tuple of texts like 7H."
            )
            raise BotFailed(f"{name} played {command!r:.200} {_where(view)}. {why}") from None
    return game.table


def _where(view: View) -> str:
    table = view.table
    deal = table.id.removeprefix("arena-")
    return f"in seat {view.seat} on deal {deal}, hand {table.hand}, holding {spell(view.cards)}"


def rotations(names: Sequence[str]) -> list[tuple[str, ...]]:
    """The distinct rotations of a line-up. Partners who swap places would replay the same game."""
    return list(dict.fromkeys((*names[turn:], *names[:turn]) for turn in range(len(names))))


def play_rotations(
    ruleset: str,
    names: Sequence[str],
    options: Mapping[str, object],
    deal: int,
    find: Callable[[str], Bot] = LEVELS.__getitem__,
) -> Wins:
    """One game with the line-up in each position. Returns each name's share of the wins."""
    wins = dict.fromkeys(names, 0.0)
    start = Game.start(ruleset, len(names), options, seed=deal)
    for seating in (seatings := rotations(names)):
        seated = [(name, find(name)) for name in seating]
        winners = play(start, seated, lambda table: table.is_over).winners
        for seat in winners:
            wins[seated[seat][0]] += 1 / len(winners) / len(seatings)
    return wins


def run(
    ruleset: str,
    names: Sequence[str],
    options: Mapping[str, object],
    deals: range,
    find: Callable[[str], Bot] = LEVELS.__getitem__,
) -> Iterator[Wins]:
    """`find` gives the bot of each name. It is called in the processes that play."""
    play_deal = partial(play_rotations, ruleset, names, options, find=find)
    # Ctrl-C then ends the processes that play at once, and with no traceback.
    with ProcessPoolExecutor(initializer=partial(signal, SIGINT, SIG_DFL)) as pool:
        try:
            yield from pool.map(play_deal, deals, chunksize=2)
        except BrokenProcessPool:
            raise BotFailed("A bot ended its process, or the system did.") from None


def rate(results: Sequence[Wins], name: str) -> Rate:
    """Games on one deal are not independent, so each deal counts as one sample."""
    shares = [wins[name] for wins in results]
    share, deals = fmean(shares), len(shares)
    if len(set(shares)) == 1:
        # With no spread to go by, the rule of three gives the interval.
        return Rate(share, min(3 / deals, 1))
    return Rate(share, NormalDist().inv_cdf(0.975) * stdev(shares) / deals**0.5)
