"""House rules, Indian Rummy and Kalooki at the web table."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    VERIFIED,
    alert,
    hand,
    must_act,
    play_a_hand,
    press,
    resign,
    set_a_table,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("ruleset", ["indian", "kalooki"])
def test_a_hand_is_played_to_a_verified_sheet(ruleset, visit, look):
    page = visit(f"/#/rules/{ruleset}", size="phone")
    expect(page.get_by_text("The last player left wins.")).to_be_visible()
    look(page, f"{ruleset}-rules")
    page.goto(page.url.partition("#")[0])
    set_a_table(page, ruleset, "easy", "easy", hands=1, target="")
    look(page, f"{ruleset}-form")
    press(page, "Sit down")
    expect(hand(page)).to_have_count(13)
    shown = (
        page.get_by_text("is wild") if ruleset == "indian" else page.get_by_text("go down with 40")
    )
    expect(shown.first).to_be_visible()
    look(page, ruleset)
    play_a_hand(page, moves_at_most=13)
    look(page, f"{ruleset}-later")
    play_a_hand(page)
    expect(page.get_by_text(VERIFIED)).to_be_visible()
    look(page, f"{ruleset}-sheet")
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".prompt")).to_contain_text("deals hand 1")


def test_a_drop_that_eliminates_is_told_on_the_sheet(visit):
    page = visit()
    set_a_table(page, "indian", "person", first_drop=30, target=30)
    press(page, "Sit down")
    guest = visit(page.get_by_label("Invite link").input_value())
    press(guest, "Take a seat")
    press(eventually(lambda: next(filter(must_act, (page, guest)), None)), "Drop for 30")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("Everyone else dropped.")
    expect(sheet).to_contain_text("is out of the game.")
    expect(sheet).to_contain_text(VERIFIED)


def test_a_game_that_would_never_end_is_refused_in_words_and_bonuses_are_shown(visit):
    page = visit()
    set_a_table(page, "gin", "easy", target="", game_bonus=100, knock_limit=0)
    press(page, "Sit down")
    expect(alert(page)).to_contain_text("it would never end")
    page.locator("[name=hands]").fill("1")
    press(page, "Sit down")
    expect(page.get_by_text("knock on gin only")).to_be_visible()
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text("With the bonuses:")
