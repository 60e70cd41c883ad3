"""What a view says, so that a client need not know the ruleset."""

import pytest

from rummy_game.events import JokerSwapped
from rummy_game.evolve import evolve_table
from tests.support.api import seat_people
from tests.support.tables import (
    basic,
    cards,
    discard,
    draw_stock,
    go_down,
    lay_off,
    meld,
    position,
)


@pytest.mark.parametrize(
    ("ruleset", "seats", "said"),
    [
        ("straight", 4, ([], False, False, False)),
        ("five_hundred", 3, ([], True, False, False)),
        ("contract", 3, (["JK"], False, True, False)),
        ("gin", 2, ([], False, False, True)),
    ],
)
def test_a_view_says_what_kind_of_table_it_is(anyone, ruleset, seats, said):
    game, (ada, *_) = seat_people(anyone, seats, ruleset)
    view = ada.view(game)
    holds_melds = view["you"]["deadwood"] is not None
    assert (view["wilds"], view["pile_is_spread"], view["lowest_wins"], holds_melds) == said
    assert view["sides"] == [[seat] for seat in range(seats)]


def test_held_melds_are_shown_with_their_count(anyone):
    mine = cards("5H 6H 7H 7C 7S 7D KC QD 2S AS")
    deck = [
        card
        for pair in zip(mine, cards("2C 3C 4C 5C 6C 8C 9C TC JC QC"), strict=True)
        for card in pair
    ]
    game, (ada, _) = seat_people(anyone, 2, "gin", practice={"dealer": 1, "decks": [deck]})
    you = ada.view(game)["you"]
    assert (sorted(you["melds"]), you["deadwood"]) == ([["5H", "6H", "7H"], ["7C", "7D", "7S"]], 23)
    assert you["legal_is_complete"]


def test_each_card_of_a_meld_is_credited_to_who_laid_it():
    table = basic("5H 6H 7H KC QD", others=["4H 8H 2C"], stock="KS KD AC")
    table.play(draw_stock(), meld("5H 6H 7H"), discard("KC"), draw_stock(), lay_off(1, "4H 8H"))
    assert table.table.credits == ((0, (1, 0, 0, 0, 1)),)


def test_a_swapped_jokers_place_is_credited_to_who_filled_it():
    table = position(
        "contract", "5H 6H JK 8H 9C 9D 9S KC QD", others=["7H 2C 3C", "4S 4D"], stock="KS"
    )
    table.change(hand=2).play(draw_stock(), go_down("5H 6H JK 8H", "9C 9D 9S"))
    swapped = evolve_table(
        table.table, JokerSwapped(1, "player", 1, "7H", ("5H", "6H", "7H", "8H"))
    )
    assert table.table.melds[0].stands_for == ("5H", "6H", "7H", "8H")
    assert swapped.credits == ((0, (0, 0, 1, 0)), (0, (0, 0, 0)))


def test_an_answer_can_never_land_on_a_later_offer(anyone):
    game, (ada, bob, cy) = seat_people(anyone, 3, "contract", options={"buy_seconds": 60})
    ada.command(game, "draw_stock")
    refuse, buy = cy.view(game)["you"]["legal"]
    assert cy.command(game, "buy").json["detail"].startswith("offer")
    assert cy.post(f"{game}/commands", buy).ok and bob.command(game, "pass").ok
    assert not ada.view(game)["you"]["legal_is_complete"]
    assert cy.post(f"{game}/commands", buy).problem == (409, "stale_view")
    ada.post(f"{game}/commands", ada.view(game)["you"]["legal"][-1])
    assert bob.command(game, "draw_stock").ok["view"]["to_act"] == [2]
    for late in (buy, refuse):
        assert cy.post(f"{game}/commands", late).problem == (409, "stale_view")
    assert cy.view(game)["seats"][2]["buys"] == 1


def test_a_view_gives_the_goal_and_the_moves_of_its_rules(anyone):
    game, (ada, _) = seat_people(anyone, 2, "gin", options={"knock_limit": 7})
    view = ada.view(game)
    assert view["goal"] == "Knock on a count of 7 or less."
    assert set(view["commands"]) == {"pass", "take_discard", "draw_stock", "knock", "discard"}


def test_chosen_cards_are_asked_about_as_people_type_them(anyone):
    deck = [card for each in cards("KC KD KH KS") for card in (each, each)]
    game, (ada, bob) = seat_people(anyone, 2, "kalooki", practice={"dealer": 1, "decks": [deck]})
    seq = ada.command(game, "draw_stock").ok["view"]["seq"]
    found = ada.view(f"{game}/plays?cards=ks,K♥, KD,KC")
    way = {"type": "go_down", "melds": [["KC", "KD", "KH", "KS"]]}
    assert found == {"seq": seq, "commands": [way], "reason": None}
    assert "worth 40" in ada.view(f"{game}/plays?cards=KC,KD,KH")["reason"]
    for bad in ("", "1X", ",".join(["KC"] * 31)):
        assert ada.get(f"{game}/plays?cards={bad}").problem == (422, "invalid_request")
    assert bob.get(f"{game}/plays?cards=KC").problem == (409, "not_your_turn")
    assert ada.all_of(f"{game}/refusals") == []
