"""Every figure on a score sheet adds up on the screen, and every ending says who and why."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import eager, idle, seat_people
from tests.support.browsing import (
    MINE,
    THEIRS,
    UNPROVED,
    choose,
    hand,
    pile,
    press,
    stock,
    tap,
)
from tests.support.decks import fixed_deals

pytestmark = pytest.mark.slow

NEARLY_GIN = "9C 9D 9S 5H 6H 7H 2S 3S 4S KD"
LOW = "AC AD AH JC JD JH QC QD QH 2C"


def end_with(page, move, source, thrown):
    held = hand(page).count()
    tap(source)
    expect(hand(page)).to_have_count(held + 1)
    choose(page, thrown)
    press(page, move)
    return page.get_by_role("dialog")


def side(within, name, table=-1):
    """A side's part of the last table on show, which is the hand's in the table's dialog."""
    own = within.page.locator(".side-score", has_text=name)
    return within.locator(".sheet").nth(table).locator("tbody").filter(has=own)


def expect_lines(part, *lines):
    """Each is a label and its points. They must add up to the figure beside the name."""
    expect(part.locator(".score-line th")).to_contain_text([label for label, _ in lines])
    figures = [sum(points for _, points in lines), *(points for _, points in lines)]
    shown = [f"{each:+}".replace("-", "−") if each else "0" for each in figures]
    expect(part.locator(".points")).to_have_text(shown)


def test_a_doubled_gin_and_the_games_bonuses_have_lines_here_and_in_a_dispute(dealt, look):
    options = {"oklahoma": True, "box_bonus": 25, "game_bonus": 100}
    page, *_ = dealt("gin", NEARLY_GIN, THEIRS, then="5S", options=options)
    sheet = end_with(page, "Knock", pile(page), "KD")
    doubled = ("Doubled, as the upcard was a spade", 83)
    won = [("Difference in counts 58 − 0", 58), ("Gin bonus", 25), doubled]
    bonuses = [("Box bonus", 25), ("Game bonus", 100), ("Game bonus doubled", 100)]
    for words in (
        "went gin.",
        "reached the target of 100.",
        "highest total, 166 before the bonuses.",
    ):
        expect(sheet).to_contain_text(words)
    expect_lines(side(sheet, "Guest"), *won)
    expect_lines(side(sheet, "Guest", 0), *bonuses)
    expect(side(sheet, "Guest", 0).locator(".total")).to_have_text("391")
    look(page, "sheet-doubled-gin")

    press(page, "Dispute")
    page.get_by_label("What went wrong?").fill("Count it again.")
    press(page, "Send the dispute")
    expect(page.get_by_label("Verdict")).to_be_visible()
    told = page.locator("main")
    expect_lines(side(told, "Guest", 0), *won)
    expect_lines(side(told, "Guest"), *bonuses)
    for name, times in [("Guest", 0), ("Rival 1", 1)]:
        expect(side(told, name, 0).get_by_label("queen of clubs")).to_have_count(times)
    look(page, "sheet-in-a-dispute")


def test_an_undercut_is_named(dealt):
    page, *_ = dealt("gin", NEARLY_GIN, LOW, then="8C")
    sheet = end_with(page, "Knock", pile(page), "KD")
    expect(sheet).to_contain_text("Rival 1 undercut them, with a count of 2 against 8.")
    expect_lines(side(sheet, "Rival 1"), ("Difference in counts 8 − 2", 6), ("Undercut", 25))


def test_knock_rummy_does_not_speak_of_gin(dealt):
    page, *_ = dealt("knock", NEARLY_GIN, THEIRS, then="5S")
    sheet = end_with(page, "Knock", pile(page), "KD")
    expect_lines(side(sheet, "Rival 1"), ("0 − 58", -58), ("Knock with no deadwood", -25))
    assert "gin" not in sheet.inner_text().lower()


def test_indian_marks_wild_cards_and_pure_runs_and_names_the_cap_half_and_minimum(dealt, look):
    mine = "AH 2H 3H 5S 6S 7D 9C 9D 9S KC KD KH KS"
    loose = "TC TD JC JC QD QD KC KD TS TS JH QS AC"
    grouped = "AS 2S 3S 4D 5D 6D 8C 8D 8H 2C 3C 4C 5C"
    page, *_ = dealt("indian", mine, loose, grouped, then="9H 7C JD")
    sheet = end_with(page, "Declare", stock(page), "JD")
    cut = [("130 is capped at 80", -50), ("80 is halved to 40", -40)]
    expect_lines(side(sheet, "Rival 1"), ("No pure run", 130), *cut)
    expect_lines(side(sheet, "Rival 2"), ("0 is raised to the minimum of 2", 2))
    melds = side(sheet, "Guest").locator(".laid-open > span")
    expect(melds.filter(has_text="Pure run")).to_have_count(1)
    expect(melds.first).to_contain_text("Pure run")
    expect(melds.get_by_label("wild")).to_have_accessible_name("7 of diamonds, wild")
    look(page, "sheet-indian")


