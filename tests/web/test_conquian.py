"""Conquian at the web table: the card on offer, and melds that are rearranged in a draft."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    UNPROVED,
    VERIFIED,
    card,
    choose,
    details,
    drafted,
    drag,
    hand,
    held,
    laid,
    note,
    own_turn,
    pile,
    play_a_hand,
    press,
    set_a_table,
    slot,
    tap,
)

pytestmark = pytest.mark.slow

MINE, THEIRS = "5H 6H JH JC JS KC KS 4D 4S JD", "KD KH 4H 2C AS 3D 6C 6S QD 7C"
SUITS = str.maketrans({suit: f"{suit}\ufe0e" for suit in "♣♦♥♠"})


def move(page, name):
    return page.locator(".moves").get_by_role("button", name=name)


def says(page, text):
    expect(page.locator(".prompt")).to_contain_text(text.translate(SUITS))


def rival_melds(rival, game, *melds, discard):
    rival.my_turn(game)
    assert rival.command(game, "arrange", melds=[each.split() for each in melds]).ok
    assert rival.command(game, "discard", card=discard).ok


def test_a_whole_hand_is_played_on_a_phone(visit, dealt, look):
    page, game, rival = dealt("conquian", MINE, THEIRS, then="7H AD 4C", page=visit(size="small"))
    expect(page.locator(".goal")).to_have_text("Meld eleven cards to win 1 point.")
    press(page, "Turn up")
    expect(page.locator(".whose")).to_have_text("Offered to you")
    choose(page, "JH", "5H", "6H")
    tap(pile(page))
    assert drafted(page) == ["5H 6H 7H JH"]
    press(page, "Confirm")
    says(page, "Discard a card.")
    choose(page, "KC")
    press(page, "Discard")
    rival_melds(rival, game, "KC KD KH", discard="4H")

    says(page, "4♥ is yours")
    look(page, "conquian-offer")
    seq = rival.view(game)["seq"]
    tap(pile(page))
    tap(laid(page, "6H"))
    tap(slot(page))
    says(page, "4♥ 5♥ 7♥ J♥ lacks 6♥.")
    for name in ("Confirm", "Turn up"):
        expect(move(page, name)).to_be_disabled()
    look(page, "conquian-wrong")
    press(page, "Undo")
    assert drafted(page) == ["4H 5H 6H 7H JH"]
    press(page, "Start again")
    assert drafted(page) == ["5H 6H 7H JH"]
    tap(slot(page, "5H"))
    tap(laid(page, "JH"))
    choose(page, "JC", "JS")
    tap(slot(page))
    assert (drafted(page), rival.view(game)["seq"]) == (["4H 5H 6H 7H", "JC JH JS"], seq)
    press(page, "Confirm")
    says(page, "Discard, or force a marked card.")
    expect(page.get_by_label("Your melds")).to_contain_text("7 of 11 melded")
    choose(page, "KS")
    press(page, "Force")
    expect(page.locator(".whose")).to_have_text("Forced on Rival 1")
    look(page, "conquian-forced")
    rival_melds(rival, game, "KC KD KH KS", discard="2C")

    says(page, "You cannot use 2♣")
    press(page, "Turn up")
    says(page, "You cannot use A♦, so pass it.")
    expect(page.locator(".buried")).to_have_text("Buried 1")
    press(page, "Pass")
    rival.my_turn(game)
    assert rival.command(game, "draw_stock").ok and rival.command(game, "pass").ok

    says(page, "4♣ is yours")
    own_turn(page)
    drag(pile(page), slot(page))
    drag(laid(page, "4H"), page.locator(".hand"))
    expect(note(page)).to_contain_text("must stay in a meld")
    drag(laid(page, "4H"), slot(page, "4C"))
    says(page, "4♣ 4♥ needs one more card.")
    for name, beside in [("4D", "4C"), ("4S", "4C"), ("JD", "JC")]:
        drag(card(page, name), slot(page, beside))
    says(page, "That is all eleven.")
    look(page, "conquian-eleven")
    press(page, "Confirm")
    sheet = page.get_by_role("dialog")
    for text in ("melded eleven cards.", "Going out +1", UNPROVED, "Every card is where"):
        expect(sheet).to_contain_text(text)
    won = next(each for each in reversed(rival.events(game)) if each["type"] == "arranged")
    assert [" ".join(x) for x in won["data"]["melds"]] == ["5H 6H 7H", "JC JD JH JS", "4C 4D 4H 4S"]


def test_the_keyboard_and_a_hint_deal_with_a_forced_card(dealt):
    def enter(control):
        control.focus()
        page.keyboard.press("Enter")

    page, game, rival = dealt("conquian", MINE, THEIRS, then="7H")
    page.set_viewport_size({"width": 1280, "height": 800})
    enter(move(page, "Turn up"))
    says(page, "7♥ is yours")
    enter(page.get_by_role("button", name="Hint"))
    expect(laid(page, "7H")).to_be_visible()
    enter(page.get_by_role("button", name="Start again"))
    expect(pile(page)).to_be_focused()
    for control in (card(page, "5H"), card(page, "6H"), pile(page), move(page, "Confirm")):
        enter(control)
    says(page, "Discard a card.")
    enter(card(page, "KC"))
    enter(move(page, "Discard"))
    rival.my_turn(game)
    assert rival.command(game, "arrange", melds=[["KC", "KD", "KH"]]).ok
    assert rival.command(game, "force", card="4H").ok
    expect(page.locator(".whose")).to_have_text("Forced on you")
    own_turn(page)
    enter(move(page, "Pass"))
    expect(note(page)).to_contain_text("is forced on you")
    for control in (slot(page, "5H"), laid(page, "4H"), card(page, "4D"), card(page, "4S")):
        enter(control)
    enter(slot(page))
    assert drafted(page) == ["5H 6H 7H", "4D 4H 4S"]
    enter(move(page, "Confirm"))
    says(page, "Discard, or force")
    enter(card(page, "JD"))
    enter(move(page, "Force"))
    expect(note(page)).to_contain_text("does not extend one of their melds")


@pytest.mark.parametrize("by", ["button", "drag"])
def test_the_card_on_offer_is_forced(by, dealt):
    page, game, rival = dealt("conquian", MINE, THEIRS, then="5C 4C")
    press(page, "Turn up")
    says(page, "5♣")
    press(page, "Pass")
    rival_melds(rival, game, "5C 6C 7C", discard="AS")
    says(page, "A♠")
    press(page, "Turn up")
    says(page, "4♣ is yours: meld it, force it, or pass it.")
    own_turn(page)
    press(page, "Force") if by == "button" else drag(pile(page), page.locator(".theirs"))
    view = rival.my_turn(game)
    assert (view["phase"], view["on_offer"]) == ("forced", "4C")


def test_a_shuffled_hand_ends_proved_and_is_reviewed_and_played_again(visit):
    page = visit(size="phone")
    set_a_table(page, "conquian", "person", hands=1)
    press(page, "Sit down")
    guest = visit(page.get_by_label("Invite link").input_value())
    press(guest, "Take a seat")
    expect(hand(guest)).to_have_count(10)
    dealt_to_the_guest = held(guest)
    play_a_hand(page, guest)
    expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)
    page.get_by_role("link", name="Replay").click()
    details(page)
    page.get_by_label("Costliest moves of").select_option("1")
    press(page, "Review")
    expect(page).to_have_url(re.compile("review=1"))
    expect(page.get_by_label("Costliest moves of")).to_be_in_viewport()
    press(page, "Play this deal again")
    expect(page.get_by_label("Your melds")).to_be_visible()
    # The review put the guest's seat on show.
    assert held(page) == dealt_to_the_guest


def test_a_drawn_hand_adds_to_what_the_next_is_worth(visit, server, look):
    players = [Caller(server.url, checked=False).new_player(name) for name in ("Ada", "Bo")]
    game = players[0].create("conquian", visibility="public", turn_seconds=None)
    assert all(each.sit(game).ok for each in players)
    page = visit(f"/#/game/{game.rpartition('/')[2]}")
    expect(page.locator(".game-title")).to_contain_text("worth 1")
    while (view := players[0].view(game))["hand"] == 1:
        turns_up = view["phase"] == "draw" and view["stock_count"]
        assert players[view["turn"]].command(game, "draw_stock" if turns_up else "pass").ok
    expect(page.get_by_role("dialog")).to_contain_text("The hand is drawn")
    press(page, "Continue")
    expect(page.locator(".goal")).to_have_text("Meld eleven cards to win 2 points.")
    look(page, "conquian-watched")
