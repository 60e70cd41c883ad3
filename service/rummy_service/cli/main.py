"""The whole `rummy` command: that of `rummy_cli`, with the server's subcommands added.

Each imports the server's code itself. That takes most of a second, which the others need not wait
for.
"""

import sys
from pathlib import Path

import click

from rummy_cli.main import main

__all__ = ["main"]

_file = click.argument("file", type=click.Path(path_type=Path, readable=False))
_host = click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
_port = click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks one."
)
_data = click.option(
    "--data",
    default="rummy-data",
    show_default=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Folder for games and secrets.",
)


@main.command()
@_host
@_port
@_data
def serve(host: str, port: int, data: Path) -> None:
    """Run everything: API, workers, and a private Redis unless REDIS_URL is set."""
    from rummy_service.launch import roles

    roles.serve(host, port, data)


@main.command()
@_host
@_port
def api(host: str, port: int) -> None:
    """Run the API alone. Needs REDIS_URL, DATABASE_URL, RUMMY_SIGNING_KEY and
    RUMMY_OPERATOR_TOKEN."""
    from rummy_service.launch import roles

    roles.api(host, port)


@main.command()
@click.option("--check", is_flag=True, help="Only say, by exit code, if one runs on this host.")
def worker(check: bool) -> None:
    """Run the workers alone. Needs REDIS_URL and DATABASE_URL."""
    from rummy_service.launch import roles

    (roles.check_worker if check else roles.worker)()


@main.command()
@_data
def rebuild(data: Path) -> None:
    """Recreate the lists, records and ratings, and all else that follows from the games."""
    from rummy_service.cli import upkeep

    sys.exit(0 if upkeep.rebuild(data) else 1)


@main.command()
@_data
def check(data: Path) -> None:
    """Audit every stored game and tournament. Exits with 1 if any is damaged or faulty."""
    from rummy_service.cli import upkeep

    sys.exit(0 if upkeep.check(data) else 1)


@main.command()
@_file
@_data
def backup(file: Path, data: Path) -> None:
    """Save all games, players and disputes to a new FILE. The server may keep running."""
    from rummy_service.cli import upkeep

    upkeep.save(data, file)


@main.command()
@_file
@_data
@click.option(
    "--keep-archive",
    is_flag=True,
    help="Take over the archive that the backup came from. Its old store must be gone.",
)
def restore(file: Path, data: Path, keep_archive: bool) -> None:
    """Load a backup into an empty store, before its server is started."""
    from rummy_service.cli import upkeep

    sys.exit(0 if upkeep.restore(data, file, keeps_archive=keep_archive) else 1)


@main.command("rotate-key")
@_data
@click.option("--stolen", is_flag=True, help="Withdraw the old key, so that it proves nothing.")
def rotate_key(data: Path, stolen: bool) -> None:
    """Give `serve` a new signing key, endorsed by the old one, whose receipts still verify."""
    from rummy_service.launch import key_files

    click.echo(f"The new public key is {key_files.rotate(data, is_stolen=stolen)}.")
    if stolen:
        click.echo("The old key is withdrawn. Tell your players, who must now trust the new one.")


@main.command("endorse-key")
def endorse_key() -> None:
    """Endorse the next signing key for `api`, and print the settings that go with it.

    Run it with the settings that `api` has now, and the new key in RUMMY_NEW_SIGNING_KEY.
    """
    from rummy_service.launch import keys
    from rummy_service.settings import environment

    for name, value in keys.settings_for_next_key(environment()).items():
        click.echo(f"{name}={value}")
