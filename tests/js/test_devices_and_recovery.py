"""One key on several devices, recovery and erasure. `player_scenes.js` has what is asserted."""

from functools import partial

import pytest

from tests.js.test_lobby_tokens_and_feeds import act_out as act_out_of
from tests.support.api import Caller
from tests.support.lying_proxy import lying_proxy, of_type, problem
from tests.support.node import DUEL, codes, played
from tests.support.released import LEFT, javascript_folder, released_server

pytestmark = pytest.mark.slow

act_out = partial(act_out_of, script="tests/js/player_scenes.js")
slow = partial(pytest.param, marks=pytest.mark.slow)


@pytest.fixture
def liar(server):
    with lying_proxy(server) as liar:
        yield liar


@pytest.mark.parametrize(
    "scene",
    [
        "a_linked_device_plays_on_in_a_later_game",
        "a_damaged_link_changes_nothing",
        "a_code_brings_back_the_player_and_their_game",
        "a_mistyped_code_changes_nothing",
        "a_changed_key_is_pointed_out",
        "a_link_with_a_strangers_key_is_refused",
        "a_signing_out_whose_reply_was_lost_is_finished",
        slow("only_the_device_that_sat_down_reveals"),
        slow("a_seat_taken_again_elsewhere_is_not_revealed_with_old_entropy"),
        slow("a_match_does_not_take_another_devices_seat_again"),
        slow("a_refused_second_sitting_leaves_the_first"),
        slow("a_link_carries_doubts_about_a_game"),
        slow("recovering_over_other_players_loses_nothing"),
        slow("recovering_keeps_the_key_that_a_device_made_for_itself"),
        slow("signing_out_others_makes_a_new_key_and_keeps_old_games"),
        slow("a_retired_key_does_not_come_back_with_its_code"),
        slow("an_erased_player_is_forgotten"),
    ],
)
def test_scene(scene, server, tmp_path):
    act_out(scene, server.url, tmp_path)


def test_an_app_derives_keys_and_manages_its_users(server, tmp_path):
    app = Caller(server.url, (server.data / "operator-token").read_text().strip()).new_app()
    act_out("an_app_derives_keys_and_manages_its_users", server.url, tmp_path, app=app.token)


def test_a_box_that_does_not_match_its_key_is_refused(liar, tmp_path):
    liar.on_reply = lambda path, body: body.update(box="ab" * 32) if "box" in body else None
    act_out("a_false_box_is_refused", liar.url, tmp_path)


def test_a_limit_on_guessing_is_not_sat_out(liar, tmp_path):
    liar.on_request = lambda path, body: problem(429, "rate_limited", **{"Retry-After": 60})
    act_out("a_limit_on_guessing_is_told_at_once", liar.url, tmp_path)
    assert len(liar.heard) == 1


def test_a_401_after_a_reveal_is_not_a_cancelled_table(liar, tmp_path):
    refusals = [problem(401, "unauthorized")]
    liar.on_request = lambda path, body: (
        refusals.pop() if refusals and path.endswith("/commands") else None
    )
    act_out("a_401_counts_against_no_deal", liar.url, tmp_path)


def test_a_second_device_does_not_take_a_forged_reveal_for_its_own(liar, tmp_path):
    game = played(liar.url, tmp_path, create=DUEL, stopAt=0)["game"]
    for kind in ("secret", "kept", "reveal"):
        (path,) = tmp_path.glob(f"*/{kind}.*")
        path.unlink()

    def forge(events):
        of_type(events, "entropy_revealed")[0]["data"]["signed"].update(signature="ab" * 64)

    liar.on_events = forge
    assert codes(played(liar.url, tmp_path, resume=game, moves=0)) == ["bad_signature"]


@pytest.mark.parametrize(
    "scene", ["the_seats_of_release_0_2_go_along_with_a_link", "a_link_of_release_0_2_still_works"]
)
def test_seats_with_keys_of_their_own(scene, tmp_path):
    with released_server(tmp_path) as server:
        javascript_folder(tmp_path, server)
        act_out(scene, server.url, tmp_path, **LEFT["javascript"])
