"""The web table behind a proxy that lies, and signs as the operator could."""

import json
import re

import pytest
from playwright.sync_api import expect

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from tests.support.api import Caller
from tests.support.browsing import (
    MINE,
    THEIRS,
    VERIFIED,
    alert,
    as_caller,
    hand,
    own_turn,
    press,
    resign,
    set_a_table,
    sign_in_as_operator,
)
from tests.support.lying_proxy import lying_proxy, of_type

slow = pytest.mark.slow


@pytest.fixture
def liar(server):
    with lying_proxy(server) as liar:
        yield liar


@pytest.fixture
def duel(visit, liar):
    def sit_down():
        page = visit(liar.url)
        set_a_table(page, "basic", "easy", hands=1)
        press(page, "Sit down")
        return page

    return sit_down


def dispute(page, claim="Look at this."):
    page.get_by_role("button", name="Dispute").last.click()
    page.get_by_label("What went wrong?").fill(claim)
    press(page, "Send the dispute")
    expect(page.get_by_label("Verdict")).to_be_visible()


def expect_finding_beside_the_verdict(page, words):
    expect(page.get_by_label("The player's own check")).to_contain_text(words)
    expect(page.get_by_label("Verdict")).not_to_contain_text("✓")


def secrets_of(page):
    names = [name for name in page.evaluate("Object.keys(localStorage)") if ".secret." in name]
    (secret,) = [json.loads(page.evaluate("name => localStorage[name]", name)) for name in names]
    player = json.loads(page.evaluate("localStorage['rummy.player']"))["id"]
    (pair,) = json.loads(page.evaluate(f"localStorage['rummy.signing-keys.{player}']"))
    return secret["entropy"], pair["privateKey"]


@slow
def test_a_hidden_practice_deck_fails_in_the_lobby_and_the_operator_is_told(
    duel, liar, visit, server, look
):
    stack = {"practice": {"decks": [["AS"]]}}
    liar.on_request = lambda path, body: body.update(stack) if path == "/v1/games" else None
    liar.on_reply = lambda path, body: body.update(practice=None) if "you" in body else None
    page, words = duel(), "you did not agree to a practice game"
    expect(alert(page)).to_contain_text(words)
    look(page, "failed-lobby")
    dispute(page, "A stacked deck.")
    expect_finding_beside_the_verdict(page, words)
    assert not any(map(liar.has_heard, secrets_of(page)))

    operator = visit("/#/operator")
    sign_in_as_operator(operator, server)
    entry = operator.get_by_role("listitem").filter(has_text="A stacked deck.")
    expect(entry).to_contain_text(words)
    entry.get_by_role("link", name="Read").click()
    expect_finding_beside_the_verdict(operator, words)
    look(operator, "evidence")
    operator.get_by_text("What it kept").click()
    expect(operator.locator("pre")).to_contain_text('"practice": null')


@slow
def test_a_dropped_seal_and_another_game_id_both_fail(duel, liar):
    def drop(path, body):
        if path.endswith("/seats"):
            del body["key"], body["seal"]

    liar.on_request = drop
    liar.on_reply = lambda path, body: body.update(id="another") if body.get("you") else None
    found = alert(duel())
    expect(found).to_contain_text("randomness was left out of the shuffle")
    expect(found).to_contain_text("a view of another game")


@slow
def test_an_edited_event_breaks_the_record(duel, liar):
    def lie(path, body):
        if path.endswith("/events") and body["items"]:
            body["items"][0]["data"]["host"] = "somebody"

    liar.on_reply = lie
    expect(alert(duel())).to_contain_text("broken at event 1")


