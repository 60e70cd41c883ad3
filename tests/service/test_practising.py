"""Playing a finished hand's deck again."""

import pytest

from rummy_events.games.metadata import Share, share_id
from rummy_proof import times
from tests.support.api import seat_people
from tests.support.exports import report_on
from tests.support.histories import HISTORIES, thaw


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


def terms_at(view):
    seats = [(seat["card_count"], seat["first_meld"]) for seat in view["seats"]]
    return view["contract"], seats


def practised(ada, ledger, game, hand):
    """A game of two hands from that one, in which Ada has yet to sit."""
    table = ledger.load(game.rpartition("/")[2]).table
    ada.server.extensions["rummy"].game_metadata.add_share(
        table.id, Share(share_id("ours"), table.setup.host, times.now()), 1
    )
    old = ada.view(f"{game}?share=ours")
    bots = ["medium"] * (len(old["seats"]) - 1)
    asked = again(game, hand, old["ruleset"], bots=bots, options={"hands": 2})
    return ada.post("/v1/games?share=ours", asked).headers["Location"]


def at_the_deal(caller, game, hand):
    deals = [each for each in caller.events(game) if each["type"] == "hand_dealt"]
    return caller.view(f"{game}?at={deals[hand - 1]['last']}")


@pytest.mark.parametrize(
    ("name", "hand"),
    [("contract-three-hands", 2), ("contract-three-hands", 3), ("canasta-partners", 3)],
)
def test_a_later_hand_has_its_own_terms(ada, operator, ledger, redis, name, hand):
    game = f"/v1/games/{thaw(redis, HISTORIES[name])}"
    terms = terms_at(at_the_deal(operator, game, hand))
    assert terms != terms_at(at_the_deal(operator, game, 1))
    ada.sit(new := practised(ada, ledger, game, hand))
    assert terms_at(at_the_deal(ada, new, 1)) == terms
    operator.delete(new)
    assert report_on(ada.view(f"{new}/export")).findings == []

    for following in (practised(ada, ledger, new, 1), ada.post(f"{new}/rematch").ok["id"]):
        ada.sit(following := f"/v1/games/{following.rpartition('/')[2]}")
        assert terms_at(at_the_deal(ada, following, 1)) == terms


@pytest.mark.parametrize(
    ("name", "hand"), [("contract-three-hands", 1), ("gin-to-100", 2), ("canasta-partners", 2)]
)
def test_a_hand_with_the_first_terms_is_recorded_as_earlier_releases_expect(
    ada, ledger, redis, name, hand
):
    new = practised(ada, ledger, f"/v1/games/{thaw(redis, HISTORIES[name])}", hand)
    assert "played_as" not in ada.events(new)[0]["data"]
