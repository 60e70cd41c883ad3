"""Functions that run for one request. `function_scenes.js` has what each scene asserts."""

import pytest

from tests.js.test_lobby_tokens_and_feeds import act_out
from tests.support.api import Caller

pytestmark = pytest.mark.slow

SCENES = "tests/js/function_scenes.js"


@pytest.mark.parametrize(
    "scene",
    [
        "a_turn_is_played_without_waiting_for_others",
        "nothing_is_sent_before_it_is_kept",
        "a_store_that_fails_holds_the_seal_back",
        "three_invocations_at_once_lose_nothing",
        "an_invocation_may_die_at_any_step",
        "a_cold_move_downloads_only_the_hand_in_play",
        "devices_and_tournaments_need_no_synchronous_store",
    ],
)
def test_scene(scene, server, tmp_path):
    act_out(scene, server.url, tmp_path, SCENES)


def test_an_app_plays_from_its_feed(server, tmp_path):
    app = Caller(server.url, (server.data / "operator-token").read_text().strip()).new_app()
    act_out("an_app_plays_from_its_feed", server.url, tmp_path, SCENES, app=app.token)
