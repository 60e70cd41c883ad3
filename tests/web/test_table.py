import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import hand, moves, press, set_a_table

VECTORS = json.loads((Path(__file__).parents[1] / "game" / "deal.json").read_text())


@pytest.fixture
def facing(visit, server):
    """A page in seat 0 of a practice game, and its opponent, who plays through the API."""

    def sit_down(prepare=lambda page: None):
        rival = Caller(server.url).new_player("Rival")
        game = rival.create("basic", seats=2, practice={"dealer": 1, "decks": [[]]})
        page = visit()
        prepare(page)
        view = rival.view(game)
        page.goto(f"{server.url}/#/game/{view['id']}?invite={view['invite']}")
        press(page, "Take a seat")
        expect(page.get_by_label("Invite link")).to_be_visible()
        rival.sit(game)
        expect(moves(page)).to_have_count(2)
        return page, rival, game

    return sit_down


def tab_to(page, name):
    target = page.get_by_role("button", name=name, exact=True)
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("each => each === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    return pytest.fail(f"{name} cannot be reached")


def test_a_turn_by_keyboard_alone_with_a_refusal_in_words(facing):
    page, rival, game = facing()
    tab_to(page, "Take 8 of diamonds")
    tab_to(page, "8 of diamonds")
    expect(page.get_by_role("button", name="8 of diamonds", exact=True)).to_be_focused()
    tab_to(page, "Stock, 31 cards")
    expect(page.locator(".note")).to_contain_text("You have drawn already")
    tab_to(page, "Sort by rank")
    expect(hand(page).nth(1)).to_have_accessible_name("2 of diamonds")
    tab_to(page, "8 of diamonds")
    tab_to(page, "king of clubs")
    tab_to(page, "Discard king of clubs")
    assert rival.my_turn(game)["discard_pile"] == ["KC"]


def test_a_lost_connection_and_a_reload_both_resume(facing):
    page, rival, game = facing()
    page.context.set_offline(True)
    press(page, "Draw from the stock")
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    page.context.set_offline(False)
    expect(hand(page)).to_have_count(11)
    page.reload()
    hand(page).first.click()
    press(page, "Discard ace of clubs")
    rival.my_turn(game)
    rival.command(game, "draw_stock")
    expect(page.locator(".log")).to_contain_text("Rival draws a card from the stock")


def showing(real, false):
    def lie(route):
        route.fulfill(body=route.fetch().text().replace(real, false))

    return lambda page: page.route(re.compile(r"/games/\w+\?"), lie)


@pytest.mark.parametrize(
    "cheat",
    [
        showing('"cards":["AC"', '"cards":["AS"'),
        showing('"discard_pile":["8D"', '"discard_pile":["KS"'),
    ],
    ids=["hand", "pile"],
)
def test_the_browser_catches_a_server_that_shows_other_cards(facing, cheat):
    page, rival, game = facing(cheat)
    rival.command(game, "resign")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("failed your browser's check")
    expect(sheet.locator(".checks .bad")).to_have_text(
        [re.compile("shown at event 5 are not those")]
    )
    press(page, "Close")
    expect(page.get_by_role("alert")).to_contain_text("Hand 1 failed")


def test_the_browsers_shuffle_reproduces_the_vectors(visit):
    script = """async ({ game, entropy, hand_1: { seed } }) => {
        const { dealt, packOf, shuffled } = await import("/client/proof/shuffle.js");
        const deck = await shuffled(packOf(52), { seed, game, hand: 1, entropy }, "deck");
        const { hands } = dealt(deck, { seats: 4, dealer: 0, each: 7 });
        return hands.map(hand => hand.join(" "));
    }"""
    assert visit().evaluate(script, VECTORS) == VECTORS["hand_1"]["hands_of_7"]


def test_a_stranger_finds_an_open_table_and_joins(visit):
    host = visit()
    set_a_table(host, "gin", "person")
    host.get_by_label("List it publicly").check()
    press(host, "Sit down")
    expect(host.get_by_label("Invite link")).to_be_visible()
    guest = visit()
    guest.locator(f"a[href$='{host.url.rpartition('/')[2]}']", has_text="Join").click()
    press(guest, "Take a seat")
    expect(hand(host)).to_have_count(10)


def test_the_page_is_served_under_a_strict_policy(client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "http" not in policy
    assert client.get("/web/main.js").mimetype == "text/javascript"
    assert client.get("/web/../settings.py").status_code == 404


def test_the_api_docs_render_from_this_server_alone(visit, server):
    page, asked = visit(), []
    page.on("request", lambda request: asked.append(request.url))
    page.get_by_role("link", name="Build on the API").click()
    expect(page.get_by_text("Make a move")).to_be_visible()
    assert all(url.startswith((server.url, "data:")) for url in asked)


def test_a_hinted_move_is_offered_first_however_many_fit(visit):
    script = """async () => {
        const { Controls } = await import("/web/table/controls.js");
        const take = cards => ({ type: "take_discard", count: 9, play: { type: "meld", cards } });
        const pile = [..."23456789T"].map(rank => rank + "H");
        const legal = [3, 4, 5, 6, 7, 8, 9].map(size => take(pile.slice(0, size)));
        const view = { phase: "draw", discard_pile: pile, you: { cards: ["KC"], legal } };
        const controls = new Controls({});
        controls.point(legal.at(-1), view);
        return JSON.parse(controls.moves(view).querySelector("button").dataset.key).play.cards;
    }"""
    assert len(visit().evaluate(script)) == 9
