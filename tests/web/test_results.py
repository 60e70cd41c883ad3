"""What follows a game's end: changes of rating, the operator's rulings, and standings."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    DROP,
    alert,
    as_caller,
    create_and_sit,
    details,
    hand,
    listening,
    press,
    resign,
    saved,
    set_a_table,
    sign_in_as_operator,
    timers_stopped,
)
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

VOID, STANDS = {"type": "void"}, {"type": "stands"}


@pytest.fixture
def operator(server):
    return Caller(server.url, (server.data / "operator-token").read_text().strip())


@pytest.fixture
def against(visit, server):
    """Ada's page in seat 0 of a private game that has been dealt, and rivals who use the API."""

    def sit_down(*names, ruleset="basic", size="laptop", **asked):
        page = visit("/#/games", size=size)
        expect(page.get_by_role("heading", name="My games")).to_be_visible()
        ada = as_caller(page)[0]
        assert ada.send("PATCH", "/v1/players/me", {"name": "Ada"}).ok
        create_and_sit(page, {"ruleset": ruleset, "seats": len(names) + 1, **asked})
        expect(page.get_by_label("Invite link")).to_be_visible()
        game, rivals = as_caller(page)[1], [Caller(server.url).new_player(x) for x in names]
        for rival in rivals:
            assert rival.sit(game, invite=ada.view(game)["invite"]).ok
        expect(hand(page).first).to_be_visible()
        listening(page)
        return page, game, *rivals

    return sit_down


def rule(operator, game, effect):
    assert operator.post(f"{game}/rulings", {"effect": effect, "note": "<b>So it is.</b>"}).ok


def id_of(game):
    return game.rpartition("/")[2]


def go(page, address):
    page.evaluate("address => location.hash = `#/${address}`", address)


def ruling(page):
    return page.get_by_role("region", name="Ruling", exact=True)


def test_changes_of_rating_arrive_after_the_end_and_follow_a_ruling(against, operator, look):
    page, game, bob = against("Bob", rated=True)
    is_late = True

    def without_changes(route):
        view = route.fetch().json()
        for seat in view["seats"] if is_late else ():
            seat["rating_change"] = None
        route.fulfill(json=view)

    def rating_of(player):
        def played():
            return [x for x in bob.all_of(f"/v1/players/{player}/record") if x["played"]]

        return f"provisional {eventually(played)[0]['rating']['display']}"

    def shows_the_changes(has_fallen):
        view = bob.wait_for(game, lambda x: (x["seats"][has_fallen]["rating_change"] or 0) < 0)
        for seat in view["seats"]:
            change = f"{seat['rating_change']:+}".replace("-", "−").replace("+0", "0")
            row = ratings.get_by_role("row", name=seat["name"])
            expect(row.get_by_role("cell")).to_have_text([change, rating_of(seat["player"])])

    page.route(re.compile(rf"{game}\??$"), without_changes)
    bob.command(game, "resign")
    ratings = page.get_by_role("region", name="Ratings")
    expect(ratings).to_contain_text("The changes in rating will appear here")
    is_late = False
    shows_the_changes(has_fallen=1)
    expect(ratings).to_contain_text(re.compile("starts at 1500.*provisional until"))
    expect(ratings).to_contain_text("A win gains nothing")
    page.unroute_all(behavior="wait")
    look(page, "rating-changes")
    rule(operator, game, {"type": "forfeit", "seat": 0})
    shows_the_changes(has_fallen=0)
    expect(ratings).not_to_contain_text("A win gains nothing")
    look(page, "rating-changes-forfeit")
    go(page, "games")
    shown = rating_of(as_caller(page)[0].id)
    expect(page.get_by_role("row", name="Basic")).to_contain_text(shown)
    page.get_by_role("link", name=re.compile("^Basic")).click()
    expect(page.get_by_role("row", name="(you)")).to_contain_text(shown)
    look(page, "leaderboard-provisional")
    go(page, f"game/{id_of(game)}")
    rule(operator, game, VOID)
    expect(page.get_by_role("dialog")).to_contain_text(
        "The game is void, so its win is taken back."
    )
    expect(ratings).to_have_count(0)


def test_the_form_offers_a_rated_game_only_if_the_server_would_take_it(visit):
    page = visit()
    set_a_table(page, "canasta", "easy", "person", "easy", hints=False)
    rated = page.get_by_label("Rated")
    expect(rated).to_be_disabled()
    expect(page.get_by_text("needs a person playing against you")).to_be_visible()
    page.get_by_label("Player 4").select_option("person")
    rated.check()
    page.get_by_label("Allow hints").check()
    expect(rated).to_be_disabled()
    expect(rated).not_to_be_checked()
    page.get_by_label("Allow hints").uncheck()
    rated.check()
    press(page, "Sit down")
    expect(page.get_by_text("Rated · 2 minutes a turn")).to_be_visible()


