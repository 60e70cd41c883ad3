"""The engines of Firefox and Safari. Every other browser test runs in Chromium."""

import pytest

from tests.support.api import Caller
from tests.support.browsing import VERIFIED
from tests.support.firefox import firefox
from tests.support.servers import eventually
from tests.support.webkit import webkit

NEXT = """document.querySelector(".sheet") ? "done"
    : document.querySelector(".answers") ? "answer"
    : !document.querySelector(".table.to-act[aria-busy=false]") ? null
    : document.querySelector(".stock .lit") ? "draw"
    : document.querySelector(".pile .lit") ? "take" : "discard" """

MOVES = {
    "answer": [".answers button"],
    "draw": [".stock .card", ".hand"],
    "take": [".pile .card"],
    "discard": [".hand .card", ".pile"],
}

VERDICT = "document.querySelector('[aria-label=Verdict]')?.textContent"

pytestmark = pytest.mark.slow


@pytest.fixture(params=[firefox, webkit], ids=["firefox", "webkit"])
def other_browser(request, tmp_path):
    with request.param(tmp_path) as browser:
        yield browser
        assert browser.errors() == []


def test_a_hand_is_dragged_out_proved_and_replayed(other_browser, server):
    browser = other_browser
    browser.open(server.url)
    browser.evaluate("""localStorage["rummy.pace"] = '"instant"'""")
    browser.drag(".hero .primary")
    while (move := eventually(lambda: browser.evaluate(NEXT))) != "done":
        browser.drag(*MOVES[move])
        eventually(lambda: browser.evaluate(NEXT) != move)
    assert VERIFIED in browser.evaluate("document.querySelector('dialog').textContent")
    # The sheet's lines come later, and move its links.
    eventually(lambda: browser.evaluate("Boolean(document.querySelector('dialog .ending'))"))
    browser.drag("dialog a")
    assert "proved fair for Guest" in eventually(lambda: browser.evaluate(VERDICT))


def test_a_file_is_opened_shared_and_opened_again_from_its_link(other_browser, server, tmp_path):
    browser, host = other_browser, Caller(server.url).new_player("Host")
    game = host.create("gin", seats=2, bots=["medium"] * 2)
    host.finished(game)
    (file := tmp_path / "game.json").write_text(host.get(f"{game}/export").text)
    browser.open(f"{server.url}/#/upload")
    eventually(lambda: browser.evaluate("Boolean(document.querySelector('[type=file]'))"))
    browser.choose_file("[type=file]", file)
    assert "game.json✓ Sound" in eventually(lambda: browser.evaluate(VERDICT))
    browser.press("Share this moment")
    browser.press("Make the link")
    link = eventually(lambda: browser.evaluate("document.querySelector('dialog input')?.value"))
    assert "file=" in link
    browser.open("about:blank")
    browser.open(link)
    assert "The file in this link✓ Sound" in eventually(lambda: browser.evaluate(VERDICT))
