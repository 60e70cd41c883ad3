"""What a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    MINE,
    THEIRS,
    answered,
    arrived,
    card,
    hand,
    hold_up,
    own_turn,
    press,
    stock,
    tap,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("is_reply_late", [False, True])
def test_a_rivals_discard_is_read_out_before_the_turn_that_it_starts(dealt, is_reply_late):
    page, game, rival = dealt("basic", MINE, THEIRS)
    tap(stock(page))
    expect(hand(page)).to_have_count(11)
    tap(card(page, "KD"))
    waiting = hold_up(page, "/commands")
    press(page, "Discard")
    discard = arrived(page, waiting)
    reply = discard.fetch()
    if not is_reply_late:
        discard.fulfill(response=reply)
        answered(page)
    eventually(lambda: rival.view(game)["you"]["legal"])
    assert rival.command(game, "draw_stock").ok
    assert rival.command(game, "discard", card="QC").ok
    expect(page.locator("#announcer")).to_contain_text("Rival 1 discards queen of clubs.Your turn")
    if is_reply_late:
        discard.fulfill(response=reply)
    own_turn(page)
    expect(page.locator("#announcer p").last).to_contain_text("Your turn")
