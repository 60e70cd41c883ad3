"""Release 0.2.0 saved the player's role and the host's changes in three other fields."""

import json

import pytest

from rummy_client.verifier import SEAT_FILE


@pytest.mark.parametrize(
    ("old", "role", "changes"),
    [
        ({"added_bots": [], "freed": [], "is_own_apps": False}, "host", []),
        ({"added_bots": ["easy"], "freed": [2], "is_own_apps": False}, "host", ["easy", 2]),
        ({"added_bots": None, "freed": [1], "is_own_apps": True}, "app", [1]),
        ({"added_bots": None, "freed": [], "is_own_apps": False}, "guest", []),
    ],
)
def test_they_are_read_and_survive_the_next_save(sign_up, old, role, changes):
    client = sign_up()
    with client.create("basic", seats=3) as seat:
        saved = json.loads((path := seat.folder / SEAT_FILE).read_text())
    saved["terms"] = {"setup": saved["terms"]["setup"], "bots": saved["terms"]["bots"], **old}
    path.write_text(json.dumps(saved))
    with client.open(seat.game_id) as again:
        again.expect_freeing(0)
    terms = client.games.kept(seat.game_id).terms
    assert (terms.role, terms.changes) == (role, [*changes, 0])
