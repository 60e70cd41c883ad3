"""Canasta, and Hand and Foot, at the size of a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    VERIFIED,
    as_caller,
    card,
    choose,
    create_and_sit,
    details,
    drag,
    hand,
    held,
    meld,
    note,
    own_turn,
    pile,
    play_a_hand,
    press,
    set_a_table,
    stock,
    tap,
)
from tests.support.canasta_positions import stacked_books

pytestmark = pytest.mark.slow


def sit_with_bots(page, ruleset, *hands, **stacked):
    practice = stacked_books(ruleset, *hands, **stacked)
    asked = {"ruleset": ruleset, "seats": len(hands), "bots": ["easy"] * (len(hands) - 1)}
    create_and_sit(page, {**asked, "practice": practice})
    own_turn(page)


def side(page, title):
    return page.get_by_role("listitem", name=title)


@pytest.mark.parametrize(("ruleset", "by"), [("canasta", "drag"), ("hand_and_foot", "tap")])
def test_a_person_with_a_bot_for_partner_plays_a_proved_hand(ruleset, by, visit):
    page = visit(size="phone")
    set_a_table(page, ruleset, "medium", "hard", "medium", hands=1)
    expect(page.get_by_label("Player 3, your partner")).to_have_value("hard")
    press(page, "Sit down")
    expect(page.locator(".rival").filter(has_text="partner")).to_have_count(1)
    play_a_hand(page, by=by)
    sheet, (caller, game) = page.get_by_role("dialog"), as_caller(page)
    expect(sheet).to_contain_text(VERIFIED)
    scores = [seat["score"] for seat in caller.view(game)["seats"]]
    assert scores[:2] == scores[2:]
    expect(sheet.locator("td.total")).to_have_text([str(x).replace("-", "−") for x in scores[:2]])
    page.get_by_role("link", name="Replay").click()
    details(page)
    page.get_by_label("Costliest moves of").select_option("1")
    press(page, "Review")
    expect(page).to_have_url(re.compile("review=1"))
    expect(page.get_by_label("Costliest moves of")).to_be_in_viewport()


def test_the_table_shows_stacks_red_threes_the_frozen_pile_and_the_minimum(visit, look):
    page, mine = visit(size="phone"), "KC KC KD KD KH 2C 9C 9D 3H 5C 6D"
    sit_with_bots(page, "canasta", mine, "", "", "", then="JK KS 7C")
    expect(side(page, "Ours")).to_contain_text("needs 50 to go down")
    expect(side(page, "Ours").get_by_role("img", name="1 red three")).to_be_visible()
    expect(page.locator(".pile")).to_contain_text("Frozen 2")
    expect(page.get_by_title("It holds the joker")).to_be_visible()
    look(page, "canasta-frozen")
    choose(page, "KC", "2C")
    tap(pile(page))
    expect(note(page)).to_contain_text("two natural cards")
    choose(page, "KC", "KC", "KD", "KD")
    tap(pile(page))
    expect(side(page, "Ours")).to_contain_text("melded 50")
    expect(card(page, "JK")).to_be_visible()
    drag(card(page, "KH"), meld(page, 1))
    expect(meld(page, 1)).to_contain_text("×6")
    drag(card(page, "JK"), meld(page, 1))
    expect(meld(page, 1)).to_have_accessible_name(
        "Lay off on 7 cards of rank king, 1 wild, complete and dirty"
    )
    expect(side(page, "Theirs")).to_contain_text("needs 50 to go down")
    expect(page.locator(".goal")).to_contain_text("has the canastas that it needs")
    look(page, "canasta-stacks")


def test_the_foot_stays_hidden_until_the_hand_is_played_and_the_turn_goes_on(visit, look):
    page, foot = visit(size="phone"), "4C 4D 5C 5D 6C 6D 7C 7D 8C 8D 9C"
    mine = "AC AC AD AD AH KC KC KD KD QC QC"
    sit_with_bots(page, "hand_and_foot", mine, "", "", "", feet=[foot, "", "", ""], then="TS QD QH")
    expect(page.get_by_role("img", name="a foot of 11")).to_have_count(4)
    tap(stock(page))
    expect(hand(page)).to_have_count(13)
    choose(page, *held(page))
    press(page, "Go down")
    expect(page.get_by_role("img", name="a foot of 11")).to_have_count(3)
    own_turn(page)
    assert sorted(held(page)) == foot.split()
    look(page, "foot-taken")


@pytest.mark.parametrize("size", ["small", "sideways"])
def test_each_of_thirty_cards_can_be_picked_and_played(size, visit, look):
    """A run of covered upcards makes a large pile, and each turn then adds a card."""
    page, wilds = visit(size=size), "JK JK JK JK 2C 2C 2D 2D 2H 2H 2S 2S"
    mine = "AC AC 4C 5C 6C 7C 8C 9C TC QC KC 4D 5D 6D 7D"
    sit_with_bots(page, "canasta", mine, "", then=f"{wilds} AD")
    choose(page, "AC", "AC")
    tap(pile(page))
    expect(hand(page)).to_have_count(25)
    for _ in range(5):
        choose(page, next(name for name in held(page) if name[0] in "456789TQK"))
        press(page, "Discard")
        expect(page.locator(".hand [aria-pressed=true]")).to_have_count(0)
        own_turn(page)
        count = hand(page).count()
        tap(stock(page))
        expect(hand(page)).to_have_count(count + 2)
    assert hand(page).count() == 30
    look(page, f"thirty-{size}")
    for each in hand(page).all():
        tap(each)
        expect(each).to_have_attribute("aria-pressed", "true")
    choose(page, "JK")
    tap(meld(page, 1))
    expect(meld(page, 1)).to_contain_text("×4")


def test_friends_choose_to_be_partners(visit, look):
    host = visit(size="phone")
    set_a_table(host, "canasta", "person", "person", "easy")
    press(host, "Sit down")
    expect(host.get_by_label("Invite link")).to_be_visible()
    friend, rival = visit(host.url, size="small"), visit(host.url)
    expect(friend.get_by_role("button", name="Sit here")).to_have_count(2)
    look(friend, "choosing-a-partner")
    friend.get_by_label("Side 1").get_by_role("button", name="Sit here").click()
    expect(rival.get_by_role("button", name="Sit here")).to_have_count(1)
    press(rival, "Sit here")
    for seat, page in enumerate([host, rival, friend]):
        expect(hand(page).first).to_be_visible()
        caller, game = as_caller(page)
        assert caller.view(game)["you"]["seat"] == seat
