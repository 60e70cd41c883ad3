"""What a new user does, from the tutorial to a dispute and its ruling."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    UNPROVED,
    VERIFIED,
    alert,
    as_caller,
    card,
    choose,
    drag,
    hand,
    make_a_move,
    meld,
    must_act,
    note,
    own_turn,
    pile,
    play_a_hand,
    press,
    set_a_table,
    sign_in_as_operator,
    stock,
    tap,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x onerror="throw 1"> 7H'


def lesson(page, title):
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    own_turn(page)


def test_the_tutorial_by_touch_on_a_small_phone(visit, look):
    page = visit(size="small")
    page.get_by_role("link", name="Learn to play").tap()
    lesson(page, "Drawing")
    tap(pile(page))
    expect(note(page)).to_contain_text("Not in this lesson")
    tap(stock(page))
    lesson(page, "Sets")
    choose(page, "9C", "9D", "9S")
    look(page, "tutorial-sets")
    press(page, "Meld")
    lesson(page, "Discarding")
    drag(card(page, "KD"), pile(page))
    lesson(page, "Runs, and taking")
    page.get_by_role("link", name="Home").tap()
    page.get_by_role("link", name="Resume").tap()
    lesson(page, "Runs, and taking")
    look(page, "tutorial")
    choose(page, "5H", "6H")
    tap(pile(page))
    lesson(page, "Aces")
    drag(card(page, "AS"), meld(page, 2))
    lesson(page, "Going out")
    choose(page, "2C")
    press(page, "Discard")
    for _ in ("at first", "after a reload"):
        sheet = page.get_by_role("dialog", name="You win!")
        for words in ("you have finished the tutorial", "this is a practice game", UNPROVED):
            expect(sheet).to_contain_text(words)
        look(page, "tutorial-end")
        page.reload()


def test_a_tutorial_that_has_gone_astray_can_be_played_on_or_restarted(visit):
    page = visit("/#/learn")
    lesson(page, "Drawing")
    page.evaluate("localStorage.removeItem('rummy.tutorial')")
    address = page.url
    page.goto(address.replace("learn", "game"))
    tap(stock(page))
    drag(card(page, "9C"), pile(page))
    expect(page.locator(".log")).to_contain_text("discards 9♣")
    page.goto(address)
    lesson(page, "Off the lesson's path")
    make_a_move(page)
    press(page, "Restart")
    lesson(page, "Drawing")


def test_one_click_deals_a_hand_against_bots_which_ends_on_a_verified_sheet(visit, look):
    page = visit()
    press(page, "Play against bots")
    expect(hand(page)).to_have_count(7)
    expect(hand(page).first).to_have_accessible_name(re.compile(r"^\w+ of \w+s$"))
    play_a_hand(page)
    page.get_by_text(VERIFIED).click()
    expect(page.get_by_role("img", name="Passed")).to_have_count(3)
    expect(page.get_by_role("img", name="Note")).to_have_count(3)
    look(page, "sheet")
    press(page, "Continue")
    expect(page.get_by_role("heading", level=1)).to_contain_text("hand 2")
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"deals hand 2 and turns up \w+ of"))


def test_a_friend_disputes_a_hand_and_the_operator_deals_with_it(visit, look, server):
    host = visit()
    set_a_table(host, "basic", "person", "easy", hands=9)
    press(host, "Sit down")
    guest = visit(host.get_by_label("Invite link").input_value())
    guest.get_by_label("Your name").fill(HOSTILE)
    press(guest, "Save")
    expect(guest.get_by_text("Saved.")).to_be_visible()
    press(guest, "Take a seat")
    expect(host.locator(".rival").first).to_contain_text(HOSTILE)
    expect(host.get_by_role("timer")).to_have_text(re.compile(r"[12]:\d\d"))
    first = eventually(lambda: next(filter(must_act, (host, guest)), None))
    tap(pile(first))
    expect(first.locator(".hand .fresh")).to_have_count(1)
    drag(first.locator(".hand .fresh"), pile(first))
    expect(note(first)).to_contain_text("Throw another")
    choose(first, first.locator(".hand .card:not(.fresh)").first.get_attribute("data-key")[:2])
    play_a_hand(host, guest)
    for page in (host, guest):
        expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)

    caller, game = as_caller(guest)
    press(guest, "Dispute")
    guest.get_by_label("What went wrong?").fill(HOSTILE)
    look(guest, "claim")
    press(guest, "Send the dispute")
    expect(guest.get_by_text("It is unchanged up to event")).to_be_visible()
    expect(guest.locator(".advice li")).to_contain_text("tried to discard")
    look(guest, "report")
    guest.get_by_role("link", name="Rummy", exact=True).click()

    operator = visit("/#/operator")
    operator.get_by_label("token").fill("wrong")
    press(operator, "Open the desk")
    expect(alert(operator)).to_have_text("That is not the operator's token.")
    sign_in_as_operator(operator, server)
    entry = operator.get_by_role("listitem").filter(has_text=f"Raised by {HOSTILE} in Basic")
    look(operator, "desk")
    entry.get_by_role("link", name="Read").click()
    operator.get_by_role("link", name="Replay the hand").click()
    expect(operator.locator(".rival.open")).to_have_count(2)
    operator.go_back()
    for count, outcome in enumerate(("upheld", "rejected"), 1):
        operator.get_by_label("Outcome").select_option(outcome)
        operator.get_by_label("Reasons").fill("<b>All is in order.</b>")
        press(operator, "Rule")
        expect(operator.locator(".ruling")).to_have_count(count)
    expect(guest.get_by_role("link", name="The operator has ruled")).to_be_visible()
    look(guest, "note")
    guest.get_by_role("link", name="The operator has ruled").click()
    expect(guest.locator(".ruling").first).to_have_text("Rejected. <b>All is in order.</b>")
    expect(guest.get_by_text(re.compile(r"\d:\d\d.*, since replaced"))).to_be_visible()

    operator.get_by_role("link", name="Back to the desk").click()
    operator.get_by_role("link", name="Past rulings").click()
    entry.get_by_role("link", name=HOSTILE, exact=True).click()
    expect(operator.get_by_role("heading", name="Partners")).to_be_visible()
    press(operator, "Suspend")
    press(operator, "Yes, suspend them")
    expect(operator.get_by_text("Suspended", exact=True)).to_be_visible()
    press(operator, "Stop")
    press(operator, "Yes, stop it")
    expect(operator.get_by_text("no winner")).to_be_visible()
    look(operator, "player")
    assert caller.view("/v1/players/me")["suspended"]
    assert caller.view(game)["stopped_by"] == "operator"
    press(operator, "Lift the suspension")
    expect(operator.get_by_role("button", name="Suspend", exact=True)).to_be_visible()
