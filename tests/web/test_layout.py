"""A hand of each ruleset at its fullest table, looked at in each size of window as it goes."""

from itertools import count

import pytest
from playwright.sync_api import expect

from rummy_game.cards import PACK
from rummy_game.rulesets import RULESETS
from tests.support.browsing import (
    as_caller,
    create_and_sit,
    details,
    own_turn,
    play_a_hand,
    unhurried,
)
from tests.support.decks import fixed_deals

pytestmark = pytest.mark.slow

PARTS = """() => [...document.querySelectorAll(".rivals, .stock, .melds, .hand, .moves > *, .own")]
    .map(each => JSON.stringify(each.getBoundingClientRect()))"""
DRAW = """async ([view, cards]) => {
    const { Board } = await import("/web/board/board.js");
    const screen = { main: document.querySelector("main"), signal: AbortSignal.timeout(6e4) };
    const board = new Board(screen, { title: "Crowded", isLive: true });
    board.draw(view, view.seats.map(each => each.name ?? "A bot"), 0);
    board.hand.draw([cards.slice(0, 4), cards.slice(4, 7), cards.slice(7)], []);
}"""
TABLES = [
    *((each.id, each.seats[-1]) for each in RULESETS.values()),
    ("five_hundred", 2),
    ("canasta", 3),
    ("hand_and_foot", 5),
]


def sit_at_a_fixed_deal(page, ruleset, seats):
    """What fits on a screen depends on the cards."""
    asked = {"ruleset": ruleset, "seats": seats, "bots": ["medium"] * (seats - 1)}
    options = {"hands": 2, **unhurried(ruleset)}
    create_and_sit(page, {**asked, "options": options, "practice": fixed_deals(ruleset, seats)})


@pytest.mark.parametrize(("ruleset", "seats"), TABLES)
def test_a_hand_is_played_on_a_table_that_fits_and_never_shifts(ruleset, seats, visit, look):
    number, name = TABLES.index((ruleset, seats)), f"{ruleset}-{seats}"
    size = ("small", "phone", "sideways", "laptop")[number % 4]
    page = visit(f"/#/rules/{ruleset}", size=size)
    for topic in ("A turn", "Winning"):
        expect(page.get_by_role("term").filter(has_text=topic)).to_be_visible()
    look(page, f"rules-{ruleset}")
    sit_at_a_fixed_deal(page, ruleset, seats)
    moves, places = count(), set()

    def check(page):
        places.add(tuple(page.evaluate(PARTS)))
        if (move := next(moves)) % 8 == 1:
            look(page, f"table-{name}-{move // 8}")

    play_a_hand(page, by=("drag", "tap")[number // 2 % 2], each_move=check)
    assert len(places) <= 1
    expect(page.get_by_role("dialog")).to_contain_text("Every card is where it should be")
    expect(page.locator("dialog .ending")).to_be_visible()
    look(page, f"sheet-{name}")
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".prompt")).to_contain_text("deals hand 1")
    look(page, f"replay-{name}-start")
    caller, game = as_caller(page)
    page.get_by_label("Moment").fill(str(caller.view(f"{game}/hands/1")["moves"][-3]["seq"]))
    expect(page.locator(".prompt")).not_to_contain_text("deals hand 1")
    look(page, f"replay-{name}-end")
    details(page)
    expect(page.get_by_label("Verdict")).to_contain_text("Sound")


@pytest.mark.parametrize(
    ("ruleset", "seats", "holds", "pile", "melds"),
    [("five_hundred", 8, 30, 30, [3] * 10 + [7]), ("contract", 5, 19, 1, [4, 5, 9] * 5)],
)
def test_the_most_crowded_positions_fit(ruleset, seats, holds, pile, melds, visit, look):
    """No deal can be relied on to get there, so the table is sent a view with more cards in it."""
    sit_at_a_fixed_deal(page := visit(), ruleset, seats)
    own_turn(page)
    caller, game = as_caller(page)
    view = caller.view(game)
    laid = [{"id": n, "owner": 0, "cards": PACK[n : n + size]} for n, size in enumerate(melds, 1)]
    view.update(discard_pile=PACK[:pile], melds=laid)
    for seat in view["seats"]:
        seat.update(score=-495, hand_points=120, resigned=True, name="W" * 64)
    page.evaluate(DRAW, [view, [f"{card}0" for card in PACK[:holds]]])
    look(page, f"crowded-{ruleset}")


@pytest.mark.parametrize("seats", [2, 3, 5, 6])
def test_every_sides_stacks_are_in_sight_on_a_small_phone(seats, visit, look):
    sit_at_a_fixed_deal(page := visit(size="small"), "hand_and_foot", seats)
    own_turn(page)
    caller, game = as_caller(page)
    view = caller.view(game)
    stacks = [
        {"owner": side[0], "cards": [f"{rank}C"] * (2 + n % 5) + ["JK"] * (n % 2) + [f"{rank}D"]}
        for side in view["sides"]
        for n, rank in enumerate("A456789TJQK")
    ]
    view["melds"] = [{"id": n, **each} for n, each in enumerate(stacks, 1)]
    for seat in view["seats"]:
        seat.update(score=4950, hand_points=1220, first_meld=None, red_threes=["3H"])
    page.evaluate(DRAW, [view, [f"{card}0" for card in PACK[:15]]])
    look(page, f"crowded-stacks-{seats}")
    assert page.locator(".melds").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_looking_at_a_screen_finds_a_nameless_button(visit, look):
    page = visit("/#/rules")
    page.get_by_role("heading", level=1).wait_for()
    page.evaluate("document.querySelector('main h1').after(document.createElement('button'))")
    with pytest.raises(AssertionError, match="button-name"):
        look(page, "nameless-button")
