"""Play over the stream of views. `stream_scenes.js` has what each scene asserts."""

import pytest

from tests.js.test_lobby_tokens_and_feeds import act_out

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "scene",
    [
        "one_request_a_move",
        "a_stream_that_is_held_back",
        "a_stream_that_falls_silent",
        "a_stream_that_is_cut_within_a_message",
        "a_stream_that_loses_messages",
        "a_stream_without_views",
    ],
)
def test_scene(scene, server, tmp_path):
    act_out(scene, server.url, tmp_path, "tests/js/stream_scenes.js")
