"""While a card is dragged, what is lit is exactly what takes the drop."""

from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rummy_game.rulesets import RULESETS
from tests.support.browsing import (
    MINE,
    THEIRS,
    as_caller,
    card,
    cards_of,
    choose,
    create_and_sit,
    drag,
    fancy,
    hand,
    meld,
    note,
    own_turn,
    pile,
    play_a_hand,
    press,
    stock,
    tap,
    unhurried,
)
from tests.support.chromium import SIZES
from tests.support.decks import fixed_deals

pytestmark = pytest.mark.slow

SWEEP = (Path(__file__).parent / "drop_everywhere.js").read_text().partition("export ")[2]
TWO_FRAMES = "async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }"
MOVES_BEFORE, MOST_MOVES = 4, 30


def drop_everywhere(page):
    """Drags each thing that the player might, and returns how many lit points were tried."""
    caller, game = as_caller(page)
    view, lit = caller.view(game), 0
    sources, allowed = [".stock button", ".pile button[data-count='1']"], view["you"]["legal"]
    if view["phase"] == "play":
        choose(page, *(cards := cards_of(fancy(view))))
        sources = [f".hand [data-key^='{cards[0]}']"]
        allowed += caller.view(f"{game}/plays?cards={','.join(cards)}")["commands"]
    for source in sources:
        results = page.evaluate(SWEEP, source)
        assert [each for each in results if each["isLit"] != each["isTaken"]] == []
        for sent in (each["sent"] for each in results if each["sent"]):
            assert any(command.items() <= sent.items() for command in allowed), (sent, allowed)
        lit += sum(each["isLit"] for each in results)
    assert caller.view(game)["seq"] == view["seq"]
    return lit


@pytest.mark.parametrize("ruleset", RULESETS)
def test_what_is_lit_is_what_takes_a_drop(ruleset, visit):
    """Each ruleset is tried before and after a draw, in one upright window and one wide one."""
    sizes = [("small", "laptop"), ("phone", "sideways")][list(RULESETS).index(ruleset) % 2]
    page, seats, moves, lit = visit(), RULESETS[ruleset].settle_seats(None), count(), []
    asked = {"ruleset": ruleset, "seats": seats, "bots": ["medium"] * (seats - 1)}
    create_and_sit(
        page, {**asked, "options": unhurried(ruleset), "practice": fixed_deals(ruleset, seats)}
    )

    def sweep(page):
        caller, game = as_caller(page)
        view = caller.view(game)
        # A hand whose melds are held can end at its first turn.
        is_early = next(moves) < MOVES_BEFORE and view["you"]["melds"] is None
        for size in () if is_early or view["phase"] == "buy" else sizes:
            page.set_viewport_size(SIZES[size])
            page.evaluate(TWO_FRAMES)
            lit.append(drop_everywhere(page))
            choose(page)

    for _ in range(MOST_MOVES):
        if len(lit) < 4:
            play_a_hand(page, moves_at_most=1, each_move=sweep)
    assert len(lit) == 4 and any(lit)


def test_bare_felt_beside_a_spread_pile_takes_no_card(dealt):
    page, game, rival = dealt("five_hundred", f"{MINE} 2D 3S 4H", f"{THEIRS} 2H 6S 8C", then="KS")
    page.set_viewport_size({"width": 1280, "height": 800})
    drag(stock(page), page.locator(".melds"))
    expect(note(page)).to_have_text("To draw a card, drag it to your hand.")
    tap(stock(page))
    expect(hand(page)).to_have_count(14)
    own_turn(page)
    card(page, "KD").hover(position={"x": 8, "y": 16})
    page.mouse.down()
    top = pile(page).bounding_box()
    page.mouse.move(top["x"] + top["width"] + 100, top["y"] + 20, steps=2)
    assert page.locator(".pile .lit").bounding_box()["width"] < top["width"] + 2
    page.mouse.up()
    own_turn(page)
    drag(card(page, "JS"), pile(page))
    assert rival.my_turn(game)["discard_pile"] == ["KS", "JS"]


def test_a_new_run_that_is_dropped_on_another_meld_in_the_lit_zone_is_laid(dealt, visit):
    page, *_ = dealt("basic", MINE, THEIRS, then="KS 8C", page=visit(size="phone"))
    tap(stock(page))
    expect(hand(page)).to_have_count(11)
    choose(page, "9C", "9D", "9S")
    press(page, "Meld")
    expect(hand(page)).to_have_count(8)
    own_turn(page)
    choose(page, "5H", "6H", "7H")
    drag(card(page, "5H"), meld(page, 1))
    expect(meld(page, 2).locator(".card")).to_have_count(3)
