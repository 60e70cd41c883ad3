"""Bots against each other on the pure engine."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from math import inf
from signal import SIG_DFL, SIGINT, signal
from statistics import fmean, stdev
from traceback import format_exception
from typing import NamedTuple, TypeVar

from rummy_bots import LEVELS, Bot
from rummy_game import Game, Refusal
from rummy_game.cards import spell
from rummy_game.game import LOCAL
from rummy_game.rulesets import rules_of
from rummy_game.table import Table

_T = TypeVar("_T")


class Played(NamedTuple):
    """One game's result."""

    seating: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    margins: tuple[float, ...]
    """By seat, the points by which it beat the average of the other sides."""


class Deal(NamedTuple):
    """One game for each rotation of the seats, all from the same seed."""

    seed: int
    games: list[Played]

    def wins(self, name: str) -> float:
        """That bot's share of the wins."""
        shares = ([game.seating[x] == name for x in game.winners] or [False] for game in self.games)
        return fmean(map(fmean, shares))

    def margin(self, name: str) -> float:
        seats = (zip(game.seating, game.margins, strict=True) for game in self.games)
        return fmean(margin for each in seats for sitter, margin in each if sitter == name)


class Estimate(NamedTuple):
    mean: float
    interval: float
    """Half the width of the 95% confidence interval."""


class BotFailed(Exception):
    """The text names the bot, what it did, and the position."""


def positions(game: Game, bots: Sequence[tuple[str, Bot]]) -> Iterator[Game]:
    """`game`, and the position after each move. `bots` has a name and a function for each seat."""
    yield game
    while not game.is_over:
        name, bot = bots[game.to_act]
        try:
            command = bot(game.view())
        except (Exception, SystemExit) as error:
            below = error.__traceback__ and error.__traceback__.tb_next
            trace = "".join(format_exception(type(error), error, below))
            raise BotFailed(f"{name} raised an error {_where(game)}.\n{trace.rstrip()}") from None
        try:
            game = game.play(command)
        except (Refusal, LookupError, TypeError) as error:
            why = getattr(error, "detail", "Cards are a tuple of texts like 7H.")
            raise BotFailed(f"{name} played {command!r:.200} {_where(game)}. {why}") from None
        yield game


def play(game: Game, bots: Sequence[tuple[str, Bot]], until: Callable[[Table], object]) -> Table:
    return next(each.table for each in positions(game, bots) if until(each.table))


def _where(game: Game) -> str:
    deal, hand, cards = game.table.id.removeprefix(LOCAL), game.table.hand, game.view().cards
    return f"in seat {game.to_act} on deal {deal}, hand {hand}, holding {spell(cards)}"


def rotations(names: Sequence[str]) -> list[tuple[str, ...]]:
    """The distinct rotations of a line-up. Partners who swap places would replay the same game."""
    return list(dict.fromkeys((*names[turn:], *names[:turn]) for turn in range(len(names))))


def play_deal(
    ruleset: str,
    names: Sequence[str],
    options: Mapping[str, object],
    seed: int,
    find: Callable[[str], Bot] = LEVELS.__getitem__,
    keep: Callable[[int, Sequence[str], list[Game]], None] | None = None,
) -> Deal:
    """`find` gives the bot of each name. `keep` gets each game's number, seating and positions."""
    start, games = Game.start(ruleset, len(names), options, seed=seed), []
    for number, seating in enumerate(rotations(names), 1):
        played = positions(start, [(name, find(name)) for name in seating])
        kept = deque(played, None if keep else 1)
        if keep:
            keep(number, seating, list(kept))
        table = kept[-1].table
        games.append(Played(seating, table.scores, table.winners, _margins(table)))
    return Deal(seed, games)


def _margins(table: Table) -> tuple[float, ...]:
    sign, seats = -1 if rules_of(table.setup).finish.lowest_wins else 1, range(len(table.seats))
    rivals = ([table.scores[x] for x in seats if x not in table.side_of(seat)] for seat in seats)
    return tuple(sign * (own - fmean(x)) for own, x in zip(table.scores, rivals, strict=True))


def run(
    ruleset: str,
    names: Sequence[str],
    options: Mapping[str, object],
    seeds: Iterable[int],
    find: Callable[[str], Bot] = LEVELS.__getitem__,
) -> Iterator[Deal]:
    """Play each deal, on all cores. `find` is called in the processes that play."""
    return in_parallel(partial(play_deal, ruleset, names, options, find=find), seeds)


def in_parallel(
    work: Callable[[int], _T], seeds: Iterable[int], jobs: int | None = None
) -> Iterator[_T]:
    """With one job the bots play in this process, where a debugger or a profiler can see them."""
    if jobs == 1:
        yield from map(work, seeds)
        return
    # Ctrl-C then ends the processes that play at once, and with no traceback.
    with ProcessPoolExecutor(jobs, initializer=partial(signal, SIGINT, SIG_DFL)) as pool:
        try:
            yield from pool.map(work, seeds, chunksize=2)
        except BrokenProcessPool:
            raise BotFailed("A bot ended its process, or the system did.") from None


def estimate(samples: Sequence[float]) -> Estimate:
    """Games on one deal are not independent, so each deal must be one sample.

    With one sample the interval is infinite.
    """
    if len(samples) < 2:
        return Estimate(fmean(samples), inf)
    error = stdev(samples) / len(samples) ** 0.5
    return Estimate(fmean(samples), _students_t(len(samples) - 1) * error)


def _students_t(freedom: int) -> float:
    """The 97.5% point, to within 0.001. The series is Fisher's, in powers of 1 / `freedom`."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    terms = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534)
    return sum(term / freedom**power for power, term in enumerate(terms))


def share(samples: Sequence[float]) -> Estimate:
    """Like `estimate`, for shares of the wins or their differences."""
    # 1 - 2/3 and 1/3 differ as floats.
    if max(samples) - min(samples) < 1e-9:
        # With no spread to go by, the rule of three gives the interval.
        mean, interval = samples[0], 3 / len(samples)
    else:
        mean, interval = estimate(samples)
    return Estimate(mean, min(interval, 1))


def rate(deals: Sequence[Deal], name: str) -> Estimate:
    mean, interval = share([deal.wins(name) for deal in deals])
    # An interval that reaches both 0 and 1 already holds every share that there can be.
    return Estimate(mean, min(interval, max(mean, 1 - mean)))
