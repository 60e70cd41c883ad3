"""No interruption makes either client accuse an honest server."""

from contextlib import suppress
from random import Random

import pytest

from rummy_client import Client, Refused, TableChanged, Unreachable, Unseated
from rummy_game.commands import Resign
from tests.support.api import Caller
from tests.support.clients import idle
from tests.support.flaky_network import flaky_proxy
from tests.support.node import played
from tests.support.servers import Server

pytestmark = pytest.mark.slow


class PythonDevice:
    """Each `run` starts the program afresh. It gives `proved`, `unproved`, `unseated` or None."""

    def __init__(self, url, folder, token):
        self.url, self.folder, self.token = url, folder, token

    def host(self, asked):
        with Client(self.url, "Ada", self.folder, token=self.token).create(**asked) as seat:
            return seat.game_id

    def run(self, game, invite, moves, patience):
        try:
            client = Client(self.url, "Ada", self.folder, token=self.token, patience=patience)
            with client.join(game, invite) as seat:
                with suppress(TableChanged):
                    seat.catch_up()
                seat.accept_changes()
                for _ in range(moves or 1):
                    if view := seat.wait_for_turn(timeout=0.2):
                        seat.send(idle(view) if moves else Resign())
                if seat.view.table.is_over:
                    return "proved" if seat.result().is_proved else "unproved"
        except Unseated:
            return "unseated"
        except (Unreachable, TableChanged):
            pass
        except Refused as refused:
            if refused.status != 401:
                raise
        return None


class JavaScriptDevice(PythonDevice):
    def host(self, asked):
        return played(self.url, self.folder, token=self.token, create=asked, seconds=0)["game"]

    def run(self, game, invite, moves, patience):
        plan = {"stopAt": moves} if moves else {"moves": 0}
        plan |= {"token": self.token, "patience": patience, "seconds": 0.6, "accepts": True}
        outcome = played(self.url, self.folder, join=game, invite=invite, safari=True, **plan)
        assert outcome["findings"] == []
        error = outcome.get("error")
        assert error in (None, "stopped", "unreachable", "unauthorized", "seat_freed"), outcome
        return "unseated" if error == "seat_freed" else outcome.get("verdict")


@pytest.fixture(scope="module")
def mortal(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("mortal"), RUMMY_RATE_LIMIT="off") as server:
        yield server


class Evening:
    """One game of Ada's, who has a second device with a token and no key."""

    def __init__(self, server, url, kind, folder, rng):
        self.server, self.rng = server, rng
        self.phone = Caller(server.url, checked=False).new_player("Ada")
        self.token = self.phone.post("/v1/players/me/tokens", {}).ok
        self.device = kind(url, folder, self.token["token"])
        asked = {"ruleset": "basic", "seats": 4, "bots": ["easy"], "options": {"hands": 1}}
        asked["turn_seconds"] = rng.choice([None, None, 1])
        if rng.random() < 0.5:
            self.host, self.id = self.phone, self.device.host(asked)
        else:
            self.host = self.phone.new_player("Bob")
            self.id = self.host.create(**asked).rpartition("/")[2]
        self.game = f"/v1/games/{self.id}"
        self.invite = self.host.view(self.game)["invite"]

    def run(self, moves, patience):
        return self.device.run(self.id, self.invite, moves, patience)

    def sign_out(self):
        assert self.phone.delete(f"/v1/players/me/tokens/{self.token['id']}").ok
        assert self.run(1, 30) is None
        self.token = self.phone.post("/v1/players/me/tokens", {}).ok
        self.device.token = self.token["token"]

    def restart_the_server(self):
        self.server.kill_everything()
        self.server.start()

    def sleep_through_the_clock(self):
        if (view := self.host.view(self.game))["deadline"] and view["status"] == "playing":
            self.host.get(f"{self.game}?after={view['seq']}&wait=5")

    def change_the_table(self):
        """The host seats a bot or frees one's seat, but leaves room for Ada."""
        seats = self.host.view(self.game)["seats"]
        free = sum(not (x["player"] or x["bot"]) for x in seats)
        bots = [x["seat"] for x in seats if x["bot"]]
        if free and bots and self.rng.random() < 0.25:
            assert self.host.delete(f"{self.game}/seats/{self.rng.choice(bots)}").ok
        elif free > all(x["player"] != self.phone.id for x in seats):
            assert self.host.sit(self.game, bot="easy").ok

    def quit_on_the_phone(self):
        if self.phone.delete(f"{self.game}/seats/me").status >= 400:
            self.phone.command(self.game, "resign")

    def interrupt(self):
        chances = {
            self.change_the_table: 12,
            self.sleep_through_the_clock: 4,
            self.sign_out: 3,
            self.restart_the_server: 0.5,
            self.quit_on_the_phone: 0.7,
        }
        self.rng.choices(list(chances), list(chances.values()))[0]()

    def is_all_on_record(self):
        """Whether nothing happened that would rest on the operator's word."""
        events = self.host.events(self.game)
        return events[-1]["type"] == "game_ended" and not any(
            x["data"].get("by") == "clock"
            or (x["type"] == "resigned" and "signed" not in x["data"])
            for x in events
        )


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", [PythonDevice, JavaScriptDevice])
def test_no_interruption_gives_a_finding(kind, seed, mortal, tmp_path):
    rng, outcome = Random(seed), None
    with flaky_proxy(mortal.port, seed) as (url, _):
        evening = Evening(mortal, url, kind, tmp_path, rng)
        for turn in range(60):
            is_early = turn < 10
            evening.interrupt() if is_early else evening.change_the_table()
            # With no patience, a lost reply ends the run there and then, as a crash would.
            outcome = evening.run(rng.randint(1, 3) * is_early, rng.choice([0, 30]))
            if outcome in ("proved", "unproved"):
                break
    assert outcome == ("proved" if evening.is_all_on_record() else "unproved")
