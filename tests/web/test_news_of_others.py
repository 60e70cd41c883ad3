"""Being told that a partner has answered, or that a host has gone."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import alert, as_caller, own_turn, press
from tests.support.served_tournaments import Event
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

COME_INTO_SIGHT = "dispatchEvent(new Event('visibilitychange'))"
"""Makes the page look now at whatever it polls."""


@pytest.fixture
def guest(visit, server):
    """A page that waits with the host at a table for three."""

    def sit_down(is_reserved=False):
        host = Caller(server.url).new_player("Host")
        players = [host.id] if is_reserved else []
        game = host.create("basic", seats=3, players=players, practice={"dealer": 0})
        view = host.sit(game).ok
        page = visit(f"/#/game/{view['id']}?invite={view['invite']}", "phone")
        press(page, "Take a seat")
        expect(page.get_by_text("Waiting for 1 more player.")).to_be_visible()
        expect(alert(page)).to_have_count(0)
        return page, host, game

    return sit_down


def test_a_note_leads_to_the_answer_of_an_invited_partner(visit, server, look):
    event = Event(Caller(server.url), count=0, game={"ruleset": "canasta", "seats": 4})
    page = visit(f"/#/tournament/{event.id}?invite={event.invite}", "phone")
    press(page, "Invite a partner")
    expect(page.get_by_label("Partner link")).to_be_visible()
    look(page, "partner-invited")
    page.goto("about:blank")
    bob, asked = Caller(server.url).new_player("Bob"), f"/entries?invite={event.invite}"
    page.goto(f"{server.url}/#/rules")
    assert bob.post(event.path + asked, {"partners": [as_caller(page)[0].id]}).ok
    note = page.get_by_role("link", name="A partner has answered.")
    eventually(lambda: page.evaluate(COME_INTO_SIGHT) and note.is_visible())
    look(page, "note-partner")
    note.click()
    press(page, "Enter with Bob")
    expect(page.get_by_text("You have entered as")).to_be_visible()

    page.goto(f"{server.url}/#/rules")
    eventually(lambda: page.evaluate(f"{COME_INTO_SIGHT}, localStorage['rummy.partners']") == "[]")
    expect(page.get_by_label("Notes")).to_be_hidden()


def test_a_guest_is_told_that_the_host_has_left_and_the_table_can_still_fill(guest, server, look):
    page, host, game = guest()
    assert host.delete(f"{game}/seats/me").ok
    expect(alert(page)).to_contain_text("The host has left their seat. The game still starts")
    expect(page.get_by_role("link", name="set a table of your own")).to_be_visible()
    look(page, "host-left")
    for _ in range(2):
        assert Caller(server.url).new_player().sit(game, invite=host.view(game)["invite"]).ok
    own_turn(page)


def test_a_guest_is_told_that_the_table_needs_its_host_back(guest):
    page, host, game = guest(is_reserved=True)
    assert host.delete(f"{game}/seats/me").ok
    expect(alert(page)).to_contain_text("the game cannot start unless they come back")
    assert host.sit(game).ok
    expect(alert(page)).to_have_count(0)


def test_a_guest_is_told_that_an_erased_hosts_table_is_cancelled(guest):
    page, host, _ = guest()
    assert host.delete("/v1/players/me").ok
    expect(page.get_by_role("heading", name="This table was cancelled")).to_be_visible()
    expect(alert(page)).to_contain_text("its host called it off")
    expect(page.get_by_role("link", name="Set a table")).to_be_visible()
