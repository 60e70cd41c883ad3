"""What a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import MINE, THEIRS, card, hand, press, stock, tap
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


def test_a_rivals_discard_is_read_out_before_the_turn_that_it_starts(dealt):
    page, game, rival = dealt("basic", MINE, THEIRS)
    tap(stock(page))
    expect(hand(page)).to_have_count(11)
    tap(card(page, "KD"))
    press(page, "Discard")
    eventually(lambda: rival.view(game)["you"]["legal"])
    assert rival.command(game, "draw_stock").ok
    assert rival.command(game, "discard", card="QC").ok
    expect(page.locator("#announcer")).to_contain_text("Rival 1 discards queen of clubs.Your turn")
