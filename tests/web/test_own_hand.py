"""The player's own cards: their groups, their count, and the cards that are drawn."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    MINE,
    THEIRS,
    card,
    choose,
    create_and_sit,
    drag,
    hand,
    held,
    own_turn,
    pile,
    press,
    stock,
    tap,
)
from tests.support.canasta_positions import stacked_books

pytestmark = pytest.mark.slow

INDIAN = "4H 5H 6H 7H 9C 9D 9S JS KS JK 3C 8D QD", "AC AD 3D 3H 5C 5D QC QH TC TD 6S 8C 4S"
KINDS = """async ([groups, view]) => {
    const { meldKind } = await import("/web/play/groups.js");
    return groups.map(each => meldKind(each.split(" "), view));
}"""
LANDINGS = """
    window.landings = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        const trip = animate.apply(this, given);
        trip.addEventListener("finish", () => {
            landings.push([this.ariaLabel, this.getBoundingClientRect().toJSON()]);
        });
        return trip;
    }"""


def names(page):
    return page.locator(".group-name")


def group(page, cards):
    choose(page, *cards.split())
    press(page, "Group")


def test_groups_are_the_players_own_and_are_named(dealt, visit, look):
    page, *_ = dealt("indian", *INDIAN, then="2C 2D 2H KD", page=visit(size="phone"))
    for cards in ("5H 6H 7H", "JS JK KS", "4H 3C 8D QD", "9C 9D 9S"):
        group(page, cards)
    expect(names(page)).to_have_text(["Pure run", "Run", "Loose", "Set"])
    expect(page.locator(".hand .melded")).to_have_count(9)
    expect(card(page, "4H")).not_to_contain_class("melded")
    expect(card(page, "JK")).to_have_accessible_description("in a run")
    tap(stock(page))
    expect(names(page)).to_have_text(["Pure run", "Run", "Loose", "Set", "Loose"])
    look(page, "indian-groups")

    own = held(page)
    press(page, "Sort by suit")
    press(page, "Sort by rank")
    assert held(page) != own
    look(page, "indian-sorted")
    press(page, "Undo the sort")
    page.reload()
    expect(names(page)).to_have_text(["Pure run", "Run", "Loose", "Set", "Loose"])
    assert held(page) == own


def test_a_group_is_named_by_the_rules_of_its_game(visit):
    kinds = {
        "AH 2H 3H": ("Pure run", "Run"),
        "QS AS KS": ("Pure run", None),
        "KS AS 2S 3S": (None, None),
        "QD KD AD 3D": (None, None),
        "5C 2H 7C": ("Run", None),
        "5C 5C 6C": (None, None),
        "9C 9D 9S": ("Set", "Set"),
        "9C 9D 2S": ("Set", None),
        "9C 9C 9S": (None, None),
        "2C 2D 2S": ("Run", "Set"),
        "5C 6C": (None, None),
    }
    views = [
        {"commands": ["declare"], "wilds": ["2C", "2D", "2H", "2S", "JK"]},
        {"commands": ["knock"], "wilds": []},
    ]
    page = visit()
    found = zip(*(page.evaluate(KINDS, [list(kinds), view]) for view in views), strict=True)
    assert dict(zip(kinds, found, strict=True)) == kinds


def test_a_second_tab_follows_the_order_of_the_cards_and_never_puts_back_its_own(dealt):
    page, *_ = dealt("basic", MINE, THEIRS, then="KS 3H")
    group(page, "2C 4D")
    other = page.context.new_page()
    other.goto(page.url)
    own_turn(other)
    group(page, "9C 9D 9S")
    wanted = held(page)
    expect(hand(other).last).to_have_accessible_name("9 of spades")
    tap(stock(other))
    for each in (page, other):
        expect(hand(each)).to_have_count(11)
    page.reload()
    own_turn(page)
    assert held(page) == held(other) == [*wanted, "3H"]


def test_the_count_leaves_out_the_card_to_be_thrown(dealt):
    page, *_ = dealt("gin", "9C 9D 9S 5H 6H 7H 2C 3S 4S KD", THEIRS, then="2S")
    tap(pile(page))
    expect(page.locator(".goal")).to_contain_text("Your count is 2 after the best discard.")
    choose(page, "9C")
    expect(page.locator(".goal")).to_contain_text("Your count is 30 without that card.")


def test_both_cards_of_a_draw_are_marked_and_fly_to_their_places(visit):
    page = visit(size="phone", script=LANDINGS, travel=True)
    mine = "AC AC 5D 5D 7H 7C 9C 9D JD QC KC"
    practice = stacked_books("hand_and_foot", mine, "", "", "", then="TS QD 4H")
    asked = {"ruleset": "hand_and_foot", "seats": 4, "bots": ["easy"] * 3}
    create_and_sit(page, {**asked, "practice": practice})
    own_turn(page)
    tap(stock(page))
    expect(page.locator(".hand .fresh")).to_have_count(2)
    expect(page.locator(".travelling")).to_have_count(0)
    landings = dict(page.evaluate("landings"))
    for name in ("queen of diamonds", "4 of hearts"):
        place = page.locator(".hand").get_by_role("button", name=name).bounding_box()
        assert all(abs(landings[name][axis] - place[axis]) < 4 for axis in "xy")


def test_a_card_that_is_dragged_out_of_a_meld_takes_its_green_edge_away(dealt):
    page, *_ = dealt("gin", MINE, THEIRS, then="2S")
    expect(page.locator(".hand .melded")).to_have_count(6)
    drag(card(page, "9C"), card(page, "JS"))
    expect(page.locator(".hand .melded")).to_have_count(3)
