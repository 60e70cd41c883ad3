"""House rules, Indian Rummy and Kalooki at the web table."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    MINE,
    THEIRS,
    VERIFIED,
    alert,
    as_caller,
    choose,
    details,
    must_act,
    note,
    own_turn,
    press,
    resign,
    set_a_table,
    stock,
    tap,
)
from tests.support.canasta_positions import stacked_books
from tests.support.servers import eventually

pytestmark = pytest.mark.slow


def test_a_drop_that_eliminates_is_told_on_the_sheet(visit):
    page = visit()
    set_a_table(page, "indian", "person", first_drop=30, target=30)
    press(page, "Sit down")
    guest = visit(page.get_by_label("Invite link").input_value())
    press(guest, "Take a seat")
    first = eventually(lambda: next(filter(must_act, (page, guest)), None))
    expect(first.get_by_text("is wild")).to_be_visible()
    press(first, "Drop")
    press(first, "Drop for 30")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("All but one player dropped.")
    expect(sheet).to_contain_text("is out of the game.")
    expect(sheet).to_contain_text(VERIFIED)


def test_a_game_that_would_never_end_is_refused_in_words_and_bonuses_are_shown(visit):
    page = visit()
    set_a_table(page, "gin", "easy", target="", game_bonus=100, knock_limit=0)
    press(page, "Sit down")
    expect(alert(page)).to_contain_text("it would never end")
    page.locator("[name=hands]").fill("1")
    press(page, "Sit down")
    expect(page.get_by_text("Knock on a count of 0.")).to_be_visible()
    resign(page)
    expect(page.get_by_role("dialog")).to_contain_text("Game bonus +100")


def way(page, name):
    return page.get_by_role("group", name="Ways to play").get_by_role("button", name=name)


def test_a_preset_sets_options_that_stay_editable(visit, look):
    page = visit("/#/new?ruleset=indian", size="phone")
    expect(way(page, "Standard")).to_have_attribute("aria-pressed", "true")
    way(page, "with a rejoin").tap()
    way(page, "Two deals").tap()
    expect(page.locator("[name=rejoins]")).to_be_hidden()
    way(page, "201 pool").tap()
    expect(way(page, "201 pool")).to_have_attribute("aria-pressed", "true")
    look(page, "form-presets")
    page.locator("[name=rejoins]").fill("2")
    expect(way(page, "201 pool")).to_have_attribute("aria-pressed", "false")
    page.get_by_label("Player 2").select_option("person")
    press(page, "Sit down")
    expect(page.get_by_text("2 rejoins each")).to_be_visible()
    caller, game = as_caller(page)
    asked = {"target": 201, "hands": None, "first_drop": 25, "middle_drop": 50, "rejoins": 2}
    assert caller.view(game)["options"] == asked


@pytest.mark.parametrize(
    ("form", "submit", "then"),
    [
        ("new", "Sit down", ".table"),
        ("new-tournament", "Create the tournament", "text=Canasta for 3"),
    ],
)
def test_a_partner_is_asked_only_where_there_is_one(form, submit, then, visit):
    page = visit(f"/#/{form}")
    page.locator("[name=ruleset]").select_option("canasta")
    way(page, "Ask your partner").click()
    expect(page.locator("[name=ask_partner]")).to_be_checked()
    page.locator("[name=seats]").select_option("3")
    expect(page.locator("[name=ask_partner]")).to_be_hidden()
    expect(way(page, "Ask your partner")).to_be_hidden()
    press(page, submit)
    expect(page.locator(then)).to_be_visible()


def test_six_wait_as_two_sides_of_three(visit, look):
    page = visit(size="small")
    set_a_table(page, "hand_and_foot", "easy", "person", "easy", "hard", "person")
    expect(page.get_by_label("your partner")).to_have_count(2)
    press(page, "Sit down")
    ours = page.get_by_role("region", name="Side 1").get_by_role("listitem")
    expect(ours).to_contain_text(["(you)", "Free seat", "(hard)"])
    look(page, "lobby-of-six")


def test_nobody_knocks_in_the_first_round_and_the_table_says_so(visit, dealt):
    page = visit("/#/new?ruleset=knock")
    expect(page.locator("[name=first_round]")).to_be_checked()
    dealt("knock", MINE, THEIRS, page=page, options={"first_round": True})
    tap(stock(page))
    expect(page.locator(".prompt")).to_contain_text("Nobody may knock in their first turn")
    page.get_by_role("button", name="Knock").click(force=True)
    expect(note(page)).to_have_text("Nobody may knock in their first turn of a hand.")


def test_big_gin_has_a_button_and_a_line_on_the_sheet(visit, dealt, look):
    mine, options = "9C 9D 9S 5H 6H 7H 2S 3S 4S 5S", {"big_gin_bonus": 31}
    page, *_ = dealt("gin", mine, THEIRS, then="8H", page=visit(size="small"), options=options)
    expect(page.get_by_role("button", name="Big Gin")).to_be_disabled()
    tap(page.locator(".pile button"))
    expect(page.locator(".prompt")).to_contain_text("You have Big Gin")
    look(page, "big-gin")
    press(page, "Big Gin")
    sheet = page.get_by_role("dialog")
    for text in ("had Big Gin.", "counts 58 − 0 +58", "Big Gin +31", "Every card is where"):
        expect(sheet).to_contain_text(text)
    expect(sheet.locator("td.total")).to_have_text(["89", "0"])


def test_a_rejoin_is_shown_on_the_sheet_at_the_table_and_in_the_replay(visit, dealt, look):
    hands = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "CDH"]
    options = {"target": 30, "first_drop": 10, "middle_drop": 40, "rejoins": 2}
    page, game, *rivals = dealt("indian", *hands, page=visit(size="small"), options=options)
    rejoins = page.locator(".own .rejoins")
    expect(rejoins).to_have_accessible_name("2 rejoins left")
    tap(stock(page))
    expect(page.locator(".prompt")).not_to_contain_text("Draw")
    choose(page, "5C")
    press(page, "Discard")
    rivals[0].my_turn(game)
    assert rivals[0].command(game, "drop").ok
    assert rivals[1].command(game, "draw_stock").ok
    assert rivals[1].command(game, "discard", card="5H").ok
    own_turn(page)
    press(page, "Drop")
    press(page, "Drop for 40")
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("reached 40 and rejoins at 10, with 1 rejoin left.")
    expect(sheet.locator("td.total")).to_have_text(["10rejoined", "10", "0"])
    look(page, "rejoin-sheet")
    press(page, "Continue")
    expect(rejoins).to_have_accessible_name("1 rejoin left")
    look(page, "rejoin-table")
    press(page, "Scores")
    page.get_by_role("link", name="Replay").click()
    details(page)
    expect(page.get_by_text("rejoined at 10 after hand 1.")).to_have_count(1)


def test_a_partner_is_asked_and_everybody_sees_the_answer(visit, server, look):
    host = Caller(server.url).new_player("Host")
    practice, options = stacked_books("canasta", "", "", "", ""), {"ask_partner": True}
    asked = {"seats": 4, "turn_seconds": 600}
    game = host.create("canasta", practice=practice, options=options, **asked)
    view = host.view(game)
    link = f"/#/game/{view['id']}?invite={view['invite']}"
    asker, partner = visit(link, size="small"), visit(link, size="phone")
    for page in (asker, partner):
        ours = page.get_by_role("region", name="Side 1")
        expect(ours.get_by_role("button", name="Sit here")).to_have_count(1 + (page is asker))
        ours.get_by_role("button", name="Sit here").first.click()
        expect(ours).to_contain_text("(you)")
    (opponent := visit(link)).get_by_role("button", name="Sit here").first.click()
    expect(opponent.get_by_text("(you)")).to_be_visible()
    assert host.sit(game).ok
    own_turn(asker)
    press(asker, "Ask")
    expect(asker.locator(".prompt")).to_contain_text("to say yes or no")
    expect(partner.locator(".prompt")).to_contain_text("asks: may I go out?")
    expect(partner.locator(".moves button")).to_have_text(["Yes", "No"])
    expect(partner.get_by_role("timer")).to_be_visible()
    look(partner, "asked")
    press(partner, "No")
    for page in (asker, partner, opponent):
        expect(page.locator(".permission")).to_have_text("Go out? No")
    expect(asker.locator(".prompt")).to_contain_text("Your partner says no. Draw")
    expect(asker.get_by_role("button", name="Ask", exact=True)).to_be_disabled()
    look(asker, "answered")
