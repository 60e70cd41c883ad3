"""What a new user does, from the tutorial to a dispute."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import UNPROVED, VERIFIED, hand, moves, play_a_hand, press, set_a_table
from tests.support.exports import first, honest, resealed

HOSTILE = '<img src=x onerror="throw 1"> 7H'


def test_the_tutorial_by_touch_on_a_phone(visit, look):
    page = visit(size="phone")
    expect(page.get_by_role("heading", name="Open tables")).to_be_visible()
    look(page, "home")
    page.get_by_role("link", name="Learn to play").tap()

    def tap(name):
        page.get_by_role("button", name=name, exact=True).tap()

    tap("Discard pile: 8 of diamonds")
    expect(page.locator(".note")).to_contain_text("Not in this lesson")
    tap("Draw from the stock")
    tap("Meld 9 of clubs 9 of diamonds 9 of spades")
    expect(page.get_by_role("heading", name="Discarding")).to_be_visible()
    tap("king of diamonds")
    tap("Discard king of diamonds")
    expect(page.get_by_role("heading", name="Runs, and taking")).to_be_visible()
    page.reload()
    expect(moves(page)).to_have_count(2)
    look(page, "tutorial")
    tap("Take 7 of hearts and meld 5 of hearts 6 of hearts 7 of hearts")
    expect(page.get_by_role("heading", name="Aces")).to_be_visible()
    tap("ace of spades")
    tap("Lay off on jack of spades, queen of spades, king of spades")
    expect(page.get_by_role("heading", name="Going out")).to_be_visible()
    tap("2 of clubs")
    tap("Discard 2 of clubs")
    sheet = page.get_by_role("dialog", name="You win!")
    expect(sheet).to_contain_text("you have finished the tutorial")
    expect(sheet).to_contain_text("this is a practice game")
    expect(sheet).to_contain_text(UNPROVED)
    look(page, "tutorial-end")


def test_one_click_deals_a_hand_against_bots_which_ends_on_a_verified_sheet(visit, look):
    page = visit()
    press(page, "Play against bots")
    expect(hand(page)).to_have_count(7)
    expect(hand(page).first).to_have_accessible_name(re.compile(r"^\w+ of \w+s$"))
    play_a_hand(page, moves_at_most=7)
    look(page, "table")
    play_a_hand(page)
    page.get_by_text(VERIFIED).click()
    expect(page.get_by_role("img", name="Passed")).to_have_count(3)
    expect(page.get_by_role("img", name="Note")).to_have_count(2)
    look(page, "sheet")
    press(page, "Continue")
    expect(page.get_by_role("heading", level=1)).to_contain_text("hand 2")
    expect(page.get_by_role("log")).to_contain_text(re.compile(r"deals hand 2 and turns up \w+ of"))


@pytest.mark.slow
def test_a_friend_joins_by_invite_and_the_hand_is_replayed_and_disputed(visit, look, server):
    host = visit()
    set_a_table(host, "basic", "person", "easy", hands=2)
    look(host, "new-table")
    press(host, "Sit down")
    link = host.get_by_label("Invite link").input_value()
    look(host, "waiting")
    guest = visit(link)
    guest.get_by_label("Your name").fill(HOSTILE)
    press(guest, "Save")
    expect(guest.get_by_text("Saved.")).to_be_visible()
    press(guest, "Take a seat")
    expect(host.locator(".rival").first).to_contain_text(HOSTILE)
    expect(host.get_by_role("timer")).to_have_text(re.compile(r"[12]:\d\d"))
    play_a_hand(host, guest)
    for page in (host, guest):
        expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)

    host.get_by_role("link", name="Replay").click()
    expect(host.get_by_label("Verdict")).to_contain_text("Sound")
    expect(host.locator(".rival.open")).to_have_count(2)
    host.get_by_label("Moment").fill("9")
    press(host, "Next")
    host.get_by_label("Show").select_option("1")
    expect(host.locator(".rival.open")).to_have_count(0)
    expect(host).to_have_url(re.compile(r"at=10&seat=1"))
    guest.goto(host.url)
    expect(guest.locator(".prompt")).to_have_text(host.locator(".prompt").text_content())
    press(guest, "Play")
    expect(guest.get_by_label("Moment")).to_have_value("11")

    press(host, "Dispute")
    host.get_by_label("What went wrong?").fill(HOSTILE)
    look(host, "claim")
    press(host, "Send the dispute")
    expect(host.get_by_text("It is unchanged up to event")).to_be_visible()
    look(host, "report")

    operator = visit("/#/operator")
    operator.get_by_label("token").fill((server.data / "operator-token").read_text().strip())
    press(operator, "Open the queue")
    entry = operator.get_by_role("listitem").filter(has_text=HOSTILE)
    expect(entry).to_be_visible()
    look(operator, "queue")
    entry.get_by_role("link").click()
    operator.get_by_label("Reasons").fill("<b>All is in order.</b>")
    press(operator, "Rule")
    expect(operator.locator(".ruling")).to_be_visible()
    host.reload()
    expect(host.locator(".ruling")).to_have_text("Rejected. <b>All is in order.</b>")
    host.get_by_role("link", name="My games").click()
    expect(host.get_by_role("link", name="Resume")).to_be_visible()
    look(host, "games")


def test_a_review_marks_the_timeline_of_a_public_game(visit, look, server):
    host = Caller(server.url).new_player()
    game = host.create(bots=["easy", "hard"] * 2, options={"target": 300}, visibility="public")
    page = visit(f"/#/replay/{host.finished(game)['id']}")
    page.get_by_label("Costliest moves of").select_option("2")
    press(page, "Review")
    page.get_by_role("button", name="Costly move").last.click()
    expect(page.locator(".note")).to_contain_text("Better was to ")
    look(page, "replay")
    page.get_by_role("combobox", name="Hand").select_option("2")
    expect(page.locator(".prompt")).to_contain_text("deals hand 2")


def test_a_tampered_export_dropped_on_the_page_is_faulty_at_the_right_move(visit, look):
    file = honest("basic")
    dealt = first(file, "hand_dealt", 1)["seq"]
    move = next(each for each in file["events"][dealt:] if each["type"] == "discarded")
    move["data"]["card"] = "JK"
    page = visit("/#/games")
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "game.json"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, json.dumps(resealed(file["events"])))
    verdict = page.get_by_label("Verdict")
    expect(verdict).to_contain_text("Faulty")
    expect(verdict).to_contain_text(f"Event {move['seq']}, in hand 2 (discarded)")
    expect(page.locator(".prompt")).to_be_visible()
    look(page, "faulty")
    page.evaluate(drop, "not a game")
    expect(page.get_by_role("alert")).to_contain_text("cannot be read as JSON")


@pytest.mark.parametrize(
    ("ruleset", "seats"), [("gin", 2), ("knock", 5), ("five_hundred", 8), ("contract", 3)]
)
@pytest.mark.slow
def test_a_hand_of_each_other_ruleset_is_played_and_verified(visit, look, ruleset, seats):
    page = visit(f"/#/rules/{ruleset}")
    expect(page.get_by_text("Winning")).to_be_visible()
    look(page, f"rules-{ruleset}")
    page.get_by_role("link", name="Rummy", exact=True).click()
    set_a_table(page, ruleset, *["medium"] * (seats - 1))
    press(page, "Sit down")
    play_a_hand(page, moves_at_most=8)
    look(page, f"table-{ruleset}")
    play_a_hand(page)
    expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)
    look(page, f"sheet-{ruleset}")
