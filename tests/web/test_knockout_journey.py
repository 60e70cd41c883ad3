"""A whole knockout, from the form to the champion, with everybody in a browser of their own."""

import csv
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import VERIFIED, as_caller, hand, play_a_hand, press, resign, saved
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

SIZES = {"Ada": "phone", "Bob": "laptop", "=1+1 <b>Cy</b>": "small", "Di": "phone", "Eve": "phone"}
ADA, BOB, CY, DI, EVE = SIZES
NO_SHOW_MS = 120_000


def follow(page, name):
    page.get_by_role("link", name=name).last.click()


def go_to_table(page, place):
    """The tournament's page may still show the link to the last table, so this names the game."""
    page.locator(f"[href$='_{place}?sit']", has_text="Go to your table").click()


def card(page, round, table):
    return page.get_by_role("region", name=round).get_by_role("group", name=f"Table {table}")


def start(director, round):
    press(director, f"Start round {round}")
    expect(director.get_by_role("dialog")).to_contain_text("within 1 minute forfeits")
    press(director, "Yes, start")


def final(view):
    return view["rounds"][2]["tables"][0]["game"]


def dealt(*pages):
    for page in pages:
        expect(hand(page).first).to_be_visible()


def test_five_people_finish_a_knockout_with_a_no_show_and_a_void_table(visit, look):
    """Eve's minute really runs out. It is also the others' time to sit down, so they do that before
    anything else: at most four taps, each of which would fail by itself after 15 s."""
    director = visit()
    follow(director, "Hold a tournament")
    director.get_by_label("Name, if any").fill("Friday <i>cup</i>")
    director.get_by_label("Format").select_option("Knockout")
    director.locator("[name=ruleset]").select_option("basic")
    director.get_by_label("Players at a table").select_option("2")
    director.locator("[name=hands]").fill("1")
    director.get_by_label("Time for a turn").select_option("10 minutes")
    director.get_by_label("Time to sit down").select_option("1 minute")
    director.get_by_label("Between rounds").select_option("Until I say")
    press(director, "Create the tournament")
    link = director.get_by_label("Invite link").input_value()

    pages = {name: visit(link, size) for name, size in SIZES.items()}
    for name, page in pages.items():
        press(page, "Enter the tournament")
        expect(page.get_by_role("button", name="Get my recovery code")).to_be_visible()
        page.get_by_label("Your name").fill(name)
        press(page, "Save")
        expect(page.get_by_role("region", name="Standings")).to_contain_text(f"{name} (you)")
    ada, bob, cy, di, eve = pages.values()
    eve.close()
    api, path = as_caller(director)[0], f"/v1/tournaments/{re.search('t[0-9a-f]{16}', link)[0]}"

    # Round 1. The three best seeds have byes, and Eve never comes.
    start(director, 1)
    go_to_table(di, "1_0_0")
    expect(di.get_by_text("Leaving is a forfeit")).to_be_visible()
    expect(di.get_by_text("Round 1 of Friday <i>cup</i>")).to_be_visible()
    expect(ada.get_by_text("You have a bye this round")).to_be_visible()
    follow(bob, "Rules")
    why = "Eve did not sit down in time. That is a forfeit. You get 1 point"
    expect(di.get_by_text(why)).to_be_visible(timeout=NO_SHOW_MS)
    look(di, "tournament-table-cancelled")

    # Round 2. Each is called from wherever they are.
    start(director, 2)
    follow(di, "Sit at your next table")
    go_to_table(ada, "2_0_0")
    follow(bob, "Your tournament table is ready")
    go_to_table(cy, "2_1_0")
    dealt(ada, bob, cy, di)
    look(ada, "tournament-game")
    resign(cy)
    expect(bob.get_by_role("dialog", name="You win!")).to_be_visible()
    expect(bob.get_by_role("button", name="Rematch")).to_have_count(0)
    look(bob, "tournament-final-sheet")
    follow(cy, "Back to the tournament")

    card(director, "Round 2", 2).get_by_role("button", name="Rule").click()
    director.get_by_label("Effect").select_option("Void")
    expect(director.get_by_role("dialog")).to_contain_text("The table is set again at once")
    director.get_by_label("Reasons").fill("A <u>slip</u> of the finger.")
    look(director, "tournament-ruling")
    press(director, "Give the ruling")
    go_to_table(cy, "2_1_1")
    bob.get_by_role("dialog").get_by_role("link", name="Sit at your next table").click()
    expect(bob).to_have_url(re.compile("_2_1_1$"))
    dealt(bob, cy)
    resign(bob)
    resign(di)
    for page in (bob, di, cy):
        page.get_by_role("dialog").get_by_role("link", name="Back to the tournament").click()

    # The final is played out. After a tie it is played again.
    start(director, 3)
    go_to_table(cy, "3_0_0")
    at_the_last_table = [ada]
    while (view := api.view(path))["status"] != "finished":
        game = final(view)
        for page in at_the_last_table:
            page.get_by_role("dialog").get_by_role("link", name="Sit at your next table").click()
            expect(page).to_have_url(re.compile(f"{game}$"))
        dealt(ada, cy)
        play_a_hand(ada, cy)
        expect(ada.get_by_role("dialog")).to_contain_text(VERIFIED)
        api.wait_for(path, lambda x, game=game: x["status"] == "finished" or final(x) != game)
        at_the_last_table = [ada, cy]

    champion = list(SIZES)[view["champion"]]
    assert champion in (ADA, CY)
    for page in (ada, cy):
        page.get_by_role("dialog").get_by_role("link", name="Back to the tournament").click()
    for page in (director, ada, bob, cy, di):
        expect(page.get_by_role("region", name="Champion")).to_contain_text(champion)
    bracket = cy.get_by_role("group", name="Bracket")
    eventually(lambda: bracket.evaluate("columns => columns.scrollLeft > 0"))
    expect(card(di, "Round 1", 1)).to_contain_text("Cancelled, as Eve did not play")
    expect(card(di, "Round 2", 2)).to_contain_text("The director's ruling: Void.")
    expect(bob.get_by_role("region", name="Rulings")).to_contain_text("A <u>slip</u> of the")
    expect(di.get_by_role("region", name="Rulings")).not_to_contain_text("slip")
    expect(di.locator("main").locator("b, i, u")).to_have_count(0)
    look(bob, "tournament-knockout-finished")

    rows = list(csv.reader(saved(di, "Save the standings as CSV").splitlines()))
    assert rows[1][2] == f"'{champion}" and {x[2] for x in rows[1:]} == {f"'{x}" for x in SIZES}
    first, *games = map(json.loads, saved(di, "Save the export").splitlines())
    assert first["format"] == "rummy-tournament/1" and len(games) >= 5
