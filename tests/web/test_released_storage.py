"""The local storage that the web table of release 0.2.0 left."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import VERIFIED, as_caller, own_turn, play_a_hand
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
