"""What a player sees when the server changes its signing key in the middle of a game."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import UNPROVED, VERIFIED, create_and_sit, hand, press, resign
from tests.support.servers import Server, rummy

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("is_endorsed", [True, False])
def test_only_an_endorsed_key_is_trusted_without_asking(is_endorsed, visit, look, tmp_path):
    with Server(tmp_path) as server:
        page = visit(server.url)
        create_and_sit(page, {"ruleset": "gin", "visibility": "public", "turn_seconds": 86400})
        expect(page.get_by_label("Invite link")).to_be_visible()
        game = "/v1/games/" + page.url.partition("?")[0].rpartition("/")[2]
        assert Caller(server.url).new_player().sit(game).ok
        expect(hand(page)).to_have_count(10)
        server.stop()
        stolen = [] if is_endorsed else ["--stolen"]
        assert rummy("rotate-key", "--data", server.data, *stolen).returncode == 0
        server.start()
        resign(page)
        sheet = page.get_by_role("dialog")
        if not is_endorsed:
            expect(sheet).to_contain_text(UNPROVED)
            expect(sheet).to_contain_text("only if the operator has told you")
            look(page, "unendorsed-key")
            press(page, "Trust the new key")
        expect(sheet).to_contain_text(VERIFIED)
        expect(page.get_by_role("button", name="Trust the new key")).to_have_count(0)
        page.close()
