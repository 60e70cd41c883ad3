"""What the arena prints."""

from collections.abc import Mapping, Sequence
from math import inf

import msgspec
from msgspec import Struct

from rummy_bots import arena
from rummy_bots.arena import Deal


class Figure(Struct):
    mean: float
    interval: float
    """Half the width of the 95% confidence interval. JSON has null for one that is infinite."""

    def as_share(self, sign: str = "") -> str:
        return f"{self.mean:{sign}.1%} ± {self.interval:.1%}"

    def as_points(self) -> str:
        return f"{self.mean:+.1f}" + (f" ± {self.interval:.1f}" if self.interval < inf else "")


class Score(Struct):
    bot: str
    seats: int
    wins: Figure
    margin: Figure
    """The points a game by which its seats beat the average of the other sides."""


class Comparison(Struct):
    """`bot` in the first bot's seats, and the first bot's figures less these."""

    bot: str
    wins: Figure
    margin: Figure
    wins_difference: Figure
    margin_difference: Figure


class GameResult(Struct):
    seating: list[str]
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class DealResult(Struct, omit_defaults=True):
    seed: int
    games: list[GameResult]
    versus: list[GameResult] = []


class Report(Struct):
    ruleset: str
    options: Mapping[str, object]
    seed: int
    bots: list[Score]
    versus: Comparison | None
    deals: list[DealResult]


def report(
    ruleset: str,
    options: Mapping[str, object],
    names: Sequence[str],
    versus: str | None,
    results: Sequence[Sequence[Deal]],
) -> Report:
    """Each of `results` is a deal as the line-up played it, and then as `versus` did."""
    own, first = [each[0] for each in results], names[0]
    scores = [Score(x, names.count(x), *_figures(own, x)) for x in dict.fromkeys(names)]
    deals = [DealResult(deal.seed, _games(deal, {})) for deal in own]
    comparison = None
    if versus:
        wins = arena.share([a.wins(first) - b.wins(first) for a, b in results])
        margin = arena.estimate([a.margin(first) - b.margin(first) for a, b in results])
        theirs = _figures([each[1] for each in results], first)
        comparison = Comparison(versus, *theirs, Figure(*wins), Figure(*margin))
        for deal, (_, played) in zip(deals, results, strict=True):
            deal.versus = _games(played, {first: versus})
    return Report(ruleset, options, own[0].seed, scores, comparison, deals)


def as_json(report: Report) -> str:
    return msgspec.json.encode(report).decode()


def as_text(report: Report) -> str:
    first, deals, seats = report.bots[0].bot, report.deals, sum(x.seats for x in report.bots)
    games = sum(len(deal.games) for deal in deals)
    lines = [f"{report.ruleset}: {games} games on {len(deals)} deals, with 95% intervals"]
    width = max(len(each.bot) for each in report.bots)
    for each in report.bots:
        lines.append(
            f"{each.bot:>{width}} wins {each.wins.as_share()}, where even is "
            f"{each.seats / seats:.1%}. Its margin is {each.margin.as_points()} points a game"
        )
    if other := report.versus:
        gain = other.wins_difference
        better = first if gain.mean > 0 else other.bot
        lines += [
            f"In {first}'s place, {other.bot} wins {other.wins.as_share()}. "
            f"Its margin is {other.margin.as_points()} points a game",
            f"The difference is {gain.as_share('+')} of the wins, and "
            f"{other.margin_difference.as_points()} points a game",
            f"{better} is better, beyond the interval"
            if abs(gain.mean) > gain.interval
            else "That is within the interval: more --games may tell them apart",
        ]
    return "\n".join([*lines, f"To play these deals again: --seed {report.seed}"])


def _figures(deals: Sequence[Deal], name: str) -> tuple[Figure, Figure]:
    margin = arena.estimate([deal.margin(name) for deal in deals])
    return Figure(*arena.rate(deals, name)), Figure(*margin)


def _games(deal: Deal, stand_in: Mapping[str, str]) -> list[GameResult]:
    return [
        GameResult([stand_in.get(x, x) for x in game.seating], game.scores, game.winners)
        for game in deal.games
    ]
