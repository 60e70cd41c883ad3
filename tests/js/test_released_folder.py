"""The folder that the JavaScript client of release 0.2.0 left."""

import pytest

from tests.support.node import kept, played
from tests.support.released import LEFT, javascript_folder, released_server

pytestmark = pytest.mark.slow


def test_it_keeps_its_player_and_findings_and_proves_its_games(tmp_path):
    left = LEFT["javascript"]
    with released_server(tmp_path) as server:
        folder = javascript_folder(tmp_path, server)
        for game in ("finished", "in_play", "waiting"):
            outcome = played(server.url, folder, resume=left[game])
            assert (outcome["findings"], outcome["verdict"]) == ([], "proved"), game
            assert outcome["ended"]["winners"]
        failed = played(server.url, folder, resume=left["failed"], claim="Look at this.")
    assert failed["error"] == "CheckFailed"
    assert set(left["findings"]) <= set(failed["dispute"]["evidence"]["findings"])
    assert [player["id"] for player in kept(folder, "player")] == [left["player"]]
