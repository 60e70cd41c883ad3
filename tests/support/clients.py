"""Short ways to use the Python client."""

import json

import pytest
from click.testing import CliRunner

from rummy_bots import medium
from rummy_client import App, CheckFailed
from rummy_game.commands import Discard, DrawStock, Pass, Resign
from rummy_service.cli.main import main
from tests.support.api import Caller
from tests.support.servers import eventually
from tests.support.threads import in_background, results


def duel(client, **more):
    """A seat against a bot. Each opens a hand, so the person gets a turn whatever the cards."""
    return client.create("basic", seats=2, bots=["easy"], options={"hands": 2}, **more)


def resign(view):
    return Resign()


def idle(view):
    """Never melds, so that hands last."""
    return next(x for x in view.legal() if isinstance(x, DrawStock | Discard | Pass))


def resign_together(seats):
    """In one thread, from a full table."""
    for seat in seats * 2:
        seat.catch_up()
    for seat in seats[:-1]:
        assert seat.send(Resign())
    return [seat.play(resign) for seat in seats]


def new_app(server, folder, **more):
    operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
    return App(server.url, operator.new_app().token, folder, patience=20, **more)


def play_together(seats, bot=medium.choose):
    return results([in_background(seat.play, bot) for seat in seats])


def saved(folder):
    """What the client has written down about the one game in that folder."""
    (path,) = folder.glob("games/*/seat.json")
    return json.loads(path.read_text())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def holds(folder, text):
    return any(text.encode() in each for each in contents(folder).values())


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


def report_of(caller, dispute):
    return eventually(lambda: caller.get(f"/v1/disputes/{dispute['id']}").ok["report"])
