"""The forms for a table and a tournament: what they offer, and what they keep."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import as_caller, press, set_a_table

pytestmark = pytest.mark.slow


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_blank_that_reads_all_seven_plays_all_seven(visit):
    page = visit()
    set_a_table(page, "contract", "person", "easy", hands="")
    expect(page.locator("[name=hands]")).to_have_attribute("placeholder", "All 7")
    press(page, "Sit down")
    expect(page.get_by_label("Invite link")).to_be_visible()
    caller, game = as_caller(page)
    assert caller.view(game)["options"]["hands"] == 7


def test_no_limit_is_offered_only_while_the_game_has_another_end(visit):
    page = visit("/#/new?ruleset=basic")
    hands = page.locator("[name=hands]")
    hands.fill("")
    expect(hands).to_have_attribute("placeholder", "Fill in this or the target")
    page.locator("[name=target]").fill("100")
    expect(hands).to_have_attribute("placeholder", "No limit")


@pytest.mark.parametrize(
    ("form", "back"),
    [
        ("new?ruleset=basic", "Back to your new table"),
        ("new-tournament", "Back to your new tournament"),
    ],
)
def test_a_form_states_its_own_rules_and_outlasts_a_visit_to_the_rules(form, back, visit, look):
    page = visit(f"/#/{form}")
    page.locator("[name=ruleset]").select_option("gin")
    page.locator("[name=knock_limit]").fill("4")
    page.locator("[name=name]").fill("Friday")
    press(page, "Read the rules")
    expect(page.get_by_role("dialog")).to_contain_text("your count is then 4 or less")
    press(page, "Close")

    def expect_the_form():
        for name, value in (("ruleset", "gin"), ("knock_limit", "4"), ("name", "Friday")):
            expect(page.locator(f"[name={name}]")).to_have_value(value)

    follow(page, "Rules")
    expect(page.get_by_role("link", name=back)).to_be_visible()
    page.go_back()
    expect_the_form()
    follow(page, "Rules")
    follow(page, "Canasta")
    expect(page.get_by_role("heading", level=1)).to_have_text("Canasta")
    follow(page, back)
    expect_the_form()
    look(page, f"form-{form.partition('?')[0]}")


def test_the_rules_lead_back_to_a_table_and_on_to_a_fresh_form(visit):
    page = visit()
    set_a_table(page, "gin", "person", knock_limit=4)
    press(page, "Sit down")
    expect(page.get_by_label("Invite link")).to_be_visible()
    page.get_by_role("navigation", name="Site").get_by_role("link", name="Rules").click()
    follow(page, "Back to the table")
    expect(page.get_by_label("Invite link")).to_be_visible()
    page.evaluate("location.hash = '#/rules/gin'")
    follow(page, "Play Gin Rummy")
    expect(page.locator("[name=knock_limit]")).to_have_value("10")


def test_a_public_table_always_has_a_seat_for_a_person(visit):
    page = visit()
    set_a_table(page, "basic", "easy", "easy", "person")
    public, second = page.get_by_label("List it publicly"), page.get_by_label("Player 2")
    public.check()
    page.locator("[name=seats]").select_option("2")
    expect(second).to_have_value("person")
    page.locator("[name=ruleset]").select_option("straight")
    page.get_by_label("Player 4").select_option("person")
    second.select_option("easy")
    page.locator("[name=ruleset]").select_option("gin")
    expect(second).to_have_value("person")
    expect(public).to_be_checked()
    second.select_option("hard")
    expect(public).not_to_be_checked()
    expect(page.get_by_text("The table is private now")).to_be_visible()
