"""The clients of release 0.2.0, at today's server."""

import json
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from rummy_game.rulesets import REVISIONS
from tests.client.tables import NEWER_THAN_0_2_0
from tests.client.test_tournament_programs import start
from tests.support.api import Caller
from tests.support.released import released_clients
from tests.support.servers import clean_environ

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
LANGUAGES = ["py", "js"]
RELEASED = "straight basic knock five_hundred contract gin indian kalooki canasta hand_and_foot"


class Player:
    def __init__(self, process):
        self.process = process

    def tell(self, plan):
        print(json.dumps(plan), file=self.process.stdin, flush=True)

    def hear(self):
        return json.loads(self.process.stdout.readline())


@pytest.fixture
def released(server, tmp_path):
    code = tmp_path / "released"
    environ = clean_environ() | {"PYTHONPATH": released_clients(code)}
    more = {"cwd": tmp_path, "env": environ, "stdin": subprocess.PIPE}
    with ExitStack() as stack:
        yield lambda language: Player(
            start(stack, HERE / f"released_player.{language}", server.url, code, **more)
        )


def table(ruleset, seats, options, people):
    bots = ["medium"] * (seats - people)
    return {"ruleset": ruleset, "seats": seats, "bots": bots, "options": {"hands": 1, **options}}


@pytest.mark.parametrize("languages", [LANGUAGES, LANGUAGES[::-1]], ids="-hosts-".join)
def test_they_prove_a_game_of_each_of_their_rulesets(languages, released):
    host, guest = map(released, languages)
    for ruleset in RELEASED.split():
        host.tell({"create": table(ruleset, REVISIONS[ruleset, 1].seats[0], {}, people=2)})
        guest.tell(host.hear())
        assert [host.hear(), guest.hear()] == ["proved"] * 2, ruleset


@pytest.mark.parametrize("language", LANGUAGES)
def test_they_accuse_nobody_of_a_new_thing_as_host_or_as_guest(language, released, server):
    player, host, said = released(language), Caller(server.url).new_player(), {}
    for new in NEWER_THAN_0_2_0:
        view = host.view(host.create(**(asked := table(*new, people=1))))
        plans = {"host": {"create": asked}, "guest": {"join": view["id"], "invite": view["invite"]}}
        for role, plan in plans.items():
            player.tell(plan)
            first = player.hear()
            said[role, str(new)] = player.hear() if isinstance(first, dict) else first
    # JavaScript sits down at Conquian, whose lobby has nothing new, and stops checking at the deal.
    plays_on = [each for each in said if language == "js" and "conquian" in each[1]]
    assert said == dict.fromkeys(said, "too_new") | dict.fromkeys(plays_on, "unchecked")
