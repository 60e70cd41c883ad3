"""What a dispute's page tells each of its readers, and the next step on the screens around it."""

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
    create_and_sit,
    own_turn,
    press,
    resign,
    saved,
    sign_in_as_operator,
)

pytestmark = pytest.mark.slow


def send_dispute(page, claim):
    page.get_by_label("What went wrong?").fill(claim)
    press(page, "Send the dispute")


def answer(page, question):
    return page.locator(".checks > li", has_text=question)


@pytest.fixture
def signed(visit):
    """A page with a signed seat in a game that has been dealt from a shuffled deck."""
    page = visit(size="phone")
    create_and_sit(page, {"ruleset": "basic", "seats": 2, "bots": ["easy"]})
    own_turn(page)
    return page


def test_a_player_reads_short_answers_and_can_check_them(signed, look):
    page, game = signed, as_caller(signed)[1].rpartition("/")[2]
    resign(page)
    press(page, "Dispute")
    send_dispute(page, "  ")
    expect(alert(page)).to_have_text("Say what went wrong.")
    send_dispute(page, "Bad cards.")
    expect(page.get_by_text("Raised by you in Basic Rummy")).to_be_visible()
    expect(page.get_by_role("link", name="Replay the hand")).to_be_in_viewport()
    deal, movers = answer(page, "Was the deal rigged?"), answer(page, "Who made each move?")
    expect(deal.locator("p").first).to_have_text(re.compile(r"^No: it is proved fair for [^.]+\.$"))
    expect(deal.get_by_text("one of these keys")).to_be_hidden()
    expect(movers.get_by_text("Each person signed their own moves.")).to_be_visible()
    expect(movers.get_by_label("Your key")).to_be_visible()
    look(page, "dispute-in-brief")

    deal.get_by_text("More", exact=True).click()
    expect(deal.get_by_text("one of these keys")).to_be_visible()
    assert json.loads(saved(page, "Save the export"))["events"]
    assert json.loads(saved(page, "Save my receipts"))
    page.get_by_text("How to audit it").click()
    command = f"rummy verify rummy-{game}.json --key KEY --receipt rummy-{game}-receipts.json"
    expect(page.get_by_text(command)).to_be_visible()
    look(page, "dispute-in-full")


def test_a_lost_games_dispute_offers_the_receipts_and_no_replay(signed, server, look):
    page, game = signed, as_caller(signed)[1].rpartition("/")[2]
    resign(page)
    expect(page.get_by_role("button", name="Dispute")).to_be_visible()
    assert connect(f"unix://{server.data / 'redis.sock'}").delete(keys.EVENTS(game))
    page.reload()
    expect(alert(page)).to_contain_text("you hold its receipts")
    expect(page.get_by_role("link", name="Back to the start")).to_be_visible()
    expect(page.get_by_role("link", name="Replay what is left")).to_have_count(0)
    press(page, "Dispute")
    send_dispute(page, "It is gone.")
    expect(page.get_by_text("Raised by you on")).to_be_visible()
    expect(page.get_by_role("link", name="Replay the hand")).to_have_count(0)
    expect(answer(page, "Unknown")).to_have_count(1)
    expect(answer(page, "Unknown")).to_contain_text("Was the deal rigged? Is the score right?")
    assert json.loads(saved(page, "Save my receipts"))
    look(page, "dispute-lost")


def test_the_operator_is_led_to_the_form_and_must_choose_an_outcome(dealt, visit, server, look):
    _, game, rival = dealt("basic", MINE, THEIRS)
    rival.command(game, "resign")
    dispute = rival.done(rival.post(f"{game}/disputes", {"hand": 1, "claim": "Not me."}))
    desk = visit("/#/operator", size="phone")
    sign_in_as_operator(desk, server)
    desk.goto(f"{server.url}/#/dispute/{dispute['id']}?operator=1")
    expect(desk.get_by_text("Nobody has ruled on this dispute yet.", exact=True)).to_be_visible()
    expect(desk.get_by_text("asked for whoever raised the dispute")).to_be_visible()
    expect(desk.get_by_text("part of it is only the operator's word")).to_be_visible()
    look(desk, "dispute-at-the-desk")
    press(desk, "Write a ruling")
    expect(desk.get_by_label("Outcome")).to_be_focused()
    expect(desk.get_by_label("Reasons")).to_be_in_viewport()
    expect(desk.locator("select:invalid")).to_have_count(1)
    desk.get_by_role("link", name="Rival 1", exact=True).click()
    expect(desk.get_by_text("and this report has 0")).to_be_visible()
    expect(desk.get_by_text("They have met nobody yet.")).to_be_visible()


def test_empty_and_mistaken_screens_offer_a_next_step(visit, server, look):
    page = visit("/#/games")
    expect(page.get_by_role("link", name="Play a game")).to_be_visible()
    expect(page.get_by_label("Against")).to_be_hidden()
    look(page, "history-empty")
    page.evaluate(DROP, "not a game")
    expect(alert(page)).to_contain_text("cannot be read as JSON")
    expect(page.get_by_label("Export file")).to_be_visible()
    look(page, "wrong-file")
    host = Caller(server.url).new_player()
    host.create("gin", series="Winter")
    page.goto(f"{server.url}/#/standings?host={host.id}&series=Winter")
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    expect(page.get_by_role("link", name="Back to the start")).to_be_visible()
