"""A player who comes back, waits or is out of a game is shown what to do next."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import as_caller, own_turn, press, resign

pytestmark = pytest.mark.slow

HANDS = ("2C 5C 8C JC 3D 6D 9D", "3C 6C 9C QC 4D 7D TD", "2H 5H 8H JH 3S 6S 9S")


def test_a_linked_device_and_its_maker_both_see_that_the_link_worked(dealt, visit, look):
    laptop, *_ = dealt("basic", *HANDS)
    press(laptop, "Menu")
    press(laptop, "Another device")
    press(laptop, "Make the link")
    phone = visit(laptop.get_by_label("Link", exact=True).input_value(), size="phone")
    press(phone, "Yes, that is me")
    own_turn(phone)
    expect(laptop.get_by_role("dialog")).to_contain_text("can now play as you.")
    expect(laptop.get_by_role("img", name="QR code")).to_have_count(0)
    look(laptop, "link-used")


def test_the_home_page_names_the_player_and_puts_their_game_in_sight(dealt, look):
    page, *_ = dealt("basic", *HANDS)
    assert as_caller(page)[0].send("PATCH", "/v1/players/me", {"name": "Ada"}).ok
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_text("You play here as Ada.")).to_be_visible()
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.get_by_role("link", name="Resume")).to_be_in_viewport(ratio=1)
    look(page, "home-unfinished")


def test_a_player_who_resigns_from_a_game_that_goes_on_can_leave(dealt, look):
    page, *_ = dealt("basic", *HANDS)
    leave = page.get_by_role("link", name="Leave the table")
    expect(leave).to_have_count(0)
    resign(page)
    expect(leave).to_be_visible()
    look(page, "resigned")
    leave.click()
    expect(page.get_by_label("Your games in progress")).to_contain_text("you resigned")


def test_a_quick_match_that_nobody_joins_leads_to_a_table_of_the_same_game(visit):
    page = visit("/#/match?ruleset=kalooki&seats=5")
    expect(page.get_by_text("(you)")).to_be_visible()
    page.get_by_role("link", name="play bots or invite a friend").click()
    expect(page.locator("[name=ruleset]")).to_have_value("kalooki")
    page.get_by_role("link", name="Rummy", exact=True).click()
    unfinished = page.get_by_label("Your games in progress")
    expect(unfinished).to_contain_text("None.")
    expect(unfinished).to_be_hidden()


def test_the_tutorials_sheet_does_not_speak_of_its_target_of_one(visit):
    page = visit("/#/learn")
    own_turn(page)
    resign(page)
    sheet = page.get_by_role("dialog").filter(has=page.locator(".last-lesson"))
    expect(sheet).to_contain_text("Cards played", timeout=60_000)
    expect(sheet).not_to_contain_text("target of")
