"""Reads the line-up and the options, and plays the deals."""

import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from math import ceil
from pathlib import Path

import click

from rummy_bots import arena
from rummy_cli.arena import reporting, saving
from rummy_cli.arena.loading import find
from rummy_cli.progress import ticker
from rummy_game import Game, Refusal
from rummy_game.game import random_seed
from rummy_game.rulesets import find_ruleset


@dataclass(frozen=True)
class Contest:
    ruleset: str
    names: list[str]
    options: Mapping[str, object]
    versus: str | None
    folder: Path | None

    def play(self, seed: int) -> list[arena.Deal]:
        """The deal as the line-up plays it, and then with `versus` in the first bot's seats."""
        stand_ins = [{}, {self.names[0]: self.versus}] if self.versus else [{}]
        # Standard output is kept for the report.
        with redirect_stdout(sys.stderr):
            self.load()
            return [self._play(seed, each) for each in stand_ins]

    @property
    def bots(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (*self.names, self.versus))))

    def load(self) -> None:
        """Every process loads the bots in one order, and all before any of them plays."""
        for name in self.bots:
            find(name)

    def _play(self, seed: int, stand_in: dict[str, str]) -> arena.Deal:
        def keep(number: int, seating: Sequence[str], positions: list[Game]) -> None:
            assert self.folder is not None
            path = self.folder / f"{seed}-{number}{'-versus' if stand_in else ''}.json"
            players = saving.player_names(self.bots)
            saving.save(path, [players[stand_in.get(name, name)] for name in seating], positions)

        play = partial(arena.play_deal, self.ruleset, self.names, self.options, seed)
        return play(lambda name: find(stand_in.get(name, name)), keep if self.folder else None)


def hold(
    bots: Sequence[str],
    *,
    ruleset: str,
    settings: Sequence[str],
    games: int,
    seed: int | None,
    versus: str | None,
    folder: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play the bots against each other, and print how each did."""
    names, options = _line_up(ruleset, list(map(_spelt, bots))), dict(map(_option, settings))
    try:
        Game.start(ruleset, len(names), options)
    except Refusal as refusal:
        advice = "Name one bot for each seat. " if refusal.detail.startswith("seats") else ""
        raise click.UsageError(advice + refusal.detail) from None
    contest = Contest(ruleset, names, options, versus and _spelt(versus), folder)
    if contest.versus and len(set(names)) == 1:
        raise click.UsageError(f"--versus takes every seat of {names[0]}, so name an opponent too.")
    with redirect_stdout(sys.stderr):
        contest.load()
    first = random_seed() if seed is None else seed
    seeds, results = range(first, first + ceil(games / len(arena.rotations(names)))), []
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        with ticker() as show:
            for result in arena.in_parallel(contest.play, seeds, jobs):
                results.append(result)
                show(f"Playing: {len(results):,} of {len(seeds):,} deals")
    except arena.BotFailed as failure:
        raise click.ClickException(str(failure)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot save the games: {error}") from None
    report = reporting.report(ruleset, options, names, contest.versus, results)
    click.echo(reporting.as_json(report) if as_json else reporting.as_text(report))


def _spelt(name: str) -> str:
    return name if ":" in name else name.lower()


def _line_up(ruleset: str, names: list[str]) -> list[str]:
    """The last bot named fills any seats that the ruleset still needs."""
    return names + [names[-1]] * (find_ruleset(ruleset).seats[0] - len(names))


def _option(setting: str) -> tuple[str, object]:
    name, _, value = setting.partition("=")
    try:
        return name.strip(), json.loads(value.lower())
    except ValueError:
        raise click.UsageError(
            f"Write an option as target=100 or ace_high=true, not {setting!r}."
        ) from None
