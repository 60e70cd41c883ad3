"""Comparing a game's head in Redis with the head of its copy in the archive."""

import pytest

from rummy_events.store import keys
from tests.support.api import seat_people


@pytest.fixture
def archived(travel):
    """A finished game that has left Redis: its path, its winner and its last view."""
    game, (ada, bob) = seat_people(travel.anyone, 2, name="Old")
    bob.command(game, "resign")
    travel.rest()
    return game, ada, ada.view(game)


@pytest.fixture
def parts(travel):
    return travel.anyone.server.extensions["rummy"]


@pytest.mark.parametrize("has_its_mark", [True, False])
def test_an_archived_game_has_reached_its_last_event_and_no_later_one(
    archived, parts, has_its_mark
):
    *_, view = archived
    if not has_its_mark:
        parts.redis.delete(keys.RESTING(view["id"]))
    reached = [parts.ledger.vault.has_reached(view["id"], view["seq"] + n) for n in (-1, 0, 1)]
    assert reached == [True, True, False]


def test_a_rebuild_keeps_a_change_that_a_copy_with_the_same_head_lacks(archived, parts):
    game, ada, view = archived
    assert ada.send("PATCH", game, {"name": "New"}).status == 200
    parts.redis.delete(keys.HELD(view["id"]))
    parts.ledger.reconcile(view["id"])
    assert ada.view(game)["name"] == "New"
