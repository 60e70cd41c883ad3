"""Playing a finished hand's deck again."""

import pytest

from tests.support.api import seat_people


def again(game, hand=1, ruleset="basic", **more):
    source = {"game": game.rpartition("/")[2], "hand": hand}
    return {"ruleset": ruleset, "practice": {"from": source}, **more}


def first_deal(player, operator, game):
    operator.delete(game)
    deal = player.view(f"{game}/hands/1")["deal"]
    return [deal[name] for name in ("dealer", "hands", "upcard", "stock")]


@pytest.mark.parametrize(("ruleset", "seats"), [("basic", 3), ("gin", 2), ("contract", 5)])
def test_the_same_cards_fall_to_the_same_seats(anyone, ada, operator, ruleset, seats):
    game, _ = seat_people(anyone, seats, ruleset, visibility="public")
    dealt = first_deal(ada, operator, game)
    asked = again(game, ruleset=ruleset, bots=["easy"] * (seats - 1))
    new = ada.post("/v1/games", asked, key="k").headers["Location"]
    assert ada.post("/v1/games", asked, key="k").headers["Location"] == new
    ada.sit(new)
    assert first_deal(ada, operator, new) == dealt
    assert set(ada.events(new)[0]["data"]["practice"]) == {"dealer", "decks"}


def test_it_takes_a_finished_hand_of_the_same_pack_that_the_caller_may_see(anyone, bob, operator):
    game, (host, *_) = seat_people(anyone, 3)
    assert host.post("/v1/games", again(game)).problem == (409, "hand_in_progress")
    operator.delete(game)
    assert bob.post("/v1/games", again(game)).json == bob.post("/v1/games", again("none")).json
    assert bob.post("/v1/games", again(game)).status == 404
    share = host.post(f"{game}/shares").ok["share"]
    assert bob.post(f"/v1/games?share={share}", again(game)).status == 201
    both = {"ruleset": "basic", "practice": {**again(game)["practice"], "dealer": 0}}
    for asked, status, cause in [
        (again(game, 2), 404, "not dealt"),
        (again(game, 0), 422, "practice.from.hand"),
        (again(game, ruleset="contract"), 422, "pack of 52"),
        (again(game, seats=2), 422, "too few"),
        (again(game, rated=True), 422, "rated"),
        (both, 422, "either"),
    ]:
        reply = host.post("/v1/games", asked)
        assert reply.status == status and cause in reply.json["detail"]
