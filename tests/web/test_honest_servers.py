"""What other devices, other tabs and Back do must never look like a fault of the server's."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    VERIFIED,
    alert,
    as_caller,
    create_and_sit,
    first_turn,
    own_turn,
    press,
    resign,
    stock,
    tap,
)
from tests.support.exports import honest
from tests.support.node import DUEL

pytestmark = pytest.mark.slow

RANDOM_NONCES = (Path(__file__).parents[1] / "js" / "random_nonces.js").read_text()
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


def test_a_signed_out_browser_says_so_and_keeps_its_player(visit, look):
    page = visit()
    create_and_sit(page, {**DUEL, "visibility": "public"})
    own_turn(page)
    caller, _ = as_caller(page)
    (own,) = caller.all_of("/v1/players/me/tokens")
    caller.token = caller.post("/v1/players/me/tokens", {}).ok["token"]
    assert caller.delete(f"/v1/players/me/tokens/{own['id']}").ok
    tap(stock(page))
    expect(page.get_by_text("This device has been signed out.").first).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("This device has been signed out")
    look(page, "signed-out")
    assert as_caller(page)[0].id == caller.id
    notes = page.evaluate("Object.entries(localStorage).filter(([x]) => x.includes('.kept.'))")
    assert [json.loads(text)["findings"] for _, text in notes] == [[]]
    press(page, "Start as a new player")
    press(page, "Play against bots")
    first_turn(page)
    assert as_caller(page)[0].id != caller.id


def test_a_lost_reveal_is_sent_again_by_a_browser_that_signs_with_random_nonces(visit):
    page = visit(script=RANDOM_NONCES)
    page.route("**/commands", lambda route: route.abort())
    with page.expect_request("**/commands"):
        create_and_sit(page, DUEL)
    with page.expect_request("**/commands"):
        page.reload()
    page.unroute_all()
    own_turn(page)
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text(VERIFIED)


@pytest.mark.parametrize("answer", ["Yes, that was me", "No, cancel the table"])
def test_a_bot_added_on_another_device_is_asked_about(answer, visit, look):
    page = visit()
    create_and_sit(page, {**DUEL, "bots": []})
    expect(page.get_by_label("Invite link")).to_be_visible()
    caller, game = as_caller(page)
    assert caller.sit(game, bot="easy").ok
    expect(page.get_by_role("dialog")).to_contain_text("a bot was added in your name")
    look(page, "table-changed")
    assert caller.view(game)["to_reveal"] == [0]
    press(page, answer)
    if answer.startswith("No"):
        expect(alert(page)).to_contain_text("its host called it off")
        return
    own_turn(page)
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text(f"{VERIFIED}. Not checked: the points")
    look(page, "verified")


def test_back_shows_each_dropped_file_with_its_own_verdict(visit):
    page, faulty = visit(), honest()
    faulty["events"][-1]["data"]["winners"] = []
    verdict = page.get_by_label("Verdict")
    expect(page.get_by_role("button", name="Play against bots")).to_be_visible()
    for name, file in [("faulty.json", faulty), ("other.json", honest())]:
        page.evaluate(DROP, [name, json.dumps(file)])
        expect(verdict).to_contain_text(name)
    expect(verdict).not_to_contain_text("Faulty")
    page.go_back()
    expect(verdict).to_contain_text("faulty.json")
    expect(verdict).to_contain_text("Faulty")
