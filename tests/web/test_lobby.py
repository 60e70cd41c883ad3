"""Finding a table, waiting at it, and taking one's seat to another device."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    MINE,
    THEIRS,
    VERIFIED,
    alert,
    as_caller,
    hand,
    own_turn,
    play_a_hand,
    press,
    resign,
    set_a_table,
    stock,
    tap,
    timers_stopped,
)
from tests.support.servers import Server

pytestmark = pytest.mark.slow


def counted(page, games):
    """Waits for the player's record, which follows a game's end. My games reads it only seldom."""
    as_caller(page)[0].wait_for(
        "/v1/players/me/record", lambda got: sum(x["played"] for x in got["items"]) == games
    )


def test_two_people_meet_finish_a_proved_game_by_dragging_and_start_a_rematch(visit, look):
    pages = [visit(size="phone", travel=True), visit()]
    press(pages[0], "Quick match")
    expect(pages[0].get_by_text("(you)")).to_be_visible()
    look(pages[0], "match")
    press(pages[1], "Quick match")
    while True:
        play_a_hand(*pages, by="drag")
        for page in pages:
            expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)
        if pages[0].get_by_role("button", name="Rematch").count():
            break
        for page in pages:
            press(page, "Continue")
    look(pages[0], "game-over")
    caller, game = as_caller(pages[0])
    report = caller.done(caller.post("/v1/replays", {"game": caller.view(game)["id"]}))["report"]
    assert (report["verdict"], report["complete"], report["fair_for"]) == ("sound", True, [0, 1])
    assert caller.view(game)["winners"] and caller.view(game)["rated"]
    press(pages[0], "Rematch")
    press(pages[1], "Accept the rematch")
    for page in pages:
        expect(page).to_have_url(re.compile(caller.view(game)["rematch"]))
        expect(hand(page)).to_have_count(10)
    caller.wait_for("/v1/players/me/record", lambda got: any(x["rating"] for x in got["items"]))
    counted(pages[1], games=1)
    pages[1].goto(pages[1].url.partition("#")[0] + "#/games")
    pages[1].get_by_role("link", name="Gin").click()
    expect(pages[1].get_by_role("row", name="(you)")).to_be_visible()
    look(pages[1], "leaderboard")


def test_the_waiting_room_names_people_and_asks_before_what_cannot_be_undone(visit, look):
    host = visit()
    set_a_table(host, "contract", "person", "person", "person", buy_seconds=120)
    host.get_by_label("Time for a turn").select_option("A day")
    look(host, "new-table")
    press(host, "Sit down")
    expect(host.get_by_text(re.compile("2 minutes.*1 day a turn"))).to_be_visible()
    guest = visit(host.url)
    press(guest, "Take a seat")
    expect(guest.get_by_role("listitem").nth(1)).to_have_text(re.compile(r"Guest \d+ \(you\)"))
    guest.get_by_label("Your name").fill("Zoë")
    press(guest, "Save")
    expect(guest.get_by_text("Saved.")).to_be_visible()
    expect(host.get_by_role("listitem").nth(1)).to_contain_text("Zoë")
    guest.get_by_label("Your name").fill("\u200b")
    press(guest, "Save")
    expect(alert(guest)).to_have_text("Name must hold something that can be seen.")
    expect(guest.get_by_text("Saved.")).to_have_count(0)

    with timers_stopped(host):
        host.get_by_role("button", name="Add a bot").dblclick(delay=100)
    expect(host.get_by_text("Waiting for 1 more player.")).to_be_visible()
    look(host, "waiting")
    for risky in ("Add a bot", "Cancel the table"):
        press(host, risky)
        press(host, "No")
    expect(host.get_by_text("Waiting for 1 more player.")).to_be_visible()
    press(host, "Cancel the table")
    press(host, "Yes, cancel it")
    expect(guest.get_by_role("heading", level=1)).to_have_text("This table was cancelled")


def test_the_form_says_what_will_happen(visit):
    page = visit()
    page.get_by_role("link", name="Set a table").click()
    page.locator("[name=ruleset]").select_option("contract")
    seconds = page.get_by_label(re.compile(r"ask for a discard \(seconds\)"))
    expect(page.get_by_text("The game starts at once.")).to_be_visible()
    expect(seconds).to_have_value("600")
    page.get_by_label("List it publicly").check()
    expect(seconds).to_have_value("5")
    press(page, "Sit down")
    expect(page.get_by_text(re.compile(r"Waiting for \d more players"))).to_be_visible()


@pytest.mark.parametrize("visibility", ["public", "private"])
def test_one_who_comes_too_late_is_told_so(visibility, visit, server):
    host = Caller(server.url).new_player()
    view = host.view(game := host.create("gin", visibility=visibility))
    address = f"/#/game/{view['id']}?invite={view['invite']}"
    waiting = visit(address)
    expect(waiting.get_by_role("button", name="Take a seat")).to_be_visible()
    for player in (host, Caller(server.url).new_player()):
        player.sit(game, invite=view["invite"])
    for page in (waiting, visit(address)):
        expect(page.get_by_role("heading", level=1)).to_have_text("This table is full")
        expect(page.get_by_role("link", name="Watch it")).to_have_count(int(visibility == "public"))


def test_the_lists_grow_refresh_and_filter(visit, look, tmp_path):
    with Server(tmp_path) as server:
        host = Caller(server.url).new_player("Host")
        tables = [host.create("gin", visibility="public", series="Winter") for _ in range(9)]
        page = visit(server.url, size="phone")
        open_tables = page.get_by_label("Open tables")
        expect(open_tables.get_by_role("listitem")).to_have_count(8)
        open_tables.get_by_role("button", name="More").dblclick()
        expect(open_tables.get_by_role("listitem")).to_have_count(9)
        for player in (host, rival := Caller(server.url).new_player()):
            player.sit(tables[0])
        expect(open_tables.get_by_role("listitem")).to_have_count(8)
        look(page, "home")
        page.get_by_label("Games to watch").get_by_role("link", name="Watch").click()
        expect(page.locator(".rival")).to_have_count(2)
        look(page, "watching")
        rival.command(tables[0], "resign")
        expect(page.get_by_role("dialog", name="Host wins")).to_be_visible()

        page.goto(server.url)
        open_tables.get_by_role("link", name="Join").first.click()
        press(page, "Take a seat")
        expect(page.get_by_text("(you)")).to_be_visible()
        host.sit(tables[-1])
        resign(page)
        expect(page.get_by_role("dialog", name="Host wins")).to_be_visible()
        page.goto(server.url)
        press(page, "Play against bots")
        expect(hand(page)).to_have_count(7)
        counted(page, games=1)
        as_caller(page)[0].wait_for("/v1/games?player=me", lambda found: len(found["items"]) == 2)
        page.goto(f"{server.url}/#/games")
        rows = page.locator(".games li")
        expect(rows).to_have_count(2)
        expect(page.get_by_role("row", name="Gin")).to_contain_text("10")
        expect(page.get_by_role("heading", name="Luck")).to_be_visible()
        look(page, "history")
        page.get_by_text("Filter", exact=True).click()
        page.get_by_label("Against").select_option("Host")
        today = page.evaluate("new Date().toLocaleDateString('sv')")
        page.get_by_label("To", exact=True).fill(today)
        page.reload()
        expect(rows).to_have_text([re.compile("you resigned")])
        rows.get_by_role("link", name="Winter").click()
        figures = page.get_by_role("row", name="Host").get_by_role("cell")
        expect(figures).to_have_text(["2", "2", "0"])
        look(page, "standings")
        page.close()


def test_a_second_device_signs_moves_with_a_key_that_no_server_was_sent(dealt, visit, look):
    page, game, rival = dealt("basic", MINE, THEIRS)
    press(page, "Menu")
    look(page, "menu")
    press(page, "Another device")
    press(page, "Make the link")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    look(page, "device")
    link, phone, sent = page.get_by_label("Link", exact=True).input_value(), visit(size="phone"), []
    press(page, "Close")
    phone.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    phone.goto(link)
    press(phone, "Yes, that is me")
    own_turn(phone)
    tap(stock(phone))
    expect(hand(page)).to_have_count(11)
    assert rival.events(game)[-1]["data"]["signed"]
    key = phone.evaluate(
        "JSON.parse(Object.entries(localStorage).find(([x]) => x.includes('signing-keys'))[1])"
        "[0].privateKey"
    )
    assert not [each for each in sent if key in each or link.partition("take=")[2] in each]
    rival.command(game, "resign")
    for device in (page, phone):
        expect(device.get_by_role("dialog")).to_contain_text("this is a practice game")
    page.goto(page.url.partition("#")[0] + "#/device")
    look(page, "devices")
    press(page, "Sign out")
    press(page, "Yes, sign it out")
    expect(page.get_by_role("listitem")).to_have_count(1)
    expect(alert(visit(link))).to_contain_text("This link has been used or withdrawn")
