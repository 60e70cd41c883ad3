"""What release 0.2.0 left: the web table's local storage, and reports on disputes."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import VERIFIED, as_caller, own_turn, play_a_hand, sign_in_as_operator
from tests.support.released import LEFT, STORED, released_server

pytestmark = pytest.mark.slow


def test_it_keeps_its_player_and_findings_and_proves_its_games(visit, tmp_path):
    left, stored = LEFT["browser"], (STORED / "local-storage.json").read_text()
    script = f"if (!localStorage.length) Object.assign(localStorage, {stored})"
    with released_server(tmp_path) as server:
        page = visit(f"{server.url}/#/game/{left['in_play']}", script=script)
        own_turn(page)
        play_a_hand(page)
        expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)
        caller, game = as_caller(page)
        assert (caller.id, caller.view(game)["status"]) == (left["player"], "finished")

        for name, words in [("finished", VERIFIED), ("failed", left["findings"][0])]:
            (other := page.context.new_page()).goto(f"{server.url}/#/game/{left[name]}")
            expect(other.locator("body")).to_contain_text(words)
        expect(other.get_by_text(VERIFIED)).to_have_count(0)
        page.context.close()


def test_an_answer_that_opens_with_no_conclusion_is_shown_whole(visit, tmp_path):
    dispute = next(path for path in LEFT["replies"] if "/disputes/" in path).rpartition("/")[2]
    with released_server(tmp_path) as server:
        page = visit(f"{server.url}/#/operator")
        sign_in_as_operator(page, server)
        page.goto(f"{server.url}/#/dispute/{dispute}?operator=1")
        movers = page.locator(".checks > li", has_text="Who made each move?")
        expect(movers.get_by_text("A signature proves something only if")).to_be_visible()
        page.context.close()
