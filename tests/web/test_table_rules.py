"""A table's own rules, in a dialog at the table."""

import re

import pytest
from playwright.sync_api import expect

from rummy_game.rulesets import RULESETS
from tests.support.api import Caller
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


def test_the_rules_pages_give_each_game_its_own_advice_and_card_values(visit, look):
    page = visit("/#/rules/straight")
    advice = page.get_by_role("main").locator("section", has_text="Advice")
    expect(advice).to_contain_text("Meld early")
    for name, words in (("Gin Rummy", "Knock early"), ("Indian Rummy", "pure run first")):
        page.get_by_role("link", name=name, exact=True).click()
        expect(advice).to_contain_text(words)
        expect(advice).not_to_contain_text("Meld early")
    page.get_by_role("link", name="Hand and Foot", exact=True).click()
    expect(page.get_by_role("main")).to_contain_text("Jokers are worth 50. Aces and twos are worth")
    page.get_by_label("Rules for").select_option("6")
    expect(page.get_by_role("main")).to_contain_text("seven packs and 14 jokers")
    look(page, "rules-for-six")


WRITE = """async ([id, tables]) => {
    const { rulesets } = await import("/web/lib/games.js");
    const { rulebook } = await import("/web/rules/rulebook.js");
    const { houseRules } = await import("/web/rules/table-rules.js");
    const ruleset = (await rulesets()).find(each => each.id === id);
    return tables.map(table => ({
        topics: Object.fromEntries(
            rulebook(table, ruleset).topics.map(([title, text]) => [title, text.join(" ")])),
        house: houseRules(table, ruleset).join(". "),
    }));
}"""
WORDS = {1: "once|one|1", 2: "twice|two|2", 3: "three|3", 4: "four|4", 5: "five|5", 6: "six|6"}
WORDS |= {7: "seven|7", 8: "eight|8", 9: "nine|9", 10: "ten|10"}


def states(text, number):
    return bool(re.search(rf"\b({WORDS.get(number, f'{number:,}')})\b", text, re.IGNORECASE))


def other_values(option):
    """An option's bounds, a value between them, and null, less its default."""
    if option["type"] == "boolean":
        return {not option["default"]}
    values = {option["minimum"], min(37, option["maximum"] - 1), option["maximum"]}
    return (values | ({None} if "if_null" in option else set())) - {option["default"]}


def test_every_option_of_every_ruleset_changes_what_is_said(visit, server):
    page, listed = visit("/#/rules"), Caller(server.url).get("/v1/rulesets").ok["items"]
    assert [ruleset["id"] for ruleset in listed] == list(RULESETS)
    for ruleset in listed:
        options = ruleset["options"] | ruleset["more_options"]
        changes = [(name, x) for name, option in options.items() for x in other_values(option)]
        for seats in ruleset["seats"]["allowed"]:
            tables = [{"seats": seats, "options": dict(x)} for x in [(), *zip(changes)]]
            standard, *changed = page.evaluate(WRITE, [ruleset["id"], tables])
            assert standard["house"] == ""
            for (name, value), said in zip(changes, changed, strict=True):
                case = (ruleset["id"], seats, name, value, said)
                if case[:1] + case[2:4] == ("contract", "hands", None):
                    assert said == standard, "Null stands for all seven hands."
                    continue
                usual = 2 if seats == 2 else 1
                if (name, value) == ("canastas", usual):
                    assert said == standard
                    continue
                new = " ".join(
                    x for x in said["topics"].values() if x not in standard["topics"].values()
                )
                assert new and said["house"], case
                assert not re.search(r"undefined|null|NaN|_", new + said["house"]), case
                if type(value) is int and value:
                    number = 7 if value == 7 * 24 * 60 * 60 else value
                    assert states(new, number) and states(said["house"], number), case


def test_the_stated_deal_is_the_one_that_the_rules_make(visit):
    page = visit("/#/rules")
    for name, ruleset in RULESETS.items():
        tables = [{"seats": seats, "options": {}} for seats in ruleset.seats]
        for seats, said in zip(ruleset.seats, page.evaluate(WRITE, [name, tables]), strict=True):
            rules, deal = (
                ruleset.rules(seats, ruleset.settle_options({})),
                said["topics"]["The deal"],
            )
            packs, jokers = rules.pack.count("AS"), rules.pack.count("JK")
            assert f"get {rules.hand_sizes[0]} cards each" in deal
            assert re.search(rf"uses ({WORDS[packs]}) pack", deal)
            assert bool(re.search(rf"({WORDS.get(jokers, jokers)}) jokers", deal)) == bool(jokers)
            assert "Card values" in said["topics"] or name == "conquian"
