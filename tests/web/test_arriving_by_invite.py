"""What a friend meets on opening an invite link."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller

pytestmark = pytest.mark.slow


def test_a_visitor_is_asked_their_name_before_they_are_offered_a_seat(visit, server, look):
    host = Caller(server.url).new_player()
    view = host.view(host.create("basic", seats=3))
    page = visit(f"/#/game/{view['id']}?invite={view['invite']}", size="phone")
    name, sit = page.get_by_label("Your name"), page.get_by_role("button", name="Take a seat")
    expect(sit).to_be_in_viewport()
    assert name.bounding_box()["y"] < sit.bounding_box()["y"]
    look(page, "invited")
