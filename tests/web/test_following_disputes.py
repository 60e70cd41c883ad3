"""Finding a dispute again, following it to its ruling, and opening the desk's links."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import MINE, THEIRS, as_caller, listening, press

pytestmark = pytest.mark.slow

FAILED = {"findings": ["The deck was not the one promised."], "kept": {}}


@pytest.fixture
def operator(server):
    return Caller(server.url, (server.data / "operator-token").read_text().strip())


@pytest.fixture
def disputed(dealt):
    """A player's page, their game's id, and the id of their rival's dispute about it."""
    page, game, rival = dealt("basic", MINE, THEIRS)
    rival.command(game, "resign")
    claim = {"hand": 1, "claim": "My check failed.", "evidence": FAILED}
    dispute = rival.done(rival.post(f"{game}/disputes", claim))
    return page, dispute["game"], dispute["id"]


def sign_in(page, operator):
    page.get_by_label("token").fill(operator.token)
    press(page, "Open the desk")


def test_my_games_lists_a_dispute_and_its_page_follows_the_ruling(disputed, operator, server, look):
    page, game, dispute = disputed
    as_caller(page)[0].wait_for("/v1/players/me/disputes", lambda found: found["items"])
    listening(page)
    history, replay = page.context.new_page(), page.context.new_page()
    history.goto(f"{server.url}/#/games")
    replay.goto(f"{server.url}/#/replay/{game}")
    rows = [history.get_by_label("Disputes"), replay.locator(".side .games")]
    for row in rows:
        expect(row).to_contain_text("not ruled on yet")
    expect(rows[0]).to_contain_text("Raised by Rival 1 in Basic")
    look(history, "games-disputed")
    page.goto(f"{server.url}/#/games")
    page.get_by_label("Disputes").get_by_role("link", name="Read").click()
    expect(page.get_by_text("has not ruled on this dispute")).to_be_visible()
    look(page, "dispute-waiting")

    ruling = {"outcome": "rejected", "note": "The deck was right."}
    assert operator.post(f"/v1/disputes/{dispute}/ruling", ruling).ok
    expect(page.locator(".ruling")).to_have_text("Rejected. The deck was right.")
    for row in rows:
        expect(row).to_contain_text("rejected")


def test_the_desks_links_ask_for_the_token_and_a_contested_game_stays_so(
    disputed, operator, visit, look
):
    _, game, dispute = disputed
    replay = visit(f"/#/replay/{game}?operator=1")
    expect(replay.get_by_role("link", name="Open it as a player")).to_be_visible()
    look(replay, "desk-sign-in")
    sign_in(replay, operator)
    expect(replay.get_by_label("Verdict")).to_contain_text("Contested")
    expect(replay.get_by_label("The player's own check")).to_contain_text(FAILED["findings"][0])
    expect(replay.locator(".side .games")).to_contain_text("contested")
    look(replay, "replay-contested")

    page = visit(f"/#/dispute/{dispute}")
    expect(page.get_by_role("heading", name="This dispute is private")).to_be_visible()
    look(page, "dispute-private")
    page.get_by_role("link", name="Sign in as the operator").click()
    sign_in(page, operator)
    expect(page.get_by_role("heading", name="Your ruling")).to_be_visible()


def test_the_leaderboard_opens_on_the_game_that_one_plays(dealt, server, look):
    page, *_ = dealt("gin", MINE, THEIRS)
    as_caller(page)[0].wait_for("/v1/games?player=me", lambda found: found["items"])
    page.goto(f"{server.url}/#/games")
    page.get_by_role("link", name="Leaderboards").click()
    expect(page.get_by_role("heading", name="Leaderboard")).to_be_visible()
    expect(page.get_by_label("Game")).to_have_value("gin")
    look(page, "leaderboard-usual")
    expect(page.get_by_role("link", name="Play a rated game")).to_have_attribute(
        "href", "#/match?ruleset=gin&seats=2"
    )
