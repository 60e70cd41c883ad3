"""How the tutorial ends."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import choose, meld, own_turn, pile, press, resign, stock, tap

pytestmark = pytest.mark.slow


def lesson(page, title):
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    own_turn(page)


def test_the_last_lesson_is_in_sight_on_a_small_phone(visit, look):
    page = visit("/#/learn", size="small")
    lesson(page, "Drawing")
    tap(stock(page))
    for title, cards, play in (
        ("Sets", "9C 9D 9S", lambda: press(page, "Meld")),
        ("Discarding", "KD", lambda: press(page, "Discard")),
        ("Runs, and taking", "5H 6H", lambda: tap(pile(page))),
        ("Aces", "AS", lambda: tap(meld(page, 2))),
        ("Going out", "2C", lambda: press(page, "Discard")),
    ):
        lesson(page, title)
        choose(page, *cards.split())
        play()
    last = page.locator(".last-lesson")
    expect(last).to_contain_text("You earned the cards that you played")
    expect(last).to_be_in_viewport(ratio=1)
    look(page, "last-lesson")


def test_resigning_does_not_finish_the_tutorial(visit, look):
    page = visit("/#/learn", size="small")
    lesson(page, "Drawing")
    resign(page)
    last = page.locator(".last-lesson")
    expect(last).to_contain_text("You resigned before the last lesson.", timeout=60_000)
    expect(page.get_by_text("you have finished the tutorial")).to_have_count(0)
    look(page, "tutorial-resigned")
    press(page, "Start the tutorial again")
    lesson(page, "Drawing")