@slow
@pytest.mark.parametrize(
    "spoil",
    [lambda data: data.pop("seed"), lambda data: data.update(seed="")],
    ids=["removed", "emptied"],
)
def test_a_missing_seed_fails_and_goes_with_the_dispute_and_the_replay(spoil, duel, liar):
    liar.on_events = lambda events: [spoil(each["data"]) for each in of_type(events, "hand_ended")]
    page, words = duel(), "(hand ended) is missing or unreadable"
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text(words)
    dispute(page)
    expect_finding_beside_the_verdict(page, words)
    liar.on_events = lambda events: None
    page.get_by_role("link", name="Replay the hand").click()
    expect(page.get_by_label("Moment")).to_be_visible()
    expect_finding_beside_the_verdict(page, words)
    keys = [headers for method, _, headers, _ in liar.heard if method == "POST"]
    assert all("Idempotency-Key" in headers for headers in keys)


@slow
def test_the_sheet_owes_no_points_to_the_route_of_hands(duel, liar):
    def lie(path, body):
        if "/hands" in path:
            body.update(points=[-99, -99], scores=[-99, -99])
            line = {"label": "Fine", "points": -99, "cards": [], "values": [], "working": ""}
            for row in body["sheet"]["rows"]:
                row.update(lines=[line], points=-99, score=-99)

    liar.on_reply = lie
    page = duel()
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)
    expect(page.get_by_role("dialog")).to_contain_text("does not match the game")
    expect(page.locator(".sheet .total")).to_have_text(["0", "0"])
    expect(page.get_by_role("dialog")).not_to_contain_text("−99")


@slow
def test_receipts_under_a_changed_key_get_no_tick(duel, liar):
    liar.private_key = "77" * 32
    page = duel()
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text("not known as this server's")
    expect(page.get_by_text(VERIFIED).or_(page.locator(".proved"))).to_have_count(0)


@slow
def test_a_lost_game_is_disputed_on_its_receipts(duel, server):
    page = duel()
    expect(hand(page)).to_have_count(10)
    own_turn(page)
    redis = connect(f"unix://{server.data / 'redis.sock'}")
    assert redis.delete(keys.EVENTS(as_caller(page)[1].rpartition("/")[2]))
    page.reload()
    expect(alert(page)).to_contain_text("you hold its receipts")
    dispute(page)
    expect(page.get_by_label("Verdict")).to_contain_text("Faulty")
    token = page.evaluate("JSON.parse(localStorage['rummy.player']).token")
    report = Caller(server.url, token).view(f"/v1/disputes/{page.url.rpartition('/')[2]}")["report"]
    assert [finding["code"] for finding in report["findings"]] == ["missing_game"]


@slow
def test_bots_that_were_not_run_again_are_named_beside_the_verdict(duel, liar):
    old = {"unchecked_bots": [{"level": "easy", "revision": 0}]}
    liar.on_reply = lambda path, body: body["report"].update(old) if body.get("report") else None
    page = duel()
    resign(page)
    page.get_by_role("link", name="Replay").click()
    expect(page.get_by_label("Verdict")).to_contain_text("the easy bot at revision 0")
    expect(page.get_by_label("Verdict")).to_contain_text("proved fair for Guest")


@slow
@pytest.mark.parametrize(
    ("real", "false"),
    [('"cards":["2C"', '"cards":["AS"'), ('"discard_pile":["KS"', '"discard_pile":["8D"')],
    ids=["hand", "pile"],
)
def test_a_server_that_shows_other_cards_is_caught(real, false, dealt, look):
    def lie(route):
        route.fulfill(body=route.fetch().text().replace(real, false))

    def cheat(page):
        page.route(re.compile(r"/games/\w+(\?[^/]*)?$"), lie)

    page, game, rival = dealt("basic", MINE, THEIRS, then="KS", prepare=cheat)
    rival.command(game, "resign")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("failed your browser's check")
    expect(sheet.locator(".checks .bad")).to_have_text(
        [re.compile("shown at event 5 are not those")]
    )
    press(page, "Close")
    expect(alert(page)).to_contain_text("Hand 1 failed")
    look(page, "failed")
    page.unroute_all(behavior="wait")
