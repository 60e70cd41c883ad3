"""What players read when a game, a round or a tournament is ended for them: who did it, and why."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import alert, hand, press
from tests.support.served_tournaments import VOID, Event
from tests.web.test_tournaments import enter, region

pytestmark = pytest.mark.slow


def unhurried(server, count, seats=2):
    game = {"turn_seconds": 3600, "seats": seats}
    return Event(Caller(server.url), count=count, game=game, show_seconds=3600)


def sit(page, event, link):
    """The page's player entered last. Returns the game's path, once it is dealt."""
    page.get_by_role("link", name=link).last.click()
    expect(page.get_by_text("Leaving is a forfeit")).to_be_visible()
    game = event.seat(but=[len(event.people) - 1])
    expect(hand(page).first).to_be_attached()
    return game


def test_players_read_that_the_director_stopped_their_game_and_then_the_ruling(server, visit, look):
    event = unhurried(server, 1)
    page = enter(visit, event)
    sheet = page.get_by_role("dialog")
    assert event.director.delete(sit(page, event.start(), "Go to your table")).ok
    expect(sheet).to_contain_text("The director ordered the stop. A new table has been set")

    second = sit(page, event, "Sit at your next table")
    assert event.director.delete(second).ok
    expect(sheet).to_contain_text("The director ordered the stop. The table is not set again.")
    note = "They had <b>help</b>. " + "It was seen from the next table. " * 40
    assert event.rule(second, {"type": "forfeit", "seat": 0}, note=note).ok
    expect(sheet).to_contain_text("The director's ruling: Player 0 forfeits, and ")
    expect(sheet).to_contain_text("They had <b>help</b>. It was seen")
    expect(sheet).to_contain_text("The rest is on the tournament's page.")
    look(page, "tournament-stopped-and-ruled")
    sheet.get_by_role("link", name="Back to the tournament").click()
    expect(region(page, "Rulings")).to_contain_text(note.strip())


def test_a_game_that_a_ruling_calls_off_is_not_put_down_to_a_stop(server, visit):
    event = unhurried(server, 2, seats=3)
    page = enter(visit, event)
    first = event.start().game()
    assert event.people[0].delete(f"{first}/seats/me").ok
    event.director.wait_for(event.path, lambda view: view["rounds"][0]["tables"][0]["games"][1:])
    page.reload()
    sit(page, event, "Go to your table")
    assert event.rule(first, VOID).ok
    expect(page.get_by_role("dialog")).to_contain_text(
        "A ruling on an earlier game at this table called it off. A new table has been set"
    )
    page.get_by_role("link", name="Sit at your next table").last.click()
    expect(page.get_by_text("Leaving is a forfeit")).to_be_visible()
    assert event.director.delete(event.game()).ok
    expect(alert(page)).to_contain_text("the director called it off. Nobody forfeits.")


def test_a_cancelled_table_shows_the_ruling_on_it(server, visit, look):
    event = unhurried(server, 1)
    page = enter(visit, event)
    game = event.start().game()
    page.get_by_role("link", name="Go to your table").click()
    expect(page.get_by_text("Leaving is a forfeit")).to_be_visible()
    assert event.people[0].delete(f"{game}/seats/me").ok
    expect(alert(page)).to_contain_text("gave up their seat")
    assert event.rule(game, VOID, note="Their line was down.").ok
    page.reload()
    expect(page.locator(".ruled")).to_contain_text("The director's ruling: The game is void.")
    look(page, "tournament-cancelled-table-ruled")


def test_an_entrant_is_told_of_a_forfeit_and_of_who_cancelled(server, visit, look):
    event = unhurried(server, 1)
    page = enter(visit, event)
    expect(page.get_by_text("Swiss, 3 rounds")).to_be_visible()
    assert event.people[1].delete(f"{event.start().game()}/seats/me").ok
    expect(region(page, "Your entry")).to_contain_text("That was a forfeit, and two in a row")
    assert event.director.delete(event.path).ok
    expect(page.get_by_text("was cancelled. The director called it off.")).to_be_visible()
    look(page, "tournament-cancelled")
    page.get_by_role("link", name="See other tournaments").click()
    expect(page.get_by_role("link", name="Hold a tournament")).to_be_visible()


def test_a_director_is_offered_a_recovery_code_and_another_tournament(visit):
    page = visit("/#/new-tournament")
    press(page, "Create the tournament")
    expect(region(page, "Keep your player")).to_be_visible()
    press(page, "Cancel the tournament")
    press(page, "Yes, cancel it")
    page.get_by_role("link", name="Hold another").click()
    expect(page.get_by_role("button", name="Create the tournament")).to_be_visible()
