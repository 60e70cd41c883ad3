import pytest

from tests.support.browsing import VERIFIED
from tests.support.firefox import firefox
from tests.support.servers import eventually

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


@pytest.mark.slow
def test_a_hand_is_dragged_out_proved_and_replayed_in_firefox(server, tmp_path):
    with firefox(tmp_path) as browser:
        browser.open(server.url)
        browser.evaluate("""localStorage["rummy.pace"] = '"instant"'""")
        browser.drag(".hero .primary")
        while (move := eventually(lambda: browser.evaluate(NEXT))) != "done":
            browser.drag(*MOVES[move])
            eventually(lambda: browser.evaluate(NEXT) != move)
        assert VERIFIED in browser.evaluate("document.querySelector('dialog').textContent")
        browser.drag("dialog a")
        verdict = "document.querySelector('[aria-label=Verdict]')?.textContent"
        assert "proved fair for Guest" in eventually(lambda: browser.evaluate(verdict))
        assert browser.errors == []
