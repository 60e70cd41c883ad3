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
        "a_damaged_checkpoint_accuses_nobody",
        "a_careless_call_is_told_its_cause",
        "devices_and_tournaments_need_no_synchronous_store",
    ],
)
def test_scene(scene, server, tmp_path):
    act_out(scene, server.url, tmp_path, SCENES)


@pytest.mark.parametrize(
    "scene",
    [
        "an_app_plays_from_its_feed",
        "notices_name_the_user_and_tell_a_host_with_no_seat",
        "a_retried_put_keeps_its_key",
    ],
)
def test_scene_of_an_app(scene, server, tmp_path):
    app = Caller(server.url, (server.data / "operator-token").read_text().strip()).new_app()
    act_out(scene, server.url, tmp_path, SCENES, app=app.token)
