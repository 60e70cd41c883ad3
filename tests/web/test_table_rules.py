"""A table's own rules, in a dialog at the table."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import MINE, THEIRS, own_turn, press

pytestmark = pytest.mark.slow


def open_rules(page):
    press(page, "Menu")
    page.get_by_role("dialog").get_by_role("button", name="Rules").click()
    return page.get_by_role("dialog", name="Rules of this table")


def test_the_menu_states_this_tables_rules_without_leaving_it(dealt, look):
    options = {"knock_limit": 5, "target": 250, "gin_bonus": 40, "big_gin_bonus": 31}
    page, *_ = dealt("gin", MINE, THEIRS, options=options, turn_seconds=600)
    address, rules = page.url, open_rules(page)
    expect(rules.locator(".house-rules li")).to_have_text(
        ["Game to 250", "Knock on 5 or less", "Bonus of 40 for gin", "Bonus of 31 for Big Gin"]
    )
    expect(rules.locator("dd mark")).to_contain_text(
        ["5 or less", "a bonus of 31", "a bonus of 40", "reaches 250"]
    )
    expect(rules).to_contain_text("You have 10 minutes for a turn.")
    for default in ("10 or less", "reaches 100"):
        expect(rules).not_to_contain_text(default)
    expect(rules.get_by_role("button", name="Close")).to_be_in_viewport()
    look(page, "table-rules")
    press(page, "Close")
    own_turn(page)
    assert page.url == address


def test_a_standard_table_says_that_it_has_no_house_rules(dealt):
    page, *_ = dealt("basic", MINE, THEIRS)
    rules = open_rules(page)
    expect(rules).to_contain_text("Basic Rummy for 2, with no house rules.")
    expect(rules).to_contain_text("Two players get 10 cards each.")
    expect(rules.locator("mark")).to_have_count(0)
