"""Comparing a game's head in Redis with the head of its copy in the archive."""

import pytest

from rummy_events.store.redis import keys
from tests.support.api import seat_people


@pytest.fixture
def archived(travel):
    """A finished game that has left Redis: its path, its winner and its last view."""
    game, (ada, bob) = seat_people(travel.anyone, 2, name="Old")
    bob.command(game, "resign")
    travel.archive_quiet_games()
    return game, ada, ada.view(game)


@pytest.fixture
def services(travel):
    return travel.anyone.server.extensions["rummy"]


@pytest.mark.parametrize("has_its_mark", [True, False])
def test_an_archived_game_has_reached_its_last_event_and_no_later_one(
    archived, services, has_its_mark
):
    *_, view = archived
    if not has_its_mark:
        services.redis.delete(keys.ARCHIVE_MARK(view["id"]))
    reached = [services.store.is_archived_up_to(view["id"], view["seq"] + n) for n in (-1, 0, 1)]
    assert reached == [True, True, False]


def test_a_rebuild_keeps_a_change_that_a_copy_with_the_same_head_lacks(archived, services):
    game, ada, view = archived
    assert ada.send("PATCH", game, {"name": "New"}).status == 200
    services.redis.delete(keys.HELD(view["id"]))
    services.games.rebuild(view["id"])
    assert ada.view(game)["name"] == "New"
