"""Invitations, matches, shares, tokens, apps and feeds. `scenes.js` has what each scene asserts."""

import json

import pytest

from tests.js.test_games import assert_proved
from tests.support.api import Caller
from tests.support.lying_proxy import lying_proxy
from tests.support.node import DUEL, node, played
from tests.support.servers import Server, eventually


def act_out(scene, url, folder, script="tests/js/scenes.js", **given):
    node(script, json.dumps({"scene": scene, "server": url, "folder": str(folder), **given}))


@pytest.mark.parametrize(
    "scene",
    [
        "invitation_and_rematch",
        "a_freed_guest_accuses_nobody",
        "a_second_device",
        "a_new_player_does_not_miss_the_last_ones_private_game",
        "a_guest_is_asked_only_about_a_bot_that_it_saw_go",
        "a_match_outlasts_a_cancelled_table",
        pytest.param("a_host_without_a_seat_shares_and_stops", marks=pytest.mark.slow),
        pytest.param("a_crowd_is_matched_in_pairs", marks=pytest.mark.slow),
        pytest.param("giving_up_on_a_match_leaves_its_seat", marks=pytest.mark.slow),
        pytest.param("two_tabs_and_a_phone_sign_with_random_nonces", marks=pytest.mark.slow),
        pytest.param(
            "a_device_that_is_signed_out_keeps_all_and_accuses_nobody", marks=pytest.mark.slow
        ),
        pytest.param("a_past_hand_is_played_again", marks=pytest.mark.slow),
        pytest.param("an_away_seat_returns", marks=pytest.mark.slow),
    ],
)
def test_scene(scene, server, tmp_path):
    act_out(scene, server.url, tmp_path)


@pytest.mark.slow
def test_an_app_hosts_its_players_and_resumes_its_feed(server, tmp_path):
    app = Caller(server.url, (server.data / "operator-token").read_text().strip()).new_app()
    act_out("an_app_and_its_feed", server.url, tmp_path, app=app.token)
    assert not any(app.token in path.read_text() for path in tmp_path.rglob("*.json"))


@pytest.mark.slow
def test_it_does_not_sit_at_a_match_or_rematch_with_other_terms(server, tmp_path):
    host = Caller(server.url).new_player()
    other = host.create("basic", seats=2, visibility="public", options={"hands": 2})

    def elsewhere(path, body):
        return (200, host.view(other), {}) if path.endswith(("/matches", "/rematch")) else None

    with lying_proxy(server) as liar:
        liar.on_request = elsewhere
        act_out("other_terms_are_refused", liar.url, tmp_path)
    assert host.view(other)["seq"] == 1


@pytest.mark.slow
def test_a_game_that_is_over_is_not_taken_for_a_match(server, tmp_path):
    def last_game(path, body):
        return (200, {"id": liar.story[0]["game"]}, {}) if path == "/v1/matches" else None

    with lying_proxy(server) as liar:
        liar.on_request = last_game
        act_out("an_old_game_is_no_match", liar.url, tmp_path)


@pytest.mark.slow
def test_a_restart_while_the_clock_runs_is_no_fault(tmp_path):
    with Server(tmp_path) as server:
        asked = {**DUEL, "turn_seconds": 10, "visibility": "public"}
        game = played(server.url, tmp_path / "ada", create=asked, stopAt=0)["game"]
        server.stop()
        server.start()
        watcher, path = Caller(server.url), f"/v1/games/{game}"
        eventually(lambda: watcher.events(path)[-1]["type"] == "clock_restarted")
        assert_proved(played(server.url, tmp_path / "ada", resume=game, moves=4))
