"""The subcommands of `rummy` that need no server of their own, and their options."""

import os
import sys
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Any, Final

import click

from rummy_cli import files, player_keys, replaying, server_keys, tables, tabulating, verifying
from rummy_cli.arena.contest import hold
from rummy_game.rulesets import RULESETS

_WHAT_TO_INSTALL: Final = (
    "For `serve` and the server's other commands, install rummy-service: run `pip install .` at "
    "the root of the repository."
)
_PATH: Final = click.Path(path_type=Path, readable=False)
_file = click.argument("file", type=_PATH)
_files = click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=_PATH)


class _Commands(click.Group):
    """The server's package adds its own subcommands. Without it, this says where to get them."""

    @property
    def has_server(self) -> bool:
        return "serve" in self.commands

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not (self.has_server or args[0] in self.commands or ctx.resilient_parsing):
            ctx.fail(f"rummy-client has no command {args[0]!r}. {_WHAT_TO_INSTALL}")
        return super().resolve_command(ctx, args)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if not self.has_server:
            formatter.write_paragraph()
            formatter.write_text(_WHAT_TO_INSTALL)


def _show_version(context: click.Context, _: click.Parameter, is_asked: bool) -> None:
    if is_asked:
        package = "rummy-service" if main.has_server else "rummy-client"
        click.echo(f"rummy, version {version(package)}")
        context.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and exit.",
)
@click.pass_context
def main(context: click.Context) -> None:
    """A Rummy server whose every hand can be verified."""
    if os.environ.get("NO_COLOR"):
        context.color = False
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")


@main.command()
@_files
@click.option(
    "--key",
    "trusted",
    multiple=True,
    type=files.public_key,
    metavar="HEX",
    help="A public key to trust. May be repeated.",
)
@click.option(
    "--withdrawn",
    multiple=True,
    type=files.public_key,
    metavar="HEX",
    help="A stolen key. Nothing that it signed or endorsed counts. May be repeated.",
)
@click.option(
    "--endorsements",
    "listings",
    multiple=True,
    type=_PATH,
    metavar="FILE",
    help="A saved reply of GET /v1/keys, for its endorsements and its withdrawn keys.",
)
@click.option(
    "--receipt",
    "kept",
    multiple=True,
    type=_PATH,
    metavar="FILE",
    help="Receipts that you kept. May be repeated.",
)
@click.option(
    "--player",
    "known",
    multiple=True,
    type=player_keys.known_key,
    metavar="ID=KEY",
    help="List this player's seats that have none of the keys given. May be repeated.",
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print the report as JSON. Of many, one a line."
)
def verify(
    *,
    paths: tuple[Path, ...],
    trusted: tuple[str, ...],
    withdrawn: tuple[str, ...],
    listings: tuple[Path, ...],
    kept: tuple[Path, ...],
    known: tuple[player_keys.KnownKey, ...],
    as_json: bool,
) -> None:
    """Audit exported games and tournaments, offline. A FILE holds exports, or is a mirror's folder.

    Exits with 1 if any is faulty, else 2 if any is unreadable, else 3 if no trusted key signed one
    or a --player sat without their key, else 4 if one is incomplete or a trusted receipt's game is
    missing, and 0 if all are sound.
    """
    receipts = [receipt for path in kept for receipt in files.load_receipts(path)]
    reached = server_keys.trusted(
        trusted, withdrawn, receipts, [*listings, *server_keys.of_mirrors(paths)]
    )
    code = verifying.verify(paths, list(reached), receipts, known, as_json=as_json)
    for note in server_keys.notes(trusted, reached):
        click.echo(note, err=as_json)
    sys.exit(code)


@main.command()
@_files
@click.option(
    "--of",
    type=click.Choice(list(tables.COLUMNS), case_sensitive=False),
    default="moves",
    show_default=True,
    help="A row for each move, or for each seat of a hand or of a game.",
)
def tabulate(paths: tuple[Path, ...], of: str) -> None:
    """Print finished hands as CSV. A FILE holds exports, or is a mirror's folder.

    The three tables join on game, hand and seat. A game that is faulty or unreadable is named and
    left out, and the exit code is then 1 or 2.
    """
    sys.exit(tabulating.tabulate(paths, of))


@main.command()
@click.argument("server")
@click.argument("folder", type=_PATH)
@click.option(
    "--key",
    "keys",
    multiple=True,
    type=files.public_key,
    metavar="HEX",
    help="A public key to trust, in place of those that FOLDER has kept. May be repeated.",
)
@click.option(
    "--token", metavar="TOKEN", help="Also keep this player's private games and tournaments."
)
@click.option(
    "--checkpoint",
    "checkpoints",
    multiple=True,
    type=_PATH,
    metavar="FILE",
    help="A checkpoint that the log must extend. May be repeated.",
)
@click.option(
    "--receipt",
    "receipts",
    multiple=True,
    type=_PATH,
    metavar="FILE",
    help="Receipts, whose games must be entered once they end. May be repeated.",
)
@click.option("--accept-loss", is_flag=True, help="Go on after the log has taken a new id.")
@click.option("--recheck", is_flag=True, help="Also fetch the games that are kept already.")
def mirror(server: str, folder: Path, **options: Any) -> None:
    """Keep a verified copy of a SERVER's public log, games and tournaments in FOLDER.

    Exits with 0 if all is in order, and with 1 if the server is at fault, with the evidence in
    FOLDER. Exits with 2 if it could not finish: the next run goes on from there.
    """
    # This loads the whole client, which the other commands need not wait for.
    from rummy_cli.mirror import run as mirroring

    sys.exit(mirroring.mirror(server, folder, mirroring.Options(**options)))


@main.command()
@_file
@click.option("--game", metavar="ID", help="Of a tournament, tell only this game.")
@click.option("--hand", type=click.IntRange(1), metavar="N", help="Tell only this hand.")
@click.option("--seat", type=click.IntRange(0), metavar="N", help="Show only what this seat saw.")
def replay(file: Path, game: str | None, hand: int | None, seat: int | None) -> None:
    """Tell an exported game move by move, or each game of a tournament."""
    sys.exit(replaying.replay(file, game, hand, seat))


@main.command()
@click.argument("bots", nargs=-1)
@click.option(
    "--ruleset", default=next(iter(RULESETS)), show_default=True, type=click.Choice(list(RULESETS))
)
@click.option("--option", "settings", multiple=True, metavar="NAME=VALUE", help="Of the ruleset.")
@click.option("--games", default=200, show_default=True, type=click.IntRange(1))
@click.option(
    "--seed",
    type=click.IntRange(0, 10**40),
    metavar="N",
    help="The first deal. By default a large one is drawn, so that no bot can guess it.",
)
@click.option(
    "--versus", metavar="BOT", help="Also play the deals with BOT in the first bot's place."
)
@click.option("--save", "folder", type=_PATH, metavar="FOLDER", help="Write each game's export.")
@click.option("--jobs", type=click.IntRange(1), metavar="N", help="Cores to use. Default: all.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each deal's result.")
def arena(bots: tuple[str, ...], **options: Any) -> None:
    """Play bots against each other, one a seat: by default, hard against medium.

    A bot is easy, medium, hard, or your own as module:function or file.py:function. Each deal is
    played once for every rotation of the seats, with no server. Partners sit opposite: name two
    pairs as a b a b.

    In saved games, each bot sits as a player of its own name. Two bots of one name get -1 and -2,
    and a bot's second seat gets #2. No server signed those games.
    """
    hold(bots or ("hard", "medium"), **options)
