"""The example app, which has only webhooks and an asynchronous store."""

import os
import re
import subprocess
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import pytest
import requests
from standardwebhooks import Webhook

from tests.support.api import Caller
from tests.support.node import ROOT, install_packages
from tests.support.programs import needs
from tests.support.seeding.javascript import node_option
from tests.support.servers import Server, eventually, free_port, running

DOWN_SECONDS = float(os.environ.get("RECEIVER_DOWN_SECONDS", "2"))
"""How long the receiver stays down once the server is back."""


class ExampleApp:
    def __init__(self, server, port, folder):
        install_packages()
        operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
        self.caller, self.url, self.folder = operator.new_app(), f"http://127.0.0.1:{port}/", folder
        self.environ = os.environ | {
            "SERVER": server.url,
            "PORT": str(port),
            "APP_TOKEN": self.caller.token,
            "APP_SECRET": "a secret that is long enough to be safe",
        }

    def _command(self):
        return [needs("node"), node_option(), ROOT / "examples/webhook_app/app.mjs"]

    def start_games(self):
        command = [*self._command(), "start"]
        return subprocess.check_output(
            command, cwd=self.folder, env=self.environ, text=True
        ).split()

    @contextmanager
    def receiver(self):
        """It is killed at the end of the block."""
        with (
            (self.folder / "told").open("a") as told,
            running(self._command(), cwd=self.folder, env=self.environ, stdout=told),
        ):
            yield

    def status_of_a_forgery(self, body='{"data": {}}'):
        """It is signed with what a missing secret would be, if that were read as text."""
        now = datetime.now(UTC)
        headers = {
            "webhook-id": "forged",
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook("null").sign("forged", now, body),
        }
        with suppress(requests.ConnectionError):
            return requests.post(self.url, data=body, headers=headers).status_code
        return None

    def verdicts(self):
        said = (self.folder / "told").read_text()
        return set(re.findall(r"Tell (\S+): game (\S+) is over, and (\w+)\.", said))

    def views(self, games):
        return [self.caller.view(f"/v1/games/{game}") for game in games]


@pytest.mark.slow
def test_its_games_are_proved_though_the_server_is_killed_and_the_receiver_is_down(tmp_path):
    port = free_port()
    with Server(tmp_path, RUMMY_WEBHOOK_ALLOW=f"127.0.0.1:{port}") as server:
        app = ExampleApp(server, port, tmp_path)
        games = app.start_games()
        with app.receiver():
            eventually(lambda: app.views(games)[0]["status"] == "playing", 120)
            server.kill_everything()

        server.start()
        stuck = app.views(games)[0]
        assert stuck["status"] == "playing"
        eventually(lambda: app.caller.get("/v1/apps/me/webhook").ok["last_error"], 120)
        time.sleep(DOWN_SECONDS)
        assert app.caller.get("/v1/apps/me/webhook").ok["pending"] > 0

        with app.receiver():
            assert eventually(app.status_of_a_forgery) == 401
            eventually(lambda: app.views(games)[0]["seq"] > stuck["seq"], 120 + 2 * DOWN_SECONDS)
            # This time the receiver lives on, and loses the server in the middle of its requests.
            server.kill_everything()
            server.start()
            eventually(lambda: len(app.verdicts()) >= 3, 200 + 2 * DOWN_SECONDS)

        seats = [("user-1", games[0]), ("user-2", games[0]), ("user-2", games[1])]
        assert app.verdicts() == {(*seat, "proved") for seat in seats}
        assert [(x["status"], x["hand"]) for x in app.views(games)] == [("finished", 2)] * 2


@pytest.mark.slow
def test_it_takes_no_delivery_without_a_secret_and_declines_a_strangers_table(tmp_path):
    port = free_port()
    with Server(tmp_path, RUMMY_WEBHOOK_ALLOW=f"127.0.0.1:{port}") as server:
        app = ExampleApp(server, port, tmp_path)
        with app.receiver():
            assert eventually(app.status_of_a_forgery) == 503
            assert app.status_of_a_forgery(" " * 10_001) == 413
            for game in app.start_games():
                app.caller.delete(f"/v1/games/{game}")
            stranger = Caller(server.url).new_player("Eve")
            table = stranger.create("basic", players=[app.caller.player("user-1").id])
            eventually(lambda: not stranger.view(table)["seats"][0]["reserved_for"], 60)
            assert stranger.view(table)["seats"][0]["player"] is None
