"""Finding, entering, watching and directing a tournament."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    alert,
    as_caller,
    details,
    hand,
    listening,
    press,
    saved,
    sign_in_as_operator,
)
from tests.support.served_tournaments import Event
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

CLAIM = {"hand": 1, "claim": "They had <b>help</b>.", "evidence": {"findings": ["x"]}}


@pytest.fixture
def hold(server):
    """A tournament in which no clock runs out."""

    def create(*asked, game=(), **more):
        game = {"turn_seconds": 3600, **dict(game)}
        return Event(Caller(server.url), *asked, game=game, show_seconds=3600, **more)

    return create


@pytest.fixture
def visit_as(visit):
    def open_page(caller, address, size="laptop"):
        player = {"id": caller.id, "token": caller.token, "name": "Somebody"}
        script = f"localStorage['rummy.player'] ??= {json.dumps(json.dumps(player))}"
        listening(page := visit(address, size, script))
        return page

    return open_page


def address(event):
    return f"/#/tournament/{event.id}?invite={event.invite}"


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def table(page, number):
    return page.get_by_role("group", name=f"Table {number}", exact=True)


def enter(visit, event, size="phone"):
    page = visit(address(event), size)
    press(page, "Enter the tournament")
    expect(page.get_by_text("You have entered.")).to_be_visible()
    event.people.append(as_caller(page)[0])
    return page


def test_the_forms_defaults_make_a_tournament_that_its_director_may_enter(visit, look):
    page = visit()
    page.get_by_role("link", name="See the tournaments").click()
    page.get_by_role("link", name="Hold a tournament").click()
    expect(page.get_by_label("Rounds", exact=True)).to_have_value("3")
    look(page, "tournament-form")
    page.get_by_label("Format").select_option("Round robin")
    expect(page.get_by_label("Players at a table").locator("option")).to_have_text(["2"])
    page.get_by_label("Format").select_option("Swiss")
    page.get_by_label("Start, in your").fill("2001-01-01T10:00")
    press(page, "Create the tournament")
    expect(alert(page)).to_contain_text("That start has passed")
    page.get_by_label("Start, in your").fill("2099-01-01T10:00")
    press(page, "Create the tournament")
    expect(page.get_by_text(re.compile(r"It starts in \d+ d"))).to_be_visible()
    expect(page).to_have_url(page.get_by_label("Invite link").input_value())
    director, path = as_caller(page)
    view = director.view(path.replace("games", "tournaments"))
    asked = [view[x] for x in ("format", "visibility", "show_seconds", "break_seconds")]
    assert asked == ["swiss", "private", 120, 30] and view["game"]["turn_seconds"] == 60

    press(page, "Enter the tournament")
    expect(page.get_by_role("dialog")).to_contain_text("cannot rule on games")
    press(page, "Yes, enter")
    expect(page.get_by_role("heading", name="1 entry")).to_be_visible()
    look(page, "tournament-open")
    press(page, "Rename")
    page.get_by_label("Name", exact=True).fill("<b>Cup</b>")
    press(page, "Save the name")
    expect(page.get_by_role("heading", name="<b>Cup</b>")).to_be_visible()
    press(page, "Cancel the tournament")
    press(page, "Yes, cancel it")
    expect(page.get_by_text("This tournament was cancelled.")).to_be_visible()
    page.goto(page.url.partition("#")[0] + "#/tournaments")
    expect(region(page, "Yours")).to_contain_text("<b>Cup</b>")
    look(page, "tournament-list")


def test_partners_name_each_other_by_a_link(visit, hold, look):
    event = hold(count=0, game={"ruleset": "canasta", "seats": 4})
    ada = visit(address(event), "phone")
    press(ada, "Invite a partner")
    bob = visit(ada.get_by_label("Partner link").input_value(), "small")
    press(bob, "Be their partner")
    expect(bob.get_by_text("You are not entered yet.")).to_be_visible()
    bob.get_by_label("Your name").fill("Bob")
    press(bob, "Save")
    accept = ada.get_by_role("button", name="Enter with Bob")
    expect(accept).to_be_visible()
    look(ada, "tournament-partner")
    accept.click()
    expect(bob.get_by_text("You have entered as Bob &")).to_be_visible()
    (entry,) = event.view["entries"]
    assert set(entry["players"]) == {as_caller(page)[0].id for page in (ada, bob)}


def test_a_side_of_three_passes_the_link_along(visit, hold):
    event = hold(count=0, game={"ruleset": "hand_and_foot", "seats": 6})
    pages = [visit(address(event))]
    for _ in range(2):
        press(pages[-1], "Invite a partner")
        pages.append(visit(pages[-1].get_by_label("Partner link").input_value()))
    press(pages[2], "Be their partner")
    for page in pages[:2]:
        page.get_by_role("button", name="Enter with").first.click()
    expect(pages[2].get_by_text("You have entered as")).to_be_visible()
    (entry,) = event.view["entries"]
    assert set(entry["players"]) == {as_caller(page)[0].id for page in pages}


def test_a_call_to_a_table_outlasts_a_look_and_declining_is_a_forfeit(visit, hold, look):
    event = hold(count=1, name="Cup")
    page = enter(visit, event)
    press(page, "Get my recovery code")
    expect(page.get_by_role("dialog")).to_be_visible()
    event.start()
    call = "Your tournament table is ready"
    expect(page.get_by_role("dialog").get_by_role("link", name=call)).to_contain_text(
        re.compile(r"\d\d:\d\d")
    )
    look(page, "tournament-call-in-a-dialog")
    press(page, "Done")
    expect(page.get_by_text("Sit down within")).to_be_visible()
    look(page, "tournament-table-ready")

    page.goto(page.url.partition("#")[0] + f"#/game/{event.table()['game']}")
    expect(page.get_by_text("Declining is a forfeit")).to_be_visible()
    look(page, "tournament-lobby")
    page.get_by_role("link", name="My games").click()
    expect(page.get_by_role("link", name=call)).to_be_visible()
    expect(page.get_by_role("link", name="Tournament, round 1")).to_be_visible()
    page.go_back()
    press(page, "Decline")
    press(page, "Yes, forfeit")
    expect(alert(page)).to_contain_text("(you) gave up their seat. That is a forfeit.")
    page.get_by_role("link", name="Back to the tournament").click()
    expect(page.get_by_text("You got 0 points this round.")).to_be_visible()
    expect(page.get_by_role("link", name=call)).to_have_count(0)

    event.start()
    page.get_by_role("link", name=call).click()
    expect(page.get_by_text("Leaving is a forfeit")).to_be_visible()
    game = event.seat(but=[1])
    expect(hand(page).first).to_be_visible()
    view = event.people[1].view(game)
    assert view["seats"][view["you"]["seat"]]["key"]
    assert event.director.delete(game).ok
    expect(page.get_by_role("dialog")).to_contain_text("The tournament stopped the game.")
    press(page, "Close")
    onward = page.get_by_role("link", name="Sit at your next table")
    expect(onward).to_have_count(1)
    look(page, "tournament-game-stopped")
    onward.click()
    expect(page.get_by_text("Leaving is a forfeit")).to_be_visible()
    assert event.director.delete(event.path).ok
    expect(alert(page)).to_contain_text("it was called off, and so was the tournament.")
    page.get_by_role("link", name="A tournament of yours has ended").click()
    expect(page.get_by_text("This tournament was cancelled.")).to_be_visible()


def test_when_one_declines_the_others_are_led_to_a_new_table_with_bots(visit, hold):
    event = hold(count=2, game={"seats": 4})
    page = enter(visit, event)
    game = event.start().game()
    page.get_by_role("link", name="Go to your table").click()
    expect(page.get_by_text("Leaving is a forfeit")).to_be_visible()
    assert event.people[0].delete(f"{game}/seats/me").ok
    expect(alert(page)).to_contain_text("Player 0 gave up their seat. That is a forfeit. A new")
    page.get_by_role("link", name="Sit at your next table").click()
    expect(page.get_by_text("(medium)")).to_have_count(2)
    event.seat(but=[2])
    expect(hand(page).first).to_be_attached()
    expect(page.get_by_text("failed your browser's check")).to_have_count(0)


def test_a_watcher_with_the_invite_watches_and_replays(visit, hold):
    event = hold("round_robin", 2).start()
    expect(alert(visit(f"/#/tournament/{event.id}"))).to_contain_text("This tournament is private")
    page = visit(address(event))
    page.get_by_role("link", name="Watch").click()
    expect(page.get_by_text("Everybody must sit down within")).to_be_visible()
    game = event.seat()
    expect(page.get_by_role("heading", name="Round 1 of Round robin tournament")).to_be_visible()
    assert event.people[1].command(game, "resign").ok
    page.get_by_role("dialog").get_by_role("link", name="Replay").click()
    details(page)
    assert json.loads(saved(page, "Save the export"))["events"][0]["game"] in game
    page.get_by_role("link", name="Back to the tournament").click()
    expect(region(page, "Champion")).to_contain_text("Player 0")
    page.get_by_role("link", name="Replay").click()
    details(page)
    press(page, "Play this deal again")
    expect(page.get_by_role("heading", name="practice")).to_be_visible()
    # If the waiting room showed before the deal, the address also has the new table's own invite.
    expect(page).to_have_url(re.compile(r"#/game/[0-9a-f]{16}(\?invite=\w+)?$"))
    assert event.invite not in page.url


def test_the_director_stops_removes_and_rules_on_a_dispute(visit_as, hold, look):
    event = hold(count=7).start()
    played, stopped = event.play(0), event.seat(1)
    winner, loser = event.table(0)["entries"]
    page = visit_as(event.director, address(event))
    table(page, 2).get_by_role("button", name="Stop").click()
    expect(page.get_by_role("dialog")).to_contain_text("The table is set again at once")
    press(page, "Yes, stop it")
    expect(table(page, 2)).to_contain_text("Stopped. It does not count")
    assert event.game(1) != stopped
    table(page, 2).get_by_role("button", name="Stop").click()
    expect(page.get_by_role("dialog")).to_contain_text("not set again. Its entries get half")
    press(page, "Cancel")

    expect(table(page, 1)).to_contain_text("Played")
    dispute = event.people[loser].post(f"{played}/disputes", CLAIM).ok["id"]
    expect(page.get_by_role("link", name="There is a dispute")).to_be_visible()
    region(page, "Disputes").get_by_role("button", name="Rule").click()
    page.get_by_label("Outcome").select_option("Uphold")
    page.get_by_label("Effect").select_option(f"Forfeit by Player {winner}")
    page.get_by_label("Reasons").fill("Half typed")
    event.play(2)
    expect(page.get_by_text("Tables finished: 2 of 3")).to_be_visible()
    expect(page.get_by_label("Reasons")).to_have_value("Half typed")
    press(page, "Give the ruling")
    expect(table(page, 1)).to_contain_text(f"The director's ruling: Forfeit by Player {winner}.")
    expect(region(page, "Disputes")).to_contain_text("upheld")
    expect(page.get_by_role("link", name="There is a dispute")).to_have_count(0)
    assert (event.points[winner], event.points[loser]) == (0, 1)

    press(page, "Remove Player 6")
    press(page, "Yes, remove it")
    expect(region(page, "Standings")).to_contain_text("Removed by the director")
    page.get_by_text("How places are decided").click()
    look(page, "tournament-swiss-director")
    player = visit_as(event.people[loser], f"/#/dispute/{dispute}")
    expect(player.get_by_text("By the director, ")).to_be_visible()
    expect(player.get_by_text("That counts in the tournament only.")).to_be_visible()


def test_a_directors_ruling_is_shown_at_its_table(visit_as, hold, look):
    event = hold().start()
    game, (winner, loser) = event.play(), event.table()["entries"]
    page = visit_as(event.people[loser], f"/#/game/{game.rpartition('/')[2]}")
    expect(page.get_by_role("link", name="Back to the tournament").last).to_be_visible()
    line = page.locator(".ruled:visible").last
    assert event.rule(game, {"type": "forfeit", "seat": 0}).ok
    expect(line).to_contain_text(
        f"The director's ruling: Player {winner} forfeits, and Player {loser} wins."
    )
    look(page, "tournament-ruling-at-table")
    assert event.rule(game, {"type": "stands"}).ok
    page.reload()
    expect(line).to_contain_text("The director's ruling: The game stands as it was played.")


def test_a_directors_ruling_is_not_passed_off_as_the_operators(visit, visit_as, hold, server):
    event = hold().start()
    game, (_, loser) = event.play(), event.table()["entries"]
    player, desk = visit_as(event.people[loser], "/"), visit("/#/operator")
    sign_in_as_operator(desk, server)
    # A void game's table would be set again, and the note about that would cover the ruling's.
    assert event.rule(game, {"type": "forfeit", "seat": 0}).ok
    expect(player.get_by_label("Notes")).to_contain_text("There is a ruling on a tournament game")
    desk.goto(f"{server.url}/#/operator?game={game.rpartition('/')[2]}")
    expect(region(desk, "Rulings")).to_contain_text("By the director, ")
    expect(region(desk, "Rulings")).to_contain_text("It counts in the tournament only")


def test_the_operator_rules_where_the_director_has_entered(visit, visit_as, hold, server):
    event = hold("knockout", 1)
    event.enter(event.director)
    game = event.start().play(winner=1)
    director = visit_as(event.director, address(event))
    expect(region(director, "Champion")).to_contain_text("Director (you)")
    expect(director.get_by_text("only the operator can rule")).to_be_visible()
    expect(director.get_by_role("button", name="Rule", exact=True)).to_have_count(0)

    page = visit("/#/operator")
    sign_in_as_operator(page, server)
    page.get_by_role("link", name="Tournaments").click()
    expect(page.get_by_role("link", name="Open").first).to_be_visible()
    page.get_by_role("link", name="Finished games").click()
    page.get_by_label("A game's id").fill(f"{server.url}/#/replay/{game.rpartition('/')[2]}?at=3")
    press(page, "Find")
    page.get_by_role("link", name="Its tournament").click()
    table(page, 1).get_by_role("button", name="Rule").click()
    page.get_by_label("Effect").select_option("Forfeit by Director")
    expect(page.get_by_role("dialog")).to_contain_text("goes in the public log")
    page.get_by_label("Reasons").fill("No.")
    press(page, "Give the ruling")
    expect(region(director, "Champion")).to_contain_text("Player 0")
    expect(region(director, "Rulings")).to_contain_text("The operator's ruling")
    page.get_by_role("link", name="Replay").click()
    details(page)
    page.get_by_role("link", name="Back to the tournament").click()
    expect(page.get_by_role("heading", name="As the operator")).to_be_visible()


def test_a_change_during_a_press_does_not_swallow_the_click(visit_as, hold):
    event = hold(count=2)
    page = visit_as(event.director, address(event))
    remove = page.get_by_role("button", name="Remove Player 0")
    remove.hover()
    # No long timer is set from now on, so the press cannot outlast the longest that the page waits.
    page.evaluate("""() => {
        const set = setTimeout;
        window.setTimeout = (then, ms) => (ms >= 5000 ? 0 : set(then, ms));
    }""")
    page.mouse.down()
    with page.expect_response(lambda x: "after=" in x.url and "Player 2" in x.text()):
        event.enter()
    page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestIdleCallback))")
    page.mouse.up()
    expect(page.get_by_role("dialog", name="Remove this entry?")).to_contain_text("Player 0")


def test_a_thousand_entries_are_shown_in_portions_and_read_seldom(visit, hold, look):
    """The page is given a small tournament's view, blown up to the largest that there can be."""
    event = hold(count=2, rounds=30).start()
    view = event.people[0].view(event.path)
    (entry, _), (line, _), (round,) = view["entries"], view["standings"], view["rounds"]
    (first,) = round["tables"]

    def named(each, number):
        return {**each, "entry": number, "names": [f"Entrant {number}"]}

    def at(number):
        pair = {"entries": [2 * number, 2 * number + 1]}
        return {**first, **pair, "games": [{**first["games"][0], **pair}]}

    view["entries"] = [named(entry, x) for x in range(1000)]
    view["standings"] = [named(line, x) | {"rank": x + 1} for x in range(1000)]
    view["rounds"] = [{**round, "tables": [at(x) for x in range(500)]}] * 30
    view |= {"round": 30, "you": {**view["you"], "entry": 900, "game": None}}
    page, reads = visit(size="phone"), []

    def answer(route):
        reads.append(page.evaluate("Date.now()"))
        route.fulfill(json=view)

    page.route(re.compile(rf"/v1/tournaments/{event.id}(\?|$)"), answer)
    page.clock.install()
    page.goto(page.url + address(event)[1:])
    expect(region(page, "Standings").get_by_role("rowheader").last).to_have_text(
        "Entrant 900 (you)"
    )
    expect(region(page, "Standings").get_by_role("rowheader")).to_have_count(21)
    expect(page.locator(".pairing").first).to_contain_text("Table 451")
    expect(page.locator(".pairing")).to_have_count(12)
    look(page, "tournament-large")
    press(page, "Show more (12 of 500)")
    expect(page.locator(".pairing")).to_have_count(24)
    page.get_by_label("Find a player").fill("ÉNTRANT 777 ")
    expect(page.locator(".pairing")).to_have_text([re.compile("Table 389")])
    page.get_by_role("combobox", name="Show").select_option("Round 2")
    eventually(lambda: page.clock.run_for(1000) or reads[1:])
    assert reads[1] - reads[0] >= 15_000


def test_a_tournaments_house_rules_are_one_tap_from_its_page(visit, hold):
    event = hold(count=0, game={"ruleset": "gin", "seats": 2, "options": {"target": 250}})
    page = visit(address(event), "phone")
    press(page, "House rules")
    expect(page.get_by_role("dialog")).to_contain_text("Game to 250")
