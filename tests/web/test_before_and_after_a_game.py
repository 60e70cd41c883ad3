"""The front page, the waiting room and the rematch follow what they show, and lead somewhere."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import alert, as_caller, create_and_sit, hand, press
from tests.support.servers import Server
from tests.support.signing import Pen

pytestmark = pytest.mark.slow


@pytest.fixture
def anyone(server):
    return Caller(server.url)


@pytest.fixture
def visit_as(visit):
    def open_page(person, address="/", **more):
        player = {**person.get("/v1/players/me").ok, "token": person.token}
        script = f"localStorage['rummy.player'] ??= {json.dumps(json.dumps(player))}"
        return visit(person.server + address, script=script, **more)

    return open_page


def address_of(game):
    return f"/#/game/{game.rpartition('/')[2]}"


def finished_game(host, guest, **asked):
    game = host.create("gin", players=[host.id, guest.id], **asked)
    for person in (host, guest):
        assert person.sit(game).ok
    assert guest.command(game, "resign").ok
    return game


@pytest.mark.parametrize("asker", ["host", "guest"])
def test_a_declined_rematch_is_explained_and_can_be_asked_for_again(asker, anyone, visit_as, look):
    ada, bob = anyone.new_player("Ada"), anyone.new_player("Bob")
    game = finished_game(*((ada, bob) if asker == "host" else (bob, ada)))
    asking, asked = (visit_as(person, address_of(game)) for person in (ada, bob))
    press(asking, "Rematch")
    expect(asking.get_by_text("Reserved for Bob")).to_be_visible()
    expect(asked.get_by_text("Ada asks for a rematch.")).to_be_visible()
    if asker == "host":
        look(asked, "rematch-offered")
    press(asked, "Decline")
    expect(asked.get_by_text("The rematch is off.")).to_be_visible()
    expect(alert(asking)).to_have_text("Bob has declined the rematch.")
    look(asking, f"rematch-declined-{asker}")
    press(asking, "Ask again")
    press(asked, "Accept the rematch")
    for page in (asking, asked):
        expect(hand(page)).to_have_count(10)
    ada.wait_for("/v1/games?status=waiting&player=me", lambda found: found["items"] == [])


def test_a_rematch_that_its_asker_leaves_is_no_longer_offered(anyone, visit_as):
    host, guest = anyone.new_player("Ada"), anyone.new_player("Bob")
    game = finished_game(host, guest)
    asked, asking = (visit_as(person, address_of(game)) for person in (host, guest))
    press(asking, "Rematch")
    expect(asked.get_by_text("Bob asks for a rematch.")).to_be_visible()
    press(asking, "Leave")
    expect(asked.get_by_text("The rematch is off.")).to_be_visible()
    press(asked, "Rematch")
    expect(asked.get_by_text("Reserved for Bob")).to_be_visible()


def test_the_front_page_lists_only_tables_worth_joining_and_finds_games_to_watch(
    visit_as, look, tmp_path
):
    with Server(tmp_path, RUMMY_RATE_LIMIT="off") as server:
        ada, bob, cy = (Caller(server.url).new_player(name) for name in ("Ada", "Bob", "Cy"))
        ada.sit(ada.create("gin", visibility="public", bots=["easy"]))
        for _ in range(8):
            cy.sit(cy.create("gin", visibility="public", bots=["easy"]))
        ada.create("gin", visibility="public", options={"target": 250})
        for is_declined in (True, False):
            old = finished_game(ada, bob, visibility="public")
            ada.sit(rematch := f"/v1/games/{ada.post(f'{old}/rematch').ok['id']}")
            if is_declined:
                assert bob.delete(f"{rematch}/seats/me").ok
        looking = visit_as(bob, "/#/match?ruleset=basic&seats=2")
        expect(looking.get_by_text("(you)")).to_be_visible()

        page = visit_as(cy)
        tables = page.get_by_label("Open tables").get_by_role("listitem")
        expect(tables).to_have_text([re.compile("quick match"), re.compile("Game to 250")])
        watched = page.get_by_label("Games to watch").get_by_role("listitem")
        expect(watched).to_have_text([re.compile("Ada")])
        look(page, "open-tables")
        looking.get_by_role("link", name="Stop looking").click()
        expect(looking.get_by_label("Open tables")).to_contain_text("waits for you")
        expect(tables).to_have_text([re.compile("Game to 250")])
        for each in (page, looking):
            each.close()


def test_save_does_not_undo_a_change_of_name_on_another_device(anyone, visit_as):
    ada = anyone.new_player("Ada")
    page = visit_as(ada, address_of(ada.create("gin")))
    name = page.get_by_label("Your name")
    expect(name).to_have_value("Ada")
    assert ada.send("PATCH", "/v1/players/me", {"name": "Adele"}).ok
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert ada.get("/v1/players/me").ok["name"] == "Adele"
    assert ada.send("PATCH", "/v1/players/me", {"name": "Addie"}).ok
    expect(name).to_have_value("Addie")


def test_the_list_of_devices_follows_the_other_devices(anyone, visit_as):
    ada = anyone.new_player()
    page = visit_as(ada, "/#/device")
    expect(page.get_by_role("listitem")).to_have_count(1)
    assert ada.post("/v1/players/me/tokens", {"label": "Tablet"}).ok
    expect(page.get_by_text("Tablet")).to_be_visible()


@pytest.mark.parametrize("way_in", ["link", "reserved seat"])
def test_a_guest_is_told_that_they_were_removed(way_in, anyone, visit_as, look):
    host, guest = anyone.new_player(), anyone.new_player("Bob")
    game = host.create("basic", seats=3, players=[] if way_in == "link" else [guest.id])
    invite = f"?invite={host.view(game)['invite']}" if way_in == "link" else ""
    page = visit_as(guest, address_of(game) + invite)
    press(page, re.compile("Take (a|your) seat"))
    expect(page.get_by_text("(you)")).to_be_visible()
    assert host.delete(f"{game}/seats/0").ok
    expect(alert(page)).to_contain_text("The host has removed you from this table")
    expect(page.get_by_role("link", name="Back to the start")).to_be_visible()
    look(page, f"removed-{way_in[:4]}")


@pytest.mark.parametrize(
    ("change", "news", "why"),
    [
        ("", "Your table of Basic Rummy was cancelled.", "its host called it off"),
        ("/seats/0", "You no longer have your seat", "The host has removed you"),
    ],
    ids=["cancelled", "removed"],
)
def test_a_guest_who_has_left_the_waiting_room_is_told_too(change, news, why, anyone, visit, look):
    host = anyone.new_player()
    game = host.create("basic", seats=3)
    page = visit(f"{address_of(game)}?invite={host.view(game)['invite']}")
    press(page, "Take a seat")
    expect(page.get_by_text("(you)")).to_be_visible()
    page.get_by_role("link", name="Rummy", exact=True).click()
    expect(page.get_by_role("heading", name="Open tables")).to_be_visible()
    assert host.delete(game + change).ok
    expect(page.get_by_text(news)).to_be_visible()
    look(page, "lost-seat")
    page.get_by_role("link", name="See why").click()
    expect(alert(page)).to_contain_text(why)
    assert page.evaluate("localStorage['rummy.waiting']") == "[]"


def test_a_full_table_counts_down_to_its_deadline(anyone, visit, look):
    page, slow, pen = visit(), anyone.new_player("Slow"), Pen("slow")
    create_and_sit(page, {"ruleset": "gin", "turn_seconds": 600})
    expect(page.get_by_text("(you)")).to_be_visible()
    host, game = as_caller(page)
    assert slow.sit(game, invite=host.view(game)["invite"], key=pen.key, seal=pen.key).ok
    expect(page.get_by_text("Waiting for Slow to add to the shuffle")).to_be_visible()
    timer = page.locator("main").get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"\d:\d\d"))
    expect(timer).not_to_have_text(timer.inner_text())
    look(page, "full-table")


def test_a_quick_match_counts_down_and_says_why_it_has_moved_on(anyone, visit):
    page, slow, pen = visit("/#/match?ruleset=knock&seats=2"), anyone.new_player(), Pen("slow")
    expect(page.get_by_text("(you)")).to_be_visible()
    assert slow.sit(game := as_caller(page)[1], key=pen.key, seal=pen.key).ok
    expect(page.locator("main").get_by_role("timer")).to_be_visible()
    assert slow.delete(f"{game}/seats/me").ok
    expect(page.get_by_text("The last table fell through")).to_be_visible()


def test_long_names_leave_room_to_sit_and_the_house_rules_are_shown(anyone, visit, look):
    people = [anyone.new_player("W" * length) for length in (37, 64)]
    game = people[0].create("canasta", seats=4, options={"target": 2500})
    invite = people[0].view(game)["invite"]
    for person in people:
        assert person.sit(game, invite=invite).ok
    page = visit(f"{address_of(game)}?invite={invite}", size="small")
    expect(page.get_by_text("Game to 2,500")).to_be_visible()
    look(page, "long-names")
    press(page, "House rules")
    expect(page.get_by_role("dialog")).to_contain_text("2,500")
    press(page, "Close")
    page.get_by_role("button", name="Sit here").last.click()
    expect(page.get_by_text("(you)")).to_be_visible()


def test_where_sign_up_is_closed_a_token_from_the_operator_is_a_way_in(visit, look, tmp_path):
    with Server(tmp_path, RUMMY_SIGNUP="operator") as server:
        operator = Caller(server.url, (server.data / "operator-token").read_text().strip())
        ada, page = operator.new_player("Ada"), visit(server.url)
        press(page, "Play against bots")
        press(page, "Cancel")
        expect(alert(page)).to_contain_text("you need a token from its operator")
        press(page, "Play against bots")
        for wrong, refusal in [
            ("żółć", "That is not a token."),
            ("wrong", "does not accept that token"),
            (operator.token, "The operator's token does not play."),
        ]:
            page.get_by_label("Your token").fill(wrong)
            press(page, "Sign in")
            expect(alert(page)).to_contain_text(refusal)
        look(page, "closed-sign-up")
        page.get_by_label("Your token").fill(f" {ada.token} ")
        press(page, "Sign in")
        expect(hand(page)).to_have_count(7)
        assert as_caller(page)[0].id == ada.id

        other = visit(f"{server.url}/#/recover")
        press(other, "I was given a token")
        other.get_by_label("Your token").fill(ada.token)
        press(other, "Sign in")
        expect(other.get_by_label("Your games in progress")).to_contain_text("Ada")
        for each in (page, other):
            each.close()