def test_each_open_page_hears_of_a_ruling_and_keeps_it_apart_from_the_record(
    against, operator, look
):
    page, game, bob = against("Bob")
    bob.command(game, "resign")
    expect(page.get_by_role("dialog", name="You win!")).to_be_visible()
    checked = page.locator("dialog .verdict").inner_text()
    bob.wait_for("/v1/games?player=me&status=finished", lambda found: found["items"])
    history, replay = page.context.new_page(), page.context.new_page()
    history.goto(page.url.partition("#")[0] + "#/games")
    replay.goto(page.url.replace("#/game/", "#/replay/"))
    expect(history.locator(".games li")).to_contain_text("you won")
    expect(replay.get_by_label("Verdict")).to_contain_text("Sound")

    rule(operator, game, {"type": "forfeit", "seat": 0})
    said = "The operator's ruling: Ada forfeits, and Bob wins."
    expect(page.get_by_role("dialog", name="Bob wins, by a ruling")).to_be_visible()
    for each in (page, replay):
        for words in (said, "<b>So it is.</b>", "no check covers", "and in it Ada won"):
            expect(ruling(each)).to_contain_text(words)
        expect(each.locator(".warning")).to_have_text(said)
        expect(each.locator(".verdict .ruled")).to_have_count(0)
    assert page.locator("dialog .verdict").inner_text() == checked
    expect(history.locator(".games li")).to_contain_text(re.compile(f"as played, you won.*{said}"))
    cells = history.get_by_role("row", name="Basic").get_by_role("cell")
    expect(cells).to_have_text(["1", "0", "–"])
    for name, each in {"sheet": page, "history": history, "replay": replay}.items():
        look(each, f"ruled-{name}")
    press(page, "Close")
    look(page, "ruled-table")

    rule(operator, game, VOID)
    press(page, "Scores")
    expect(page.get_by_role("dialog", name="Void, by a ruling")).to_be_visible()
    rule(operator, game, STANDS)
    expect(page.get_by_role("dialog", name="You win!")).to_contain_text("stands as it was played")


def test_a_player_at_a_rematch_is_led_to_a_ruling_on_the_game_before(against, operator):
    page, game, bob = against("Bob")
    bob.command(game, "resign")
    press(page, "Rematch")
    expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
    rule(operator, game, VOID)
    page.get_by_role("link", name="The operator has ruled on a game").click()
    expect(page.get_by_role("dialog", name="Void, by a ruling")).to_be_visible()


def test_the_desk_says_what_an_effect_will_do_and_rules_with_no_dispute(
    against, visit, server, operator, look
):
    page, game, *_ = against("Bob", "Cy", "Dee", ruleset="canasta")
    desk = visit("/#/operator?tab=finished")
    sign_in_as_operator(desk, server)
    finder = desk.get_by_label("A game's id")
    finder.fill("yesterday's")
    press(desk, "Find")
    expect(alert(desk)).to_contain_text("no game's id")
    look(desk, "desk-finished")
    finder.fill(f" {page.url.upper()} ")
    press(desk, "Find")
    expect(desk.get_by_text("The game has not ended")).to_be_visible()
    expect(desk.get_by_label("Effect")).to_have_count(0)

    assert operator.delete(game).ok
    desk.reload()
    effect = desk.get_by_label("Effect")
    sides = ["Forfeit by Ada and Cy", "Forfeit by Bob and Dee"]
    expect(effect.get_by_role("option")).to_have_text(["Choose one", "Void", *sides, "Stands"])
    for label, does in [
        ("Void", "The game counts for nobody."),
        ("Stands", "as it was played: nobody wins."),
        (sides[1], re.compile("Bob and Dee come last.*The side of Ada and Cy wins")),
    ]:
        effect.select_option(label=label)
        expect(desk.locator("form").get_by_role("status")).to_contain_text(does)
    desk.get_by_label("Reasons").fill("They showed each other their cards.")
    look(desk, "desk-effect")
    press(desk, "Rule")
    expect(desk.get_by_label("Rulings")).to_contain_text("Bob and Dee forfeit. They showed")
    look(desk, "desk-ruled")
    view = operator.view(game)
    assert (view["ruled"], view["ruled_winners"]) == ({"type": "forfeit", "seat": 1}, [0, 2])
    sheet = page.get_by_role("dialog", name="You win, by a ruling")
    expect(sheet).to_contain_text("Bob and Dee forfeit, and Ada and Cy win.")
    expect(sheet).not_to_contain_text("Nobody wins")
    go(page, "games")
    expect(page.locator(".games li")).to_contain_text("Bob and Dee forfeit, and Ada and Cy win.")


