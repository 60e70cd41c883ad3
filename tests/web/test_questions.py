"""The table asks about a move that was not clearly chosen, and about no other."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    THEIRS,
    card,
    choose,
    drag,
    hand,
    meld,
    note,
    own_turn,
    pile,
    press,
    stock,
    tap,
)

pytestmark = pytest.mark.slow

SUITS = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "CDH"]


def draw(page):
    count = hand(page).count()
    tap(stock(page))
    expect(hand(page)).to_have_count(count + 1)
    own_turn(page)


def test_a_freed_joker_may_go_into_a_new_meld(dealt, look):
    mine = "5H 6H 8H JK 7H KC KD KS QC QD 3D 2S 4C"
    page, *_ = dealt("kalooki", mine, f"{THEIRS} 2D 6S 8C", then="AS 9S")
    draw(page)
    choose(page, "5H", "6H", "8H", "JK", "KC", "KD", "KS")
    press(page, "Go down")
    drag(card(page, "7H"), page.get_by_role("button", name="Lay off on 5 of hearts"))
    question = page.get_by_role("dialog", name="Which way?")
    expect(question).to_contain_text("A freed joker must be played at once.")
    look(page, "freed-joker")
    question.get_by_role("button", name="and meld queen of clubs queen of diamonds").click()
    expect(meld(page, 3)).to_have_accessible_name(
        "Lay off on queen of clubs, queen of diamonds, joker"
    )


def test_a_card_on_the_felt_is_offered_its_melds_as_well_as_its_lay_offs(dealt):
    page, *_ = dealt("basic", "5H 6H 7H 8H 8C 8D 2C 4D JS KD", THEIRS, then="KS 2S")
    draw(page)
    choose(page, "5H", "6H", "7H")
    press(page, "Meld")
    expect(hand(page)).to_have_count(8)
    own_turn(page)
    drag(card(page, "8H"), page.locator(".melds"), across=0.02)
    expect(page.locator(".answers button")).to_contain_text(["Lay off", "Meld"])


@pytest.mark.parametrize("sets", ["9C 9D 9S 4C 4D 4S", "KC KD JK 4H 4D 4S", "4C 4D JK KC KD KS"])
def test_a_contract_is_not_asked_about_in_another_order(sets, dealt):
    hands = f"{sets} 2H 6S 8D JH", "5H 6H 8H 2C 2D 2S AC 3C 5C 7C", THEIRS
    page, *_ = dealt("contract", *hands, then="QS")
    tap(pile(page))
    expect(hand(page)).to_have_count(11)
    choose(page, *sets.split())
    press(page, "Go down")
    expect(page.locator(".meld")).to_have_count(2)


def test_melds_below_the_minimum_are_told_what_they_make(dealt):
    mine = "KC KD KS 5H 6H 7H 2C 2D 9S JD 3S 8C TH"
    page, *_ = dealt("kalooki", mine, f"{THEIRS} 2D 6S 8C", then="2S 9D")
    choose(page, "2C", "2D")
    tap(pile(page))
    expect(page.get_by_role("dialog")).to_contain_text("must be worth 40, and these make 6.")
    press(page, "Cancel")
    draw(page)
    choose(page, "KC", "KD", "KS")
    press(page, "Go down")
    expect(page.get_by_role("dialog")).to_contain_text("must be worth 40, and these make 30.")


def test_a_pair_too_low_to_take_the_pile_is_told_what_it_makes(dealt):
    hands = (
        "5C 5D 4C 6D 7H 8S 9C TD JH QS KC 4D 6H 7S 8C",
        f"{THEIRS.replace('3', '9')} 4H 6S 7C 8D JS",
    )
    page, *_ = dealt("canasta", *hands, then="5H")
    choose(page, "5C", "5D")
    tap(pile(page))
    expect(note(page)).to_contain_text("must be worth 50, and these make 15.")


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        ({}, "You are back in with the next deal."),
        ({"target": 20}, "That takes you to 20, which puts you out of the game."),
        ({"target": 20, "rejoins": 1}, "unless two others stay in and you can rejoin."),
        ({"hands": 1}, "That takes you to 20, and this is the last hand."),
    ],
)
def test_a_drop_is_not_urged_and_says_what_comes_of_it(options, outcome, dealt):
    page, *_ = dealt("indian", *SUITS, options=options)
    expect(page.get_by_role("button", name="Drop", exact=True)).to_be_enabled()
    expect(page.locator(".moves .lit")).to_have_count(0)
    press(page, "Drop")
    expect(page.get_by_role("dialog")).to_contain_text(outcome)
    press(page, "Drop for 20")
    expect(page.locator(".prompt")).to_contain_text(outcome)


def test_a_hint_names_its_move_once(dealt):
    page, *_ = dealt("basic", "5H 6H 7H 8H 9H TH JH QH KH 2C", THEIRS, then="KS 4H")
    draw(page)
    press(page, "Hint")
    expect(note(page)).to_contain_text("and go out.")
    assert note(page).inner_text().lower().count("meld") == 1
