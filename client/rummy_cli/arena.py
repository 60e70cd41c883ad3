"""`rummy arena`."""

import json
import sys
from collections.abc import Sequence
from functools import cache
from math import ceil
from pathlib import Path
from pkgutil import resolve_name

import click

from rummy_bots import LEVELS, Bot, arena
from rummy_cli.progress import ticker
from rummy_game import Game, Refusal
from rummy_game.rulesets import find_ruleset


def hold(
    ruleset: str, names: Sequence[str], settings: Sequence[str], games: int, seed: int
) -> None:
    """Play the bots against each other, and print how often each wins.

    The last bot named fills any seats that the ruleset still needs. In a game of partners, two
    named bots each play a whole side.
    """
    names = [name if ":" in name else name.lower() for name in names]
    fewest = find_ruleset(ruleset).seats[0]
    if len(names) == 2 and Game.start(ruleset, fewest).view().rules.has_partners:
        names *= fewest // 2
    names += [names[-1]] * (fewest - len(names))
    options = dict(map(_option, settings))
    try:
        Game.start(ruleset, len(names), options)
    except Refusal as refusal:
        advice = "Name one bot for each seat. " if refusal.detail.startswith("seats") else ""
        raise click.UsageError(advice + refusal.detail) from None
    for name in names:
        _find(name)
    games_a_deal = len(arena.rotations(names))
    deals = range(seed, seed + ceil(games / games_a_deal))
    playing, results = arena.run(ruleset, names, options, deals, _find), []
    try:
        with ticker() as show:
            for result in playing:
                results.append(result)
                show(f"Playing: {len(results):,} of {len(deals):,} deals")
    except arena.BotFailed as failure:
        raise click.ClickException(str(failure)) from None
    click.echo(f"{ruleset}: {len(deals) * games_a_deal} games, deals {deals[0]} to {deals[-1]}")
    for name in dict.fromkeys(names):
        (share, margin), seats = arena.rate(results, name), names.count(name)
        click.echo(
            f"{name:>{max(6, *map(len, names))}} wins {share:6.1%} ± {margin:.1%} (95%), with "
            f"{seats} of {len(names)} seats, where even is {seats / len(names):.1%}"
        )


def _option(setting: str) -> tuple[str, object]:
    name, _, value = setting.partition("=")
    try:
        return name.strip(), json.loads(value.lower())
    except ValueError:
        raise click.UsageError(
            f"Write an option as target=100 or ace_high=true, not {setting!r}."
        ) from None


@cache
def _find(name: str) -> Bot:
    """Load a bot: a level, `module:function` in the current folder, or `path/file.py:function`."""
    if name in LEVELS:
        return LEVELS[name]
    module, _, function = name.rpartition(":")
    if not module:
        raise click.UsageError(f"{name!r} is neither {', '.join(LEVELS)} nor module:function.")
    folder = Path.cwd()
    if module.endswith(".py"):
        folder, module = (path := Path(module).expanduser().resolve()).parent, path.stem
    sys.path.insert(0, str(folder))
    try:
        bot: Bot = resolve_name(f"{module}:{function}")
    except (Exception, SystemExit) as error:
        raise click.ClickException(f"Cannot load {name}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise click.ClickException(f"Cannot load {name}: it is not a function.")
    return bot
