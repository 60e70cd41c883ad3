"""`rummy arena`."""

import sys
from collections.abc import Sequence
from math import ceil

import click

from rummy_bots import arena
from rummy_game.refusals import Refusal
from rummy_game.rulesets import find_ruleset


def hold(ruleset: str, levels: Sequence[str], games: int, seed: int) -> None:
    """The last level named fills any seats that the ruleset still needs."""
    levels = [*levels, *[levels[-1]] * (find_ruleset(ruleset).seats[0] - len(levels))]
    try:
        find_ruleset(ruleset).settle_seats(len(levels))
    except Refusal as refusal:
        raise click.UsageError(f"Name one level for each seat. {refusal.detail}") from None
    deals = range(seed, seed + ceil(games / len(levels)))
    playing = arena.run(ruleset, levels, {}, deals)
    with click.progressbar(playing, len(deals), "Playing", file=sys.stderr) as bar:
        results = list(bar)
    click.echo(f"{ruleset}: {len(deals) * len(levels)} games, deals {deals[0]} to {deals[-1]}")
    for level in dict.fromkeys(levels):
        (share, margin), seats = arena.rate(results, level), levels.count(level)
        click.echo(
            f"{level:>6} wins {share:6.1%} ± {margin:.1%} (95%), with {seats} of {len(levels)} "
            f"seats, where even is {seats / len(levels):.1%}"
        )
