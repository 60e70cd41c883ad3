"""Every hand and result is shown, whatever the network and the other tabs do."""

import re

import pytest
from playwright.sync_api import expect

from rummy_game.rulesets import RULESETS
from tests.support.api import Caller
from tests.support.browsing import (
    MINE,
    THEIRS,
    card,
    drag,
    first_turn,
    hand,
    own_turn,
    pile,
    press,
    resign,
    set_a_table,
    stock,
    tap,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


def take_a_turn(page):
    tap(stock(page))
    expect(hand(page)).to_have_count(11)
    drag(card(page, "KD"), pile(page))


def knock(rival, game):
    rival.my_turn(game)
    legal = rival.command(game, "draw_stock").ok["view"]["you"]["legal"]
    assert rival.post(f"{game}/commands", next(x for x in legal if x["type"] == "knock")).ok


def test_a_hand_that_ended_before_the_table_was_drawn_is_shown(visit, server):
    page, rival = visit(), Caller(server.url).new_player("Rival")
    game = rival.create("knock", seats=2, practice={"dealer": 0, "decks": [[]]})
    view = rival.view(game)
    page.goto(f"{server.url}/#/game/{view['id']}?invite={view['invite']}")
    press(page, "Take a seat")
    expect(page.get_by_label("Invite link")).to_be_visible()
    rival.sit(game)
    expect(hand(page)).to_have_count(10)
    page.goto("about:blank")
    knock(rival, game)
    page.go_back()
    expect(page.get_by_role("dialog", name="Hand 1")).to_contain_text("Rival knocked.")
    press(page, "Continue")
    expect(page.get_by_role("heading", level=1)).to_contain_text("hand 2")
    page.reload()
    own_turn(page)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_an_open_sheet_shows_the_clock_and_gives_way_to_the_next(dealt, look):
    page, game, rival = dealt("knock", MINE, THEIRS, turn_seconds=86400, options={"hands": 3})
    expect(page.get_by_role("timer")).to_have_text(re.compile("23 h 59 min|1 d 0 h"))
    tap(stock(page))
    drag(card(page, "KD"), page.get_by_role("button", name="Knock"))
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_role("timer")).to_have_text(re.compile(r"Rival 1 \d+ [dh]"))
    press(page, "Continue")
    press(page, "Scores")
    knock(rival, game)
    expect(sheet).to_contain_text("Rival 1 knocked.")
    expect(sheet.get_by_role("timer")).to_contain_text("Your turn")
    look(page, "every-hand")
    press(page, "Hand 1")
    expect(sheet).to_contain_text(re.compile(r"Guest \d+ knocked."))
    press(page, "Continue")
    resign(page)
    expect(sheet).to_contain_text(re.compile(r"Guest \d+ resigned, so the hand scores nothing"))
    expect(page.locator(".sheet tr", has_text="Guest")).to_contain_text("resigned")


def test_failing_replies_are_outlasted_and_other_moves_need_no_past_view(dealt):
    def refuse_streams(page):
        page.route(re.compile(r"/stream\?"), lambda route: route.fulfill(status=500))

    page, game, rival = dealt("basic", MINE, THEIRS, then="KS 8C", prepare=refuse_streams)
    take_a_turn(page)
    rival.my_turn(game)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for path in (rf"{game}(\?[^/]*)?$", f"{game}/events"):
        page.route(re.compile(path), lambda route: route.fulfill(status=500), times=2)
    rival.command(game, "draw_stock")
    rival.command(game, "discard", card="AC")
    expect(pile(page)).to_have_accessible_name("Discard pile: ace of clubs")
    own_turn(page)
    assert not [url for url in asked if "at=" in url]


