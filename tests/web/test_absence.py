"""Being invited, going away and coming back, and a game that is stopped."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import UNPROVED, own_turn, press
from tests.support.decks import fixed_deals

SIGN_IN = "async () => (await (await import('/client/index.js')).connect()).player.id"


@pytest.fixture
def invited(visit, server):
    """A page that has taken its reserved seat at the table of a host who does not play."""

    def sit_down(ruleset, **asked):
        page, host = visit(), Caller(server.url).new_player("Host")
        guest = page.evaluate(SIGN_IN)
        game = host.create(ruleset, players=[guest], **asked)
        page.goto(f"{server.url}/#/game/{host.view(game)['id']}")
        expect(page.get_by_text("Reserved for you")).to_be_visible()
        press(page, "Take your seat")
        return page, host, game

    return sit_down


@contextmanager
def no_turn_runs_out(server):
    """Only the sweeper notices that a deadline has passed."""
    sweeper = server.child("sweeper")
    sweeper.suspend()
    try:
        yield
    finally:
        sweeper.resume()


@pytest.mark.slow
def test_an_invited_player_sits_and_is_told_of_a_stop(invited, look):
    page, host, game = invited("basic", seats=2, bots=["easy"])
    own_turn(page)
    assert host.view(game)["lowest_wins"]
    expect(page.get_by_role("heading", level=1)).to_contain_text("low wins")
    assert host.delete(game).ok
    for words in ("The host stopped the game. Nobody wins.", "scores nothing", UNPROVED):
        expect(page.get_by_role("dialog")).to_contain_text(words)
    look(page, "stopped")


@pytest.mark.slow
def test_an_away_player_comes_back_to_a_paused_game(invited, visit, server, look):
    # On some deals the clock goes out for the player, and the score sheet then holds up the table.
    asked = {"bots": ["medium"], "turn_seconds": 2, "practice": fixed_deals("basic", 2)}
    page, host, game = invited("basic", seats=2, **asked)
    expect(page.locator(".prompt")).to_contain_text("You are away, and the game is paused")
    look(page, "away")
    share = host.post(f"{game}/shares").ok["share"]
    watcher = visit(f"/#/game/{host.view(game)['id']}?share={share}")
    expect(watcher.locator(".rival").first).to_contain_text("away")
    expect(watcher.locator(".prompt")).to_contain_text("paused while its players are away")
    with no_turn_runs_out(server):
        press(page, "I'm back")
        own_turn(page)
        assert any(x["type"] == "returned" and x["data"]["signed"] for x in host.events(game))
        expect(page.locator(".verdict.bad")).to_have_count(0)


@pytest.mark.slow
def test_pressing_the_pile_buys_the_discard_on_offer(invited, server):
    practice = {"dealer": 0, "decks": [["2C", "3C", "JK"]]}
    page, host, game = invited("contract", seats=3, options={"buy_seconds": 60}, practice=practice)
    others = [Caller(server.url).new_player() for _ in range(2)]
    host.follow(game, lambda view: view["seats"][0]["player"])
    for other in others:
        assert other.sit(game, invite=host.view(game)["invite"]).ok
    assert others[0].my_turn(game) and others[0].command(game, "draw_stock").ok
    assert others[1].command(game, "pass").ok
    expect(page.locator(".prompt")).to_contain_text("It comes with one more card")
    expect(page.locator(".hand .wild")).to_have_accessible_name("joker")
    page.locator(".pile button").click()
    host.follow(game, lambda view: view["seats"][0]["buys"] == 1)
    asked = next(x for x in host.events(game) if x["type"] == "buy_asked")
    assert asked["data"]["signed"]["command"] == {"type": "buy", "offer": 1}
