"""Commands that work on every stored game."""

from pathlib import Path

import click

from rummy_events.connection import connect
from rummy_events.errors import DamagedGame, NoSuchGame
from rummy_events.ledger import Ledger
from rummy_service.launch.checks import answers, check_redis
from rummy_service.settings import CannotStart, environment


def store_url(data: Path) -> str:
    """`REDIS_URL`, or else the private Redis of the server that is running on `data`."""
    if url := environment().get("REDIS_URL"):
        check_redis("REDIS_URL", url)
        return url
    url = f"unix://{(data.expanduser() / 'redis.sock').resolve()}"
    if not answers(url):
        raise CannotStart(f"No server is running on {data}. Start it, or set REDIS_URL.")
    return url


def rebuild(data: Path) -> bool:
    """Returns whether every game could be read."""
    ledger = Ledger(connect(store_url(data)))
    ledger.catalogue.clear()
    games, damaged = list(ledger.stored_games()), []
    with click.progressbar(games, label="Rebuilding", show_pos=True) as bar:
        for game in bar:
            try:
                ledger.project(ledger.load_afresh(game))
            except DamagedGame as damage:
                damaged.append(damage)
            except NoSuchGame:
                continue
    for each in damaged:
        click.echo(each, err=True)
    click.echo(f"Listed {len(games) - len(damaged)} of {len(games)} games.")
    return not damaged