def test_a_move_takes_one_request(dealt):
    patient = """async () => Object.assign(
        (await import("/web/lib/api.js")).client.api.streams,
        { openingSeconds: 600, silentSeconds: 600 })"""
    asked = []

    def prepare(page):
        page.evaluate(patient)
        page.on("request", lambda request: asked.append(request.url))

    page, game, rival = dealt("basic", MINE, THEIRS, then="KS 8C", prepare=prepare)
    eventually(lambda: page.wait_for_timeout(10) or any("/stream?" in url for url in asked))
    asked.clear()
    take_a_turn(page)
    rival.my_turn(game)
    rival.command(game, "draw_stock")
    expect(page.get_by_label("Moves so far").get_by_role("listitem")).to_have_count(4)
    rival.command(game, "discard", card="AC")
    expect(pile(page)).to_have_accessible_name("Discard pile: ace of clubs")
    own_turn(page)
    assert [url.partition(game)[2] for url in asked if game in url] == ["/commands"] * 2


def test_a_stream_that_is_held_back_does_not_stall_the_table(dealt):
    def hold_back(page):
        page.evaluate("""() => {
            const send = fetch;
            window.fetch = (url, request) => String(url).includes("/stream?")
                ? new Promise((_, fail) => request.signal.addEventListener("abort", fail))
                : send(url, request);
        }""")

    page, game, rival = dealt("basic", MINE, THEIRS, then="KS 8C", prepare=hold_back)
    take_a_turn(page)
    rival.my_turn(game)
    rival.command(game, "draw_stock")
    rival.command(game, "discard", card="AC")
    expect(pile(page)).to_have_accessible_name("Discard pile: ace of clubs")
    own_turn(page)


def test_a_lost_connection_is_told_and_the_move_is_made_once(dealt):
    page, game, rival = dealt("basic", MINE, THEIRS)
    page.context.set_offline(True)
    tap(stock(page))
    expect(page.locator(".prompt")).to_contain_text("The connection is lost")
    page.context.set_offline(False)
    expect(hand(page)).to_have_count(11)
    assert rival.all_of(f"{game}/refusals") == []


def test_nine_tabs_all_play_and_each_is_told_of_a_turn_in_another(dealt, visit):
    first = visit()
    tables = []
    for _ in range(9):
        (page := first.context.new_page()).goto(first.url)
        tables.append(dealt("basic", MINE, THEIRS, page=page))
    for page, game, rival in tables:
        page.bring_to_front()
        take_a_turn(page)
        rival.my_turn(game)
    page.close()
    rival.command(game, "draw_stock")
    rival.command(game, "discard", card="AC")
    other = tables[0][0]
    expect(first.get_by_role("link", name="It is your turn at a table.")).to_be_visible()
    other.get_by_role("link", name="It is your turn at a table.").click()
    expect(pile(other)).to_have_accessible_name("Discard pile: ace of clubs")
    expect(first.get_by_label("Notes")).to_be_hidden()


def test_a_resigner_is_not_asked_to_resume(visit):
    page = visit()
    set_a_table(page, "basic", "person", "person")
    press(page, "Sit down")
    link = page.get_by_label("Invite link").input_value()
    for _ in range(2):
        press(visit(link), "Take a seat")
    resign(page)
    expect(page.locator(".prompt")).to_have_text("You resigned. A bot plays your seat.")
    page.get_by_role("link", name="Home").click()
    mine = page.get_by_label("Your games in progress")
    expect(mine).to_contain_text("you resigned")
    expect(mine.get_by_role("link")).to_have_text("Watch")


HOUSE_RULES = {"ask_partner": True, "rejoins": 1}
FOLDING = """async ([events, views]) => {
    const { advance } = await import("/web/play/advance.js");
    const drawn = ({ seats, melds, you, ...view }) => JSON.stringify([
        ["hand", "status", "phase", "to_act", "stock_count", "discard_pile"].map(x => view[x]),
        seats.map(x => [x.card_count, x.score, x.down, x.dropped, x.eliminated, x.resigned]),
        seats.map(x => [x.red_threes, x.foot_count, x.rejoins_left, x.buys]),
        view.pile_is_frozen, view.pile_take_count,
        view.on_offer, view.permission, melds.map(x => [x.id, x.owner, x.cards]),
        you.cards.toSorted(),
    ]);
    let view = views[0];
    return events.filter((each, at) => drawn(view = advance(view, each)) !== drawn(views[at + 1]));
}"""


