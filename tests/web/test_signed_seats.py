"""Signed and plain seats in the browser, at an honest server."""

import json
import tarfile

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    UNPROVED,
    VERIFIED,
    alert,
    hand,
    make_a_move,
    own_turn,
    play_a_hand,
    press,
    resign,
    set_a_table,
)
from tests.support.histories import FOLDER
from tests.support.servers import Server
from tests.support.signing import Pen

pytestmark = pytest.mark.slow

NO_WEBCRYPTO = "Object.defineProperty(Crypto.prototype, 'subtle', { get: () => undefined })"
NO_ED25519 = "SubtleCrypto.prototype.generateKey = async () => { throw new DOMException() }"


def invited(server, page):
    """A player of the API, the path of the page's game, and its invite."""
    address, _, invite = page.get_by_label("Invite link").input_value().partition("?invite=")
    return Caller(server.url).new_player("Rival"), f"/v1/games/{address.rpartition('/')[2]}", invite


def host_a_table(page, *others):
    set_a_table(page, "basic", *others, hands=1)
    press(page, "Sit down")
    return page


def as_player(caller, **more):
    """A script that puts them in the browser's storage."""
    entries = {"player": {"id": caller.id, "token": caller.token, "name": "Ada"}, **more}
    return ";".join(
        f"localStorage['rummy.{name}'] ??= {json.dumps(json.dumps(value))}"
        for name, value in entries.items()
    )


def test_the_table_waits_for_a_reveal_and_says_who_withheld_it(visit, server, look):
    page = host_a_table(visit(), "person")
    rival, game, invite = invited(server, page)
    pen = Pen("Rival")
    rival.sit(game, invite=invite, key=pen.key, seal=pen.seal(game.rpartition("/")[2]))
    expect(page.get_by_text("Waiting for Rival to add to the shuffle")).to_be_visible()
    look(page, "revealing")
    rival.delete(f"{game}/seats/me")
    expect(alert(page)).to_contain_text("The server says that Rival left")


def test_two_tabs_reveal_once_and_both_verify_the_hand(visit, server):
    page = host_a_table(visit(), "person")
    rival, game, invite = invited(server, page)
    (other := page.context.new_page()).goto(page.url)
    expect(other.get_by_label("Invite link")).to_be_visible()
    rival.sit(game, invite=invite)
    expect(hand(other)).to_have_count(10)
    resign(page)
    for tab in (page, other):
        expect(tab.get_by_role("dialog")).to_contain_text(VERIFIED)
    assert rival.all_of(f"{game}/refusals") == []


def test_a_guest_who_sits_again_brings_a_new_seal_and_a_host_may_add_a_bot(visit, server):
    host = host_a_table(visit(), "person", "person")
    guest = visit(link := host.get_by_label("Invite link").input_value())
    press(guest, "Take a seat")
    expect(host.get_by_text("Waiting for 1 more player.")).to_be_visible()
    press(guest, "Leave")
    expect(host.get_by_text("Waiting for 2 more players.")).to_be_visible()
    expect(guest.get_by_role("heading", name="Open tables")).to_be_visible()
    guest.goto(link)
    press(guest, "Take a seat")
    expect(guest.get_by_label("Invite link")).to_be_visible()
    expect(host.get_by_text("Waiting for 1 more player.")).to_be_visible()
    press(host, "Add a bot")
    press(host, "Yes, start")
    resign(guest)
    resign(host)
    for page in (host, guest):
        expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)
    token = host.evaluate("JSON.parse(localStorage['rummy.player']).token")
    events = Caller(server.url, token).events(f"/v1/games/{host.url.rpartition('/')[2][:16]}")
    assert len({event["data"]["seal"] for event in events if "seal" in event["data"]}) == 3


@pytest.mark.parametrize("script", [NO_WEBCRYPTO, NO_ED25519], ids=["http", "old browser"])
def test_a_browser_that_cannot_sign_sits_plain_and_says_so(visit, script):
    page = host_a_table(visit(script=script), "easy")
    expect(page.get_by_text("Nothing is proved")).to_be_visible()
    own_turn(page)
    make_a_move(page)
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text("This hand was not checked")
    expect(page.locator(".sheet .total")).to_have_text(["0", "0"])


def test_a_signed_seat_without_its_key_can_watch_and_resign(visit):
    page = host_a_table(visit(), "easy")
    own_turn(page)
    player = page.evaluate("localStorage['rummy.player']")
    elsewhere = visit(page.url, script=f"localStorage['rummy.player'] = {json.dumps(player)}")
    expect(elsewhere.get_by_text("a key that is not kept here")).to_be_visible()
    expect(hand(elsewhere)).to_have_count(10)
    expect(elsewhere.locator(".lit")).to_have_count(0)
    resign(elsewhere)
    expect(elsewhere.get_by_role("dialog")).to_contain_text("You resigned without a signature")
    expect(page.get_by_role("dialog")).to_contain_text(UNPROVED)
    expect(page.get_by_role("dialog")).to_contain_text("resigned is the server's word")


def test_a_plain_seat_of_the_first_release_plays_on_with_its_receipts(visit, server):
    ada = Caller(server.url).new_player()
    view = ada.sit(ada.create("basic", seats=2, bots=["easy"]), entropy="c0ffee").ok
    old = {"receipts": {1: view["receipt"]}, "shown": {}, "checks": {}, "entropy": "c0ffee"}
    entry = {f"game.{view['id']}": {**old, "commitment": view["commitment"]}}
    page = visit(f"/#/game/{view['id']}", script=as_player(ada, **entry))
    own_turn(page)
    make_a_move(page)
    assert "c0ffee" in page.evaluate(f"localStorage['rummy.kept.{view['id']}']")
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text(UNPROVED)
    expect(page.get_by_role("dialog")).to_contain_text("your seat is not signed")


def test_a_game_of_format_1_plays_on_without_a_tick(visit, tmp_path):
    with tarfile.open(FOLDER / "data-folder.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    left = json.loads((tmp_path / "left.json").read_text())
    with Server(tmp_path) as server:
        player = Caller(server.url, left["token"]).view("/v1/players/me")
        ada = Caller(server.url, left["token"], player["id"])
        game = next(view for view in left["games"].values() if view["ruleset"] == "straight")
        page = visit(f"{server.url}/#/game/{game['id']}", script=as_player(ada))
        play_a_hand(page)
        expect(page.get_by_role("dialog")).to_contain_text(UNPROVED)
        page.close()