def test_the_result_and_the_proof_are_in_sight_and_the_keys_a_tap_away(visit, dealt, look):
    page = visit(size="small")
    page, game, rival = dealt("basic", MINE, THEIRS, page=page)
    assert rival.command(game, "resign").ok
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("Rival 1 resigned.")
    for important in ("wins as the last player left", UNPROVED, "Replay"):
        expect(sheet.get_by_text(important)).to_be_in_viewport(ratio=1)
    keys = sheet.get_by_text("Keys, for their players to compare")
    expect(keys).to_be_hidden()
    sheet.get_by_text(UNPROVED).click()
    expect(keys).to_be_visible()
    look(page, "sheet-proof")


def test_a_hand_names_who_went_out_and_values_the_cards_left(dealt, look):
    mine = "2H 3H 4H 5H 6H 7H 8H 9H TH JH"
    page, *_ = dealt("basic", mine, THEIRS, then="8S KD", options={"rummy_bonus": True})
    tap(stock(page))
    expect(hand(page)).to_have_count(11)
    choose(page, *mine.split())
    press(page, "Meld")
    expect(hand(page)).to_have_count(1)
    choose(page, "KD")
    press(page, "Discard")
    sheet = page.get_by_role("dialog")
    expect(sheet.locator(".ending")).to_have_text(re.compile(r"Guest \d+ went out\."))
    expect_lines(side(sheet, "Rival 1"), ("Left in hand", 58), ("Doubled", 58))
    values = side(sheet, "Rival 1").locator(".valued small")
    assert sorted(map(int, values.all_text_contents())) == [1, 1, 3, 3, 5, 5, 10, 10, 10, 10]
    look(page, "sheet-went-out")


@pytest.fixture
def seen_by(visit, travel_url):
    """Opens an address as one who has played by the API, on the server whose time stands still."""

    def open_page(caller, address):
        player = json.dumps({"id": caller.id, "token": caller.token, "name": "Player"})
        script = f"localStorage['rummy.player'] ??= {json.dumps(player)}"
        return visit(f"{travel_url}/#/{address}", script=script)

    return open_page


def play_alone(travel, game, caller, choose_a_move, until=lambda view: False):
    while (view := caller.view(game))["status"] == "playing" and not until(view):
        if view["you"]["legal"]:
            assert caller.post(f"{game}/commands", choose_a_move(view)).ok
            travel.wait(0)
        else:
            travel.until(view["deadline"])
    return view


def test_a_win_with_the_worse_score_is_explained_by_the_others_absence(travel, seen_by, look):
    deck = [card for pair in zip(LOW.split(), NEARLY_GIN.split(), strict=True) for card in pair]
    practice = {"dealer": 0, "decks": [[*deck, "KS", "KH", "KC"]]}
    game, (present, _) = seat_people(
        travel.anyone, 2, "knock", options={"hands": 1}, practice=practice
    )

    def knocking(view):
        legal = view["you"]["legal"]
        return next((each for each in legal if each["type"] == "knock"), legal[0])

    view = play_alone(travel, game, present, knocking)
    assert view["seats"][0]["score"] < view["seats"][1]["score"]
    page = seen_by(present, f"game/{view['id']}")
    sheet = page.get_by_role("dialog", name="You win!")
    expect(sheet.get_by_text("missed 1 of 1 turns, more than half, and cannot")).to_be_in_viewport()
    look(page, "sheet-absence")


@pytest.mark.parametrize("is_stopped", [False, True], ids=["ruled on", "stopped"])
def test_an_ending_by_the_operator_says_so(is_stopped, travel, seen_by):
    game, (ada, bob) = seat_people(travel.anyone, 2, practice=fixed_deals("basic", 2))
    if is_stopped:
        assert travel.operator.delete(game).ok
        words = ["The operator stopped the game. Nobody wins."]
    else:
        assert bob.command(game, "resign").ok
        ruling = {"effect": {"type": "forfeit", "seat": 0}, "note": "They had help."}
        assert travel.operator.post(f"{game}/rulings", ruling).ok
        words = ["wins, by a ruling", "As it was played:", "The operator's ruling:"]
    sheet = seen_by(ada, f"game/{ada.view(game)['id']}").get_by_role("dialog")
    for each in words:
        expect(sheet.get_by_text(each)).to_be_in_viewport()


def test_one_whom_the_clock_resigned_is_not_told_that_they_resigned(travel, seen_by):
    asked = {"options": {"hands": 50}, "practice": fixed_deals("basic", 2, hands=3)}
    game, (present, gone) = seat_people(travel.anyone, 2, turn_seconds=60, **asked)
    play_alone(travel, game, present, idle, until=lambda view: view["seats"][1]["away"])
    travel.wait(0)
    travel.wait(601)
    view = play_alone(travel, game, present, eager)
    page = seen_by(gone, f"game/{view['id']}")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("was away for too long, and is out of the game.")
    expect(sheet).to_contain_text("wins as the last player left.")
    expect(sheet).not_to_contain_text("resigned.")
    page.goto(page.url.partition("#")[0] + "#/games")
    expect(page.locator("main")).to_contain_text("you were away")
    expect(page.locator("main")).not_to_contain_text("you resigned")