def test_the_moves_shown_one_by_one_are_the_servers_own_views(visit, server):
    page, ada = visit(), Caller(server.url, checked=False).new_player()
    for ruleset in RULESETS.values():
        seats = ruleset.seats[-1]
        options = {name: x for name, x in HOUSE_RULES.items() if name in ruleset.options}
        game = ada.create(ruleset.id, seats=seats, bots=["medium"] * (seats - 1), options=options)
        dealt = ada.sit(game).ok["seq"]
        ada.play(game, until=lambda view: view["hand"] > 1 or view["seq"] > 150)
        events = ada.events(game)[dealt:]
        views = [ada.view(f"{game}?at={dealt + step}") for step in range(len(events) + 1)]
        assert events and page.evaluate(FOLDING, [events, views]) == []
        ada = ada.new_player()


STEADY = """localStorage["rummy.pace"] = '"steady"'"""


def test_a_buy_is_not_lost_to_anothers_answer_nor_landed_on_the_next_offer(dealt, visit):
    hands = MINE, THEIRS, "2D 3S 4H 6C 7C 8C 2H 6S 8S KH", "2S 3H 4C 6D 7D 8D 4S 7S 8H KC"
    options = {"buy_seconds": 600}
    page, game, *rivals = dealt("contract", *hands, page=visit(script=STEADY), options=options)

    def offer(thrower, drawer):
        view = thrower.my_turn(game)
        if view["phase"] == "draw":
            view = thrower.command(game, "take_discard").ok["view"]
        thrower.post(f"{game}/commands", view["you"]["legal"][-1])
        assert drawer.command(game, "draw_stock").ok
        own_turn(page)

    tap(pile(page))
    drag(card(page, "KD"), pile(page))
    offer(rivals[0], rivals[1])
    assert rivals[2].command(game, "pass").ok
    page.get_by_role("button", name="Buy").click(force=True)
    expect(hand(page)).to_have_count(12)

    offer(rivals[1], rivals[2])
    pile(page).hover()
    page.mouse.down()
    page.locator(".hand").hover()
    page.get_by_role("button", name="Pass").evaluate("button => button.click()")
    expect(page.locator(".prompt")).to_contain_text("Waiting for")
    page.mouse.up()
    expect(page.locator(".note")).to_contain_text("The table changed just as you moved")


def test_a_clock_follows_a_player_who_leaves_the_table_on_their_turn(dealt):
    page, *_ = dealt("basic", MINE, THEIRS, turn_seconds=600)
    page.evaluate("location.hash = '#/rules'")
    expect(page.get_by_label("Notes").get_by_role("timer")).to_have_text(re.compile(r"9:\d\d"))
    page.get_by_role("link", name="It is your turn").click()
    own_turn(page)


def test_a_resigner_is_taken_to_the_end_of_a_game_of_bots(visit):
    page = visit(script=STEADY)
    press(page, "Play against bots")
    first_turn(page)
    resign(page)
    # The look and the press are one step, or the press could close the last sheet.
    past_each_sheet = """() => {
        const button = (name) => [...document.querySelectorAll("button")]
            .find((each) => each.textContent === name);
        button("Continue")?.click();
        return Boolean(button("Rematch"));
    }"""
    page.wait_for_function(past_each_sheet, polling=100, timeout=120_000)
    expect(page.locator(".sheet tr", has_text="Guest")).to_contain_text("resigned")


def test_a_poll_waits_for_its_last_answer(visit):
    count_looks = """async () => {
        const { poll } = await import("/web/lib/poll.js");
        const answers = [];
        const look = () => new Promise(resolve => answers.push(resolve));
        const comeBack = () => (dispatchEvent(new Event("visibilitychange")), answers.length);
        poll(look, 3_600_000, new AbortController().signal);
        const whileUnanswered = [comeBack(), comeBack(), comeBack()];
        answers[0]();
        await new Promise(resolve => setTimeout(resolve));
        return [...whileUnanswered, comeBack()];
    }"""
    assert visit().evaluate(count_looks) == [1, 1, 1, 2]
