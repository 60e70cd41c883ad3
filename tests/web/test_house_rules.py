"""House rules, Indian Rummy and Kalooki at the web table."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    VERIFIED,
    alert,
    must_act,
    press,
    resign,
    set_a_table,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


def test_a_drop_that_eliminates_is_told_on_the_sheet(visit):
    page = visit()
    set_a_table(page, "indian", "person", first_drop=30, target=30)
    press(page, "Sit down")
    guest = visit(page.get_by_label("Invite link").input_value())
    press(guest, "Take a seat")
    first = eventually(lambda: next(filter(must_act, (page, guest)), None))
    expect(first.get_by_text("is wild")).to_be_visible()
    press(first, "Drop")
    press(first, "Drop for 30")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("All but one player dropped.")
    expect(sheet).to_contain_text("is out of the game.")
    expect(sheet).to_contain_text(VERIFIED)


def test_a_game_that_would_never_end_is_refused_in_words_and_bonuses_are_shown(visit):
    page = visit()
    set_a_table(page, "gin", "easy", target="", game_bonus=100, knock_limit=0)
    press(page, "Sit down")
    expect(alert(page)).to_contain_text("it would never end")
    page.locator("[name=hands]").fill("1")
    press(page, "Sit down")
    expect(page.get_by_text("Knock on a count of 0.")).to_be_visible()
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text("With the bonuses:")
