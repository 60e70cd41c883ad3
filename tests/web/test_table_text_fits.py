"""The words on the table are whole, at every size of window."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    MINE,
    THEIRS,
    choose,
    create_and_sit,
    hand,
    note,
    own_turn,
    stock,
    tap,
    unhurried,
)
from tests.support.chromium import SIZES
from tests.support.decks import fixed_deals

pytestmark = pytest.mark.slow

CUT = """async (selector) => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll(selector)]
        .filter((each) => each.scrollWidth > each.clientWidth
            || each.scrollHeight > each.clientHeight + 1)
        .map((each) => each.textContent);
}"""


def cut_text(page, selector):
    found = []
    for size in [*SIZES.values(), {"width": 1280, "height": 800}]:
        page.set_viewport_size(size)
        found += [(size["width"], text) for text in page.evaluate(CUT, selector)]
    return found


def test_a_turn_at_another_table_says_so_and_leaves_the_bar_whole(dealt, visit, look):
    page, *_ = dealt("basic", MINE, THEIRS, turn_seconds=600, page=visit(size="small"))
    dealt("gin", MINE, THEIRS, options={"oklahoma": True}, then="8S", page=page)
    link = page.get_by_role("link", name="It is your turn at a table.")
    expect(link).to_have_text("Other table ›", use_inner_text=True)
    expect(page.locator(".game-title small")).to_be_visible()
    look(page, "another-table")
    assert cut_text(page, ".game-title > *, .bar .button") == []


def test_a_long_account_of_the_deal_gives_way_to_the_prompt(dealt, visit):
    page, _, rival = dealt(
        "indian",
        f"{MINE} 2D 8S QH",
        f"{THEIRS} 4S 6S 8C",
        then="TH KS 3H",
        turn_seconds=86400,
        page=visit(size="small"),
    )
    assert rival.send("PATCH", "/v1/players/me", {"name": "Wide " * 12}).ok
    page.reload()
    own_turn(page)
    expect(page.locator(".latest")).to_contain_text("Wide")
    assert cut_text(page, ".said, .goal") == []
    tap(stock(page))
    expect(hand(page)).to_have_count(14)
    own_turn(page)
    choose(page, "KD")
    for asked, look in [("Declare", "refusal"), ("Hint", "hint")]:
        page.get_by_role("button", name=asked).click(force=True)
        expect(note(page)).to_contain_class(look)
        assert cut_text(page, ".said, .goal") == []


@pytest.mark.parametrize(
    ("ruleset", "seats", "options"),
    [
        ("indian", 2, {}),
        ("indian", 6, {"rejoins": 1}),
        ("kalooki", 5, {"rejoins": 1}),
        ("hand_and_foot", 5, {}),
        ("five_hundred", 8, {}),
        ("contract", 5, unhurried("contract")),
    ],
)
def test_your_name_the_goal_and_each_bots_level_are_whole(ruleset, seats, options, visit, look):
    page = visit()
    page.evaluate("async () => (await import('/web/lib/api.js')).rename('Guest 123456')")
    asked = {"ruleset": ruleset, "seats": seats, "options": options, "hints": True}
    asked["turn_seconds"] = 86400
    bots = ["medium"] * (seats - 1)
    create_and_sit(page, {**asked, "bots": bots, "practice": fixed_deals(ruleset, seats)})
    own_turn(page)
    look(page, f"words-{ruleset}-{seats}")
    assert (
        cut_text(page, ".name, .tags, .tags .clipped, .plate, .goal, .said, .game-title > *") == []
    )
    page.set_viewport_size(SIZES["small"])
    page.evaluate(CUT, ".goal")
    assert page.locator(".goal").evaluate("x => parseFloat(getComputedStyle(x).fontSize)") >= 12
