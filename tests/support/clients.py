"""Short ways to use the Python client."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from rummy_bots import medium
from rummy_client import CheckFailed
from rummy_game.commands import Resign
from rummy_service.cli.main import main


def duel(client, **more):
    """A seat for one hand against a bot."""
    return client.create("basic", seats=2, bots=["easy"], options={"hands": 1}, **more)


def resign(view):
    return Resign()


def play_together(seats, bot=medium.choose):
    with ThreadPoolExecutor(len(seats)) as pool:
        return list(pool.map(lambda seat: seat.play(bot), seats))


def saved(folder):
    """What the client has written down about the one game in that folder."""
    (path,) = folder.glob("games/*/seat.json")
    return json.loads(path.read_text())


def failure(act):
    with pytest.raises(CheckFailed) as raised:
        act()
    return raised.value


def codes(failed):
    return [finding.code for finding in failed.findings]


def verify(folder, *keys):
    """The report of `rummy verify` on a game's files, as they are."""
    trusted = [word for key in keys for word in ("--key", key)]
    files = [str(folder / "game.json"), "--receipt", str(folder / "receipts.json")]
    return json.loads(CliRunner().invoke(main, ["verify", *files, *trusted, "--json"]).stdout)