def test_a_dispute_shows_its_effect_and_a_later_ruling(against, visit, server, operator, look):
    page, game, bob = against("Bob")
    resign(page)
    press(page, "Dispute")
    page.get_by_label("What went wrong?").fill("Bob saw my cards.")
    press(page, "Send the dispute")
    expect(page.get_by_text("has not ruled on this dispute")).to_be_visible()
    desk = visit("/#/operator")
    sign_in_as_operator(desk, server)
    desk.goto(page.url)
    desk.get_by_label("Outcome").select_option("upheld")
    desk.get_by_label("Effect").select_option(label="Forfeit by Bob")
    expect(desk.get_by_text(re.compile("Bob comes last.*Ada wins"))).to_be_visible()
    desk.get_by_label("Reasons").fill("He did.")
    look(desk, "dispute-effect")
    press(desk, "Rule")
    expect(page.get_by_text("Its effect: Bob forfeits.")).to_be_visible()
    expect(page.locator(".ruled")).to_contain_text("Bob forfeits, and Ada wins.")
    assert bob.view(game)["ruled_winners"] == [0]
    rule(operator, game, VOID)
    expect(page.locator(".ruled")).to_contain_text("The game is void")
    look(page, "dispute-ruled")


def test_a_cancelled_table_can_be_ruled_on_but_not_forfeited(visit, server, operator):
    host = Caller(server.url).new_player()
    host.sit(game := host.create("gin", visibility="public"))
    assert host.delete(game).ok
    desk = visit(f"/#/operator?game={id_of(game)}")
    sign_in_as_operator(desk, server)
    effect = desk.get_by_label("Effect")
    expect(effect.get_by_role("option")).to_have_text(["Choose one", "Void", "Stands"])
    rule(operator, game, VOID)
    expect(ruling(visit(f"/#/game/{id_of(game)}"))).to_contain_text("The game is void")


def test_a_replay_gives_the_place_in_the_log_and_so_does_its_file(against, operator, look):
    page, game, bob = against("Bob", size="phone")
    bob.command(game, "resign")
    rule(operator, game, VOID)
    index = eventually(lambda: bob.view(f"{game}/export").get("log"))["index"]
    page.get_by_role("link", name="Replay").click()
    details(page)
    place = page.get_by_label("Public log")
    expect(place).to_contain_text(re.compile(f"entry {index} of .* only a digest"))
    look(page, "replay-logged")
    file = saved(page, "Save the export")
    page.evaluate(DROP, file)
    expect(page.locator(".verdict", has_text="game.json")).to_be_attached()
    details(page)
    expect(place).to_contain_text(f"entry {index} of")
    expect(ruling(page)).to_contain_text("The file says that the operator ruled: The game is void")
    page.evaluate(DROP, json.dumps({k: v for k, v in json.loads(file).items() if k != "log"}))
    expect(place).to_contain_text("Nothing here proves")


def test_a_member_sees_no_table_of_a_private_series_until_the_host_gives_a_link(
    against, visit, server, operator, look
):
    member, _, bob = against("Bob")
    host_page = visit("/#/games")
    expect(host_page.get_by_role("heading", name="My games")).to_be_visible()
    host, ada = as_caller(host_page)[0], as_caller(member)[0]
    cy, games = Caller(server.url).new_player("Cy"), []
    for pair in [(ada, bob), (cy, bob), (cy, bob)]:
        games.append(host.create("gin", series="Winter & co", players=[x.id for x in pair]))
        assert all(x.sit(games[-1]).ok for x in pair) and bob.command(games[-1], "resign").ok
    path = f"/v1/standings?host={host.id}&series=Winter+%26+co"
    host.wait_for(path, lambda table: sum(x["games"] for x in table["players"]) == 6)
    ada.wait_for("/v1/games?player=me", lambda found: len(found["items"]) == 2)

    go(member, "games")
    member.get_by_role("link", name="Winter & co").click()
    expect(member.get_by_text("Ask its host for a link")).to_be_visible()
    expect(member.get_by_role("table")).to_have_count(0)
    expect(member.get_by_role("button", name="Make a link")).to_have_count(0)
    look(member, "standings-incomplete")

    host_page.goto(member.url)
    host_page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(host_page, "Make a link")
    expect(host_page.get_by_label("Link", exact=True)).to_be_visible()
    with timers_stopped(host_page):
        press(host_page, "Copy")
        expect(host_page.get_by_role("button", name="Copied")).to_be_visible()
    look(host_page, "standings-host")
    member.goto(link := host_page.evaluate("navigator.clipboard.readText()"))
    names = member.get_by_role("rowheader")
    expect(names).to_have_text(["Cy", "Ada (you)", "Bob"])
    rule(operator, games[0], {"type": "forfeit", "seat": 0})
    expect(names).to_have_text(["Cy", "Bob", "Ada (you)"])
    expect(member.get_by_label("The operator's rulings")).to_contain_text("Forfeited by Ada")
    look(member, "standings-shared")
    stranger = visit(link)
    expect(stranger.get_by_role("rowheader")).to_have_text(["Cy", "Bob", "Ada"])
    expect(stranger.locator("main a")).to_have_text(["Back to the start"])

    host_page.reload()
    expect(host_page.get_by_text("Made on")).to_be_visible()
    press(host_page, "Revoke")
    press(host_page, "Yes, revoke it")
    expect(host_page.get_by_text("Made on")).to_have_count(0)
    stranger.reload()
    expect(stranger.get_by_text("This link has been withdrawn")).to_be_visible()
    expect(stranger.get_by_role("table")).to_have_count(0)
