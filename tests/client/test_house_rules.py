"""A Python host and a JavaScript guest prove games with house rules, on a real server."""

import pytest

from rummy_bots import medium
from rummy_game.commands import Ask, Resign
from tests.client.tables import NEWER_THAN_0_2_0
from tests.js.test_games import assert_proved, assert_sound
from tests.support.lying_proxy import of_type
from tests.support.node import played
from tests.support.servers import eventually
from tests.support.threads import in_background, results

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(("ruleset", "seats", "options"), NEWER_THAN_0_2_0, ids=str)
def test_both_clients_prove_the_game(ruleset, seats, options, server, sign_up, tmp_path):
    asked = {"seats": seats, "bots": ["medium"] * (seats - 2), "turn_seconds": None}
    host = sign_up().create(ruleset, options={"hands": 1, **options}, **asked)
    plan = {"join": host.game_id, "invite": host.invite, "expect": {"options": options}}
    guest = in_background(lambda: played(server.url, tmp_path, **plan, moves=30, looksBack=True))
    assert host.play(medium.choose).is_proved
    assert_proved(*results([guest]))


def test_the_clock_answers_a_partner_and_then_ends_the_askers_turn(server, sign_up, tmp_path):
    options = {"hands": 1, "ask_partner": True, "canastas": 5}
    host = sign_up().create("canasta", seats=4, options=options, turn_seconds=2)
    plan = {"join": host.game_id, "invite": host.invite, "seat": 2, "silentIn": "ask"}
    guest = in_background(lambda: played(server.url, tmp_path, **plan, givesUpSecond=True))
    game = f"/v1/games/{host.game_id}"
    eventually(lambda: host._api.get(game)["seats"][2]["player"])
    host.add_bot("medium")
    host.add_bot("medium")
    has_waited = []

    def ask_and_wait(view):
        if has_waited:
            return Resign()
        if Ask() in view.legal():
            return Ask()
        if view.table.now.phase != "ask":
            has_waited.append(eventually(lambda: host._api.get(game)["turn"] != 0))
        return view.legal()[0]

    assert host.play(ask_and_wait).report.verdict == "sound"
    (outcome,) = results([guest])
    assert_sound(outcome)
    events = outcome["files"]["game"]["events"]
    assert any(
        [(x["data"].get("seat"), x["data"].get("by")) for x in events[each["seq"] - 1 :][:2]]
        == [(2, "clock"), (0, "clock")]
        for each in of_type(events, "partner_answered")
    )
