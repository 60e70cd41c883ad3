"""A tournament's screens say only what is true of its games, and agree with each other."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import details, press
from tests.support.served_tournaments import STANDS, VOID
from tests.web.test_tournament_endings import sit, unhurried
from tests.web.test_tournaments import address, enter, table

pytestmark = pytest.mark.slow

NOTE_TITLES = """window.titles = new Set();
    new MutationObserver(() => {
        for (const sheet of document.querySelectorAll("dialog")) titles.add(sheet.ariaLabel);
    }).observe(document, { subtree: true, childList: true })"""


@pytest.fixture
def seated(server, visit):
    """The page is entry 1's, at a game that has been dealt."""
    event = unhurried(server, 1)
    page = enter(visit, event, "laptop")
    return page, event, sit(page, event.start(), "Go to your table")


def forfeit_by(player, game):
    return {"type": "forfeit", "seat": player.view(game)["you"]["seat"]}


def test_a_stopped_game_is_not_put_down_to_a_host(seated):
    page, event, game = seated
    assert event.director.delete(game).ok
    expect(page.locator(".log")).to_contain_text("The organiser stops the game.")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("That it was the organiser who stopped the game")
    sheet.get_by_role("link", name="Replay").click()
    details(page)
    expect(page.locator("body")).to_contain_text("The organiser stops the game.")


def test_the_sheets_title_follows_the_directors_rulings(seated, look):
    page, event, game = seated
    assert event.people[0].command(game, "resign").ok
    expect(page.get_by_role("dialog", name="You win!")).to_be_visible()
    event.recorded()

    assert event.rule(game, forfeit_by(event.people[1], game)).ok
    sheet = page.get_by_role("dialog", name="Player 0 wins, by a ruling")
    expect(sheet.get_by_text("As it was played:")).to_be_visible()
    expect(sheet).to_contain_text(
        "forfeits, and Player 0 wins. That counts in the tournament only."
    )
    expect(page.get_by_text("The operator's ruling")).to_have_count(0)
    look(page, "tournament-sheet-overruled")
    page.add_init_script(NOTE_TITLES)
    page.reload()
    expect(sheet.get_by_text("The director's ruling")).to_be_in_viewport()
    assert page.evaluate("[...titles]") == ["Player 0 wins, by a ruling"]

    assert event.rule(game, VOID).ok
    expect(page.get_by_role("dialog", name="Void, by a ruling")).to_be_visible()
    assert event.rule(game, STANDS).ok
    expect(page.get_by_role("dialog", name="You win!")).to_be_visible()


def test_a_stopped_game_that_is_awarded_no_longer_says_that_nobody_wins(seated):
    page, event, first = seated
    assert event.director.delete(first).ok
    game = sit(page, event, "Sit at your next table")
    assert event.director.delete(game).ok
    expect(page.get_by_role("dialog", name="Nobody wins")).to_be_visible()
    event.recorded()
    assert event.rule(game, forfeit_by(event.people[0], game)).ok
    expect(page.get_by_role("dialog", name="You win, by a ruling")).to_be_visible()
    press(page, "Close")
    expect(page.locator(".prompt")).to_have_text("The tournament stopped the game.")


def test_a_table_at_which_nobody_has_sat_is_not_said_to_be_under_way(server, visit):
    event = unhurried(server, 2).start()
    state = table(visit(address(event)), 1).locator(".played .aside")
    expect(state).to_have_text("No result yet")
    event.play()
    expect(state).to_have_text("Played")


def test_the_details_of_a_proof_name_the_command_once(seated, look):
    page, event, game = seated
    assert event.people[0].command(game, "resign").ok
    page.get_by_role("dialog").locator(".verdict summary").click()
    checked = page.get_by_role("group", name="What was checked")
    expect(checked).to_contain_text("Are the scores right?")
    expect(checked.get_by_text("rummy verify")).to_have_count(1)
    checked.get_by_text("rummy verify").scroll_into_view_if_needed()
    look(page, "proof-details")
