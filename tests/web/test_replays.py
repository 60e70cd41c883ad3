"""Replays, links to their moments, and records that are faulty or damaged."""

import json
import re

import pytest
from playwright.sync_api import expect

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.support.api import Caller
from tests.support.browsing import (
    DROP,
    MINE,
    THEIRS,
    alert,
    as_caller,
    card,
    details,
    drag,
    hand,
    held,
    link_to_the_moment,
    note,
    pile,
    press,
    resign,
    saved,
    set_a_table,
    stock,
    tap,
)
from tests.support.decks import fixed_decks
from tests.support.exports import first, honest, resealed

pytestmark = pytest.mark.slow


@pytest.fixture
def played(dealt):
    page, game, rival = dealt("basic", MINE, THEIRS, then="KS 8C")
    tap(stock(page))
    drag(card(page, "KD"), pile(page))
    rival.my_turn(game)
    rival.command(game, "resign")
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".prompt")).to_contain_text("deals hand 1")
    return page


def test_a_link_to_a_private_game_opens_for_a_stranger_until_it_is_withdrawn(played, visit, look):
    press(played, "Next")
    link = link_to_the_moment(played, "This game is private. Whoever has the link")
    look(played, "sharing")
    stranger = visit(link)
    expect(stranger.locator(".prompt")).to_contain_text("draws 8♣")
    assert json.loads(saved(stranger, "Save the export"))["events"]
    press(played, "Withdraw all links")
    expect(played.get_by_text("No link to this game works")).to_be_visible()
    expect(alert(visit(link))).to_contain_text("This link has been withdrawn")


def test_its_own_files_are_saved_and_a_failure_is_told(played):
    receipts = saved(played, "Save my receipts")
    played.route(re.compile("/export"), lambda route: route.fulfill(status=500))
    press(played, "Save the export")
    expect(alert(played)).to_have_text("Something went wrong on the server. Please try again.")
    played.evaluate(DROP, receipts)
    expect(alert(played)).to_contain_text("That is a file of receipts, not a game.")
    played.evaluate(DROP, "not a game")
    expect(alert(played)).to_contain_text("cannot be read as JSON")


def test_a_deal_is_played_again_from_ones_own_seat(visit):
    host = visit()
    set_a_table(host, "basic", "person")
    press(host, "Sit down")
    guest = visit(host.get_by_label("Invite link").input_value())
    press(guest, "Take a seat")
    expect(hand(guest)).to_have_count(10)
    cards = held(guest)
    resign(host)
    guest.get_by_role("link", name="Replay").click()
    press(guest, "Play this deal again")
    expect(guest.get_by_role("heading", level=1)).to_contain_text("practice")
    assert held(guest) == cards
    expect(guest.locator(".verdict.bad")).to_have_count(0)


def test_a_review_is_shown_over_its_own_cards_and_outlasts_the_replay(visit, look, server):
    host = Caller(server.url).new_player()
    practice = {"dealer": 0, "decks": fixed_decks("straight", 4, 5)}
    game = host.create(bots=["easy", "hard"] * 2, options={"hands": 5}, practice=practice)
    share = host.post(f"{game}/shares").ok["share"]
    page = visit(f"/#/replay/{host.finished(game)['id']}?share={share}")
    page.get_by_label("Costliest moves of").select_option("2")
    press(page, "Review")
    expect(page.get_by_role("button", name="Costly move").last).to_be_visible()
    replay = json.loads(page.evaluate("localStorage['rummy.replay']"))["id"]
    redis = connect(f"unix://{server.data / 'redis.sock'}")
    assert redis.delete(*redis.keys(f"*{replay}*"))
    page.get_by_role("combobox", name="Hand").select_option("2")
    expect(page.locator(".prompt")).to_contain_text("deals hand 2")
    page.get_by_role("button", name="Costly move").last.click()
    expect(note(page)).to_contain_text("Better was to ")
    expect(page.locator(".own .name")).to_have_text("Bot 3")
    look(page, "review")
    page.get_by_label("Show").select_option("1")
    expect(page.locator(".own .name")).to_have_text("Bot 2")
    expect(note(page)).to_have_count(0)
    expect(page.locator(".rival.open")).to_have_count(0)


def test_a_late_change_of_address_does_not_undo_a_link_that_was_just_followed(visit):
    page = visit()
    page.evaluate("""async () => {
        const { readdress } = await import(new URL("lib/address.js", document.scripts[0].src));
        location.hash = "#/leaderboard";
        readdress(new AbortController().signal, "#/games");
    }""")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Leaderboard")


def test_a_faulty_file_opens_at_its_fault_and_so_does_its_link(visit, look):
    file = honest("basic")
    dealt = first(file, "hand_dealt", 1)["seq"]
    moves = file["events"][dealt:]
    move = next(x for x in moves if x["type"] == "discarded" and x["data"]["by"] == "player")
    move["data"]["card"] = "JK"
    page = visit("/#/games")
    expect(page.get_by_role("heading", name="My games")).to_be_visible()
    page.evaluate(DROP, json.dumps(resealed(file["events"])))
    where = f"vent {move['seq']}, in hand 2 (Player {move['data']['seat'] + 1} discarded JK"
    expect(page.get_by_label("Verdict")).to_contain_text(where)
    expect(page.get_by_label("Moment")).to_have_value(str(move["seq"] - 1))
    look(page, "faulty")
    other = visit(link_to_the_moment(page, "The link holds the whole file"), size="phone")
    expect(note(other)).to_contain_text(where)
    details(other)
    look(other, "faulty-details")


def test_a_damaged_game_is_replayed_to_the_damage_and_disputed(played, server, look):
    caller, game = as_caller(played)
    seq = next(each["seq"] for each in caller.events(game) if each["type"] == "discarded")
    redis = connect(f"unix://{server.data / 'redis.sock'}")
    assert redis.xdel(keys.EVENTS(game.rpartition("/")[2]), f"{seq}-0")
    server.stop()
    server.start()
    played.goto(f"{server.url}/#/game/{game.rpartition('/')[2]}")
    expect(alert(played)).to_contain_text("damaged")
    look(played, "damaged")
    assert json.loads(saved(played, "Save my receipts"))
    played.get_by_role("link", name="Replay what is left").click()
    expect(note(played)).to_contain_text(f"The fault is at event {seq}")
    expect(played.locator(".prompt")).to_contain_text("draws 8♣")
    press(played, "Dispute")
    played.get_by_label("What went wrong?").fill("It is damaged.")
    press(played, "Send the dispute")
    expect(played.get_by_label("Verdict")).to_contain_text("Faulty")
