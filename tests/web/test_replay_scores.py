"""A finished game's result, in its replay and in My games."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import details
from tests.support.decks import fixed_decks

pytestmark = pytest.mark.slow


def test_the_history_and_the_replay_give_the_final_totals_with_the_bonuses(visit, server, look):
    ada = Caller(server.url).new_player("Ada")
    practice = {"dealer": 1, "decks": fixed_decks("gin", 2, 5)}
    options = {"target": 1, "game_bonus": 100}
    ada.sit(game := ada.create("gin", bots=["hard"], options=options, practice=practice))
    view = ada.play(game)
    (winner,) = view["winners"]
    total = view["seats"][winner]["score"]
    assert total >= ada.view(f"{game}/hands/{view['hand']}")["scores"][winner] + 100
    ada.wait_for("/v1/games?player=me&status=finished", lambda found: found["items"])

    player = json.dumps({"id": ada.id, "token": ada.token, "name": "Ada"})
    page = visit("/#/games", "phone", f"localStorage['rummy.player'] ??= {json.dumps(player)}")
    row = page.locator(".games li")
    expect(row).to_contain_text(["you won", "Bot 2 won"][winner])
    expect(row).to_contain_text(f"{['Ada', 'Bot 2'][winner]} {total}")
    row.get_by_role("link", name="Replay").click()
    details(page)
    scores = page.get_by_role("region", name="Scores")
    expect(scores.locator(".total").nth(winner)).to_have_text(str(total))
    expect(scores.locator(".score-line").filter(has_text="+100").first).to_be_visible()
    scores.get_by_text("How hand 1 was scored").click()
    expect(scores.locator("details .ending")).to_be_visible()
    scores.scroll_into_view_if_needed()
    look(page, "replay-scores")
