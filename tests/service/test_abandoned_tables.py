"""Rematches that fall through, and quick matches at which nobody waits."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import seat_people


def path(view):
    return f"/v1/games/{view['id']}"


def listing(caller, game):
    return next(x for x in caller.all_of("/v1/games?status=waiting") if path(x) == game)


@pytest.mark.parametrize("fate", ["declined", "cancelled"])
def test_all_who_renew_a_rematch_that_fell_through_get_the_same_new_table(anyone, fate):
    game, (ada, bob) = seat_people(anyone, 2)
    bob.command(game, "resign")
    first = path(ada.post(f"{game}/rematch").ok)
    assert path(bob.post(f"{game}/rematch?renew=true").ok) == first
    assert (bob.delete(f"{first}/seats/me") if fate == "declined" else ada.delete(first)).ok
    assert path(ada.post(f"{game}/rematch").ok) == first

    with ThreadPoolExecutor(6) as pool:
        views = list(pool.map(lambda x: x.post(f"{game}/rematch?renew=true").ok, [ada, bob] * 3))
    (second,) = {path(view) for view in views}
    assert second == f"/v1/games/{ada.view(game)['rematch']}" != first
    assert [person.sit(second).ok["status"] for person in (ada, bob)] == ["waiting", "playing"]
    assert path(bob.post(f"{game}/rematch?renew=true").ok) == second


def test_a_declined_table_is_abandoned_only_if_it_had_no_seat_for_others(ada, bob):
    closed = ada.create("gin", visibility="public", players=[ada.id, bob.id])
    opened = ada.create("gin", visibility="public", players=[None, bob.id])
    before = listing(ada, closed)
    assert (before["invited"], before["abandoned"]) == ([ada.id, bob.id], False)
    for game in (closed, opened):
        assert bob.delete(f"{game}/seats/me").ok
    assert [listing(ada, game)["abandoned"] for game in (closed, opened)] == [True, False]


def test_a_quick_match_is_abandoned_while_nobody_is_present_at_it(travel):
    ada = travel.anyone.new_player()
    game = path(ada.post("/v1/matches", {"ruleset": "gin"}).ok)
    assert listing(travel.anyone, game)["abandoned"]
    ada.sit(game)
    assert not listing(travel.anyone, game)["abandoned"]
    travel.wait(31)
    assert listing(travel.anyone, game)["abandoned"]
    ada.view(game)
    assert not listing(travel.anyone, game)["abandoned"]
