"""A form that the server refuses says why, where the player can see it."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import alert, hand, press, set_a_table

pytestmark = pytest.mark.slow


def test_too_many_jokers_are_refused_in_sight_and_the_form_is_kept(visit):
    page = visit(size="phone")
    set_a_table(page, "five_hundred", "easy", jokers=3, target=200)
    # A player scrolls only as far as the button.
    sit = page.get_by_role("button", name="Sit down")
    sit.evaluate("button => button.scrollIntoView({ block: 'end' })")
    sit.click()
    expect(alert(page)).to_have_text(
        "These do not make a game: 2 players use one pack, which has two jokers at most."
    )
    expect(alert(page)).to_be_in_viewport(ratio=0.9)
    expect(page.locator("[name=target]")).to_have_value("200")
    page.locator("[name=jokers]").fill("2")
    press(page, "Sit down")
    expect(hand(page)).to_have_count(13)
