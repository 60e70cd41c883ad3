"""The `rummy` command."""

from pathlib import Path

import click

from rummy_service.launch import roles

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


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rummy-service")
def main() -> None:
    """A Rummy server whose every hand can be verified."""


@main.command()
@_host
@_port
@_data
def serve(host: str, port: int, data: Path) -> None:
    """Run everything: API, workers, and a private Redis unless REDIS_URL is set."""
    roles.serve(host, port, data)


@main.command()
@_host
@_port
def api(host: str, port: int) -> None:
    """Run the API alone. Needs REDIS_URL, RUMMY_SIGNING_KEY and RUMMY_OPERATOR_TOKEN."""
    roles.api(host, port)


@main.command()
def worker() -> None:
    """Run the workers and the sweeper alone. Needs REDIS_URL."""
    roles.worker()
