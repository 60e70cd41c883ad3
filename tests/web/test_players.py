"""A player who outlives a device: links, recovery codes, changed keys and erasure."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    VERIFIED,
    alert,
    answered,
    as_caller,
    create_and_sit,
    first_turn,
    hand,
    make_a_move,
    play_a_hand,
    press,
    resign,
    sign_in_as_operator,
)
from tests.support.node import DUEL
from tests.support.seeding.seeded_random import new_entropy
from tests.support.servers import eventually
from tests.support.signing import Pen, reveal

pytestmark = pytest.mark.slow

HOSTILE = '<img src=x onerror="throw 1">'
CHANGED_KEY = "is not using the same key as last time"
NOTE_PERSIST = "navigator.storage.persist = async () => Boolean(window.wasAskedToPersist = true)"
STORAGE = "JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie])"


def go(page, address=""):
    page.goto(f"{page.url.partition('#')[0]}#/{address}")


def operator_of(server):
    return Caller(server.url, (server.data / "operator-token").read_text().strip())


def shown_key(page):
    return page.locator(".panel", has_text="Your key").locator(".code")


def offer(page):
    return page.get_by_role("region", name="Keep your player")


def read_code(page):
    return page.get_by_role("dialog", name="Your recovery code").locator(".code").inner_text()


def enter_code(page, code):
    page.get_by_label("Recovery code").fill(code)
    press(page, "Bring back my player")


def link_from(page):
    press(page, "Add a device")
    press(page, "Make the link")
    link = page.get_by_label("Link", exact=True).input_value()
    press(page, "Close")
    return link


def test_a_device_linked_before_a_game_plays_it_on_until_it_is_signed_out(visit, look):
    laptop = visit("/#/device")
    phone = visit(link_from(laptop), size="phone")
    press(phone, "Yes, that is me")
    phone.get_by_role("link", name="Devices and recovery").click()
    key = shown_key(laptop).inner_text()
    expect(shown_key(phone)).to_have_text(key)
    own = phone.get_by_role("listitem").filter(has_text="(this device)")
    expect(own).to_contain_text(re.compile(r"Chrome on \w+ .*Added"))
    own.get_by_role("button", name="Rename").click()
    phone.get_by_label("Name", exact=True).fill(HOSTILE)
    press(phone, "Save")
    expect(own).to_contain_text(HOSTILE)
    look(phone, "devices")

    create_and_sit(phone, {**DUEL, "bots": []})
    expect(phone.get_by_label("Invite link")).to_be_visible()
    (caller, game), table = as_caller(phone), phone.url
    laptop.goto(table)
    expect(alert(laptop)).to_contain_text(f"on the device where you took your seat: {HOSTILE}")
    look(laptop, "reveal-elsewhere")
    press(phone, "Add a bot")
    press(phone, "Yes, start")
    expect(hand(phone).first).to_be_visible()
    go(phone)
    first_turn(laptop)
    make_a_move(laptop)
    resign(laptop)
    expect(laptop.get_by_role("dialog")).to_contain_text(VERIFIED)
    assert caller.view(game)["seats"][0]["key"][:16] == key
    expect(offer(laptop)).to_have_count(0)

    go(laptop, "device")
    press(laptop, "Sign out all others")
    press(laptop, "Yes, sign them out")
    press(laptop, "Yes, make a new code")
    code = read_code(laptop)
    press(laptop, "Done")
    expect(laptop.get_by_role("listitem")).to_have_count(1)
    expect(shown_key(laptop)).not_to_have_text(key)
    phone.reload()
    expect(phone.get_by_role("heading")).to_have_text("This device has been signed out")
    enter_code(phone, f"{phone.url}recover?code={code}")
    phone.get_by_role("link", name="Devices and recovery").click()
    expect(shown_key(phone)).to_have_text(shown_key(laptop).inner_text())


def test_the_typed_code_brings_back_the_player_their_rating_and_their_game(visit, look):
    page, rival = visit(size="phone", script=NOTE_PERSIST), visit()
    for each in (page, rival):
        press(each, "Quick match")
        expect(each.get_by_text("(you)").or_(hand(each)).first).to_be_visible()
    expect(hand(page)).to_have_count(10)
    expect(offer(page)).to_have_count(0)
    resign(rival)
    expect(offer(page)).to_be_visible()
    assert page.evaluate("window.wasAskedToPersist")
    look(page, "offer")
    sent = []
    page.on("request", lambda request: sent.append(f"{request.url} {request.post_data}"))
    press(page, "Get my recovery code")
    code = read_code(page)
    expect(page.locator("form [autocomplete=new-password]")).to_have_value(code)
    page.get_by_text("Show it as a QR code").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    look(page, "code")
    with page.expect_download() as saving:
        press(page, "Save as a file")
    assert code in saving.value.path().read_text()
    press(page, "Save in my password manager")
    press(page, "Done")
    rival.reload()
    expect(rival.get_by_role("dialog")).to_be_visible()
    expect(offer(rival)).to_have_count(0)

    caller, _ = as_caller(page)
    path = f"/v1/players/{caller.id}/record"
    (record,) = eventually(lambda: [x for x in caller.all_of(path) if x["rating"]])
    create_and_sit(page, DUEL)
    first_turn(page)
    make_a_move(page)
    answered(page)
    symbols = re.sub(r"\W", "", code)
    assert not [x for x in (*sent, page.evaluate(STORAGE)) if symbols in re.sub(r"\W", "", x)]
    page.evaluate("localStorage.clear()")
    page.reload()
    page.get_by_role("link", name="Use your recovery code").click()
    for typo in (symbols[:-1], symbols[:-1] + ("2" if symbols[-1] == "3" else "3")):
        enter_code(page, typo)
        expect(alert(page)).to_contain_text("code")
        assert page.evaluate("localStorage['rummy.player']") is None
    look(page, "recover")
    enter_code(page, f" {code.lower().replace('0', 'o').replace('-', ' ')} ")
    expect(hand(page).first).to_be_visible()
    play_a_hand(page)
    if not page.get_by_role("button", name="Rematch").count():
        press(page, "Continue")
        play_a_hand(page)
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)
    assert as_caller(page)[0].id == caller.id
    go(page, "games")
    rating = page.get_by_role("row", name="Gin").get_by_role("cell").last.inner_text()
    assert rating == f"provisional {record['rating']['display']}"

    scanner = visit("/#/games")
    expect(scanner.get_by_role("heading", name="My games")).to_be_visible()
    go(scanner, f"recover?code={symbols}")
    expect(scanner.get_by_text("This browser plays as Guest")).to_be_visible()
    assert symbols not in scanner.url
    scanner.get_by_label("Sign out my other devices").check()
    press(scanner, "Bring back my player")
    press(scanner, "Yes, make a new code")
    assert read_code(scanner) != code
    press(scanner, "Done")
    expect(scanner.get_by_role("button", name="Play against bots")).to_be_visible()
    assert as_caller(scanner)[0].id == caller.id
    assert as_caller(page)[0].get("/v1/players/me").status == 401
    go(scanner, "device")
    press(scanner, "Erase my name")
    press(scanner, "Yes, erase my name")
    expect(scanner.get_by_role("button", name="Erase my name", exact=True)).to_have_count(0)
    expect(scanner.get_by_role("button", name="Erase my player")).to_be_visible()
    assert as_caller(scanner)[0].view("/v1/players/me")["name"] is None
    press(scanner, "Switch")
    expect(scanner.get_by_role("button", name="Play against bots")).to_be_visible()
    assert as_caller(scanner)[0].id != caller.id


def test_a_seat_in_a_players_name_under_another_key_is_pointed_out(visit, server, look):
    page, zoe = visit(), Caller(server.url).new_player("Zoë")
    for signer, notices in [("Zoë", 0), ("Zoë", 0), ("the operator", 1)]:
        create_and_sit(page, {**DUEL, "bots": []})
        invite = page.get_by_label("Invite link").input_value().partition("?invite=")[2]
        _, game = as_caller(page)
        pen = Pen(signer, entropy=new_entropy())
        seat = {"key": pen.key, "seal": pen.seal(game.rpartition("/")[2])}
        assert reveal(game, (zoe, pen), zoe.sit(game, invite=invite, **seat).ok).ok
        expect(hand(page).first).to_be_visible()
        expect(page.get_by_text(f"Zoë {CHANGED_KEY}")).to_have_count(notices)
    look(page, "changed-key")
    press(page, "Why?")
    expect(page.get_by_role("dialog")).to_contain_text("somebody else sat down in their name")
    press(page, "Close")
    page.locator(".warning").get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text(CHANGED_KEY)).to_have_count(0)
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)


def test_a_player_erases_themself_even_when_suspended(visit, server, look):
    page = visit("/#/games")
    page.get_by_label("Your name").fill("Wilhelmina")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    create_and_sit(page, {**DUEL, "bots": [], "visibility": "public", "name": "Wilhelmina's den"})
    expect(page.get_by_label("Invite link")).to_be_visible()
    (caller, game), rival = as_caller(page), Caller(server.url).new_player("Rival")
    assert rival.sit(game).ok
    expect(hand(page).first).to_be_visible()
    caller.wait_for("/v1/games?player=me&status=playing", lambda found: found["items"])
    go(page)
    look(page, "home-offer")
    press(page, "Not now")
    page.reload()
    expect(page.get_by_role("link", name="Resume")).to_be_visible()
    expect(offer(page)).to_have_count(0)

    go(page, "device")
    press(page, "Erase my player")
    expect(page.get_by_role("dialog", name="Erase your player?")).to_be_visible()
    look(page, "erase")
    press(page, "No")
    assert "Wilhelmina" in str(rival.view(game))
    assert operator_of(server).send("PUT", f"/v1/players/{caller.id}/suspension").ok
    page.reload()
    press(page, "Erase my player")
    press(page, "Yes, erase me")
    expect(page.get_by_role("heading", name="Your player has been erased")).to_be_visible()
    assert rival.view(game)["status"] == "finished"
    for text in (str(rival.view(game)), page.evaluate(STORAGE)):
        assert "Wilhelmina" not in text and caller.token not in text
    replay = rival.done(rival.post("/v1/replays", {"game": rival.view(game)["id"]}))
    assert replay["report"]["verdict"] == "sound"
    page.get_by_role("link", name="Back to the start").click()
    press(page, "Play against bots")
    first_turn(page)
    assert as_caller(page)[0].id != caller.id


def test_the_desk_finds_and_erases_players_and_deletes_an_app(visit, server, look):
    operator = operator_of(server)
    troll, _ = (Caller(server.url).new_player(f"Troll {x}") for x in (HOSTILE, "hunter"))
    app = operator.post("/v1/apps", {"name": HOSTILE}).ok
    page = visit("/#/operator?tab=players")
    sign_in_as_operator(page, server)
    page.get_by_label("Name").fill(" troll ")
    press(page, "Search")
    expect(page.get_by_role("listitem")).to_have_count(2)
    page.get_by_role("link", name=HOSTILE).click()
    press(page, "Suspend")
    press(page, "Yes, suspend them")
    expect(page.get_by_text("Suspended", exact=True)).to_be_visible()
    look(page, "desk-player")
    page.go_back()
    page.get_by_label("Show").select_option("Suspended")
    expect(page.get_by_role("listitem")).to_contain_text([HOSTILE])
    expect(page.get_by_role("listitem")).to_have_count(1)
    look(page, "desk-players")
    page.get_by_role("link", name=HOSTILE).click()
    press(page, "Erase the name")
    press(page, "Yes, erase the name")
    expect(page.get_by_role("heading", name="A player with no name")).to_be_visible()
    assert troll.view("/v1/players/me")["name"] is None
    press(page, "Erase the player")
    press(page, "Yes, erase them")
    expect(page.get_by_text("This player has been erased")).to_be_visible()
    assert troll.get("/v1/players/me").status == 401

    page.get_by_role("link", name="Apps").click()
    row = page.get_by_role("listitem").filter(has_text=app["id"])
    row.get_by_role("button", name="Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"{HOSTILE} loses its token")
    look(page, "desk-app")
    with page.expect_response("**/v1/apps?*"):
        press(page, "Yes, delete it")
    expect(row).to_have_count(0)
    assert app["id"] not in str(operator.all_of("/v1/apps"))
