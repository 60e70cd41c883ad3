"""The table as it is shown to somebody who has no seat."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browsing import DROP
from tests.support.histories import HISTORIES, thaw

pytestmark = pytest.mark.slow


def test_a_spectator_sees_each_sides_own_minimum(operator, redis, visit):
    game = f"/v1/games/{thaw(redis, HISTORIES['canasta-partners'])}"
    third_deal = [each["last"] for each in operator.events(game) if each["type"] == "hand_dealt"][2]
    seats = operator.view(f"{game}?at={third_deal}")["seats"]
    assert [seat["score"] for seat in seats[:2]] == [1770, 1330]
    page = visit("/#/games")
    expect(page.get_by_role("heading", name="My games")).to_be_visible()
    page.evaluate(DROP, json.dumps(operator.view(f"{game}/export")))
    page.get_by_label("Moment").fill(str(third_deal))
    # The first side is drawn last, nearest to the viewer.
    expect(page.locator(".side-melds .needs")).to_have_text(
        ["needs 50 to go down", "needs 90 to go down"]
    )
