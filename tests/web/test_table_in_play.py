"""The table in play says why things stand as they do, and keeps that up to date."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    MINE,
    THEIRS,
    as_caller,
    card,
    choose,
    create_and_sit,
    hand,
    note,
    own_turn,
    pile,
    press,
    stock,
    tap,
)
from tests.support.canasta_positions import stacked_books
from tests.support.decks import fixed_deals
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

THIRD = "2D 3S 4H 6C 7C 8C 2H 6S 8S KH"


def discard(page, name):
    expect(card(page, name)).to_be_visible()
    own_turn(page)
    choose(page, name)
    press(page, "Discard")


def draw_and_discard(rival, game, name):
    rival.my_turn(game)
    assert rival.command(game, "draw_stock").ok and rival.command(game, "discard", card=name).ok


@pytest.fixture
def at_books(visit, server):
    """Like `dealt`, for games of books. Short hands are filled up."""

    def sit_down(ruleset, *hands, then):
        page, practice = visit(), stacked_books(ruleset, *hands, then=then)
        asked = {"ruleset": ruleset, "seats": len(hands), "turn_seconds": None}
        create_and_sit(page, {**asked, "practice": practice})
        expect(page.get_by_label("Invite link")).to_be_visible()
        host, game = as_caller(page)
        rivals = [Caller(server.url).new_player(f"Rival {n}") for n in range(1, len(hands))]
        for rival in rivals:
            assert rival.sit(game, invite=host.view(game)["invite"]).ok
        own_turn(page)
        return page, game, *rivals

    return sit_down


def test_a_doubled_hand_is_announced_for_as_long_as_it_lasts(dealt, look):
    page, *_ = dealt("gin", MINE, THEIRS, then="8S", options={"oklahoma": True})
    tap(pile(page))
    expect(hand(page)).to_have_count(11)
    expect(page.locator(".goal")).to_contain_text("a spade, so this hand counts double")
    expect(page.get_by_role("heading", level=1)).to_contain_text("doubled")
    look(page, "doubled")
    dealt("gin", MINE, THEIRS, then="8H", options={"oklahoma": True}, page=page)
    expect(page.locator(".goal")).to_contain_text("8 or less")
    expect(page.locator(".table")).not_to_contain_text("double")


def test_the_pile_says_that_it_is_frozen_or_blocked_as_the_others_play(at_books, look):
    hands = "KC KD 9C", "3C", "2C", "QC"
    page, game, *rivals = at_books("canasta", *hands, then="KS 4C 5C 6C 7C")
    caption = page.locator(".pile .caption")
    tap(stock(page))
    discard(page, "4C")
    expect(caption).to_have_text("Frozen 2")
    draw_and_discard(rivals[0], game, "3C")
    expect(caption).to_have_text(re.compile(r"^Blocked\s*Frozen 3$"))
    expect(pile(page)).to_have_accessible_description(re.compile("while a three is on top"))
    look(page, "pile-blocked")
    draw_and_discard(rivals[1], game, "2C")
    expect(pile(page)).to_have_accessible_description(re.compile("while a wild card is on top"))
    draw_and_discard(rivals[2], game, "QC")
    expect(caption).to_have_text("Frozen 5")


def test_a_pile_that_is_taken_in_a_block_stays_frozen(at_books, look):
    page, *_ = at_books("hand_and_foot", "", "", then="2C 2C 2D 2D 2H 2H 2S 2S KS")
    expect(page.locator(".pile .caption")).to_have_text(re.compile(r"^Top 7\s*Frozen 9$"))
    expect(pile(page)).to_have_accessible_description(re.compile("Only its top 7 cards are taken"))
    look(page, "pile-in-a-block")


def test_a_draw_of_two_cards_is_told_as_one_move(at_books):
    page, game, rival = at_books("canasta", "", "", then="KS 4C 5D 6C 7C")
    tap(stock(page))
    expect(page.locator(".latest")).to_have_text(re.compile("draws 4♣.? and 5♦.? from the stock"))
    discard(page, "4C")
    rival.my_turn(game)
    assert rival.command(game, "draw_stock").ok
    expect(page.locator(".latest")).to_have_text("Rival 1 draws two cards from the stock.")


def test_the_goal_follows_a_canasta_that_the_partner_makes(at_books):
    hands = "", "", "KC KC KD KD KH KH KS", ""
    page, game, left, partner, _ = at_books("canasta", *hands, then="4D 4C 5C 6C")
    tap(stock(page))
    discard(page, "4C")
    draw_and_discard(left, game, "5C")
    assert partner.command(game, "draw_stock").ok
    assert partner.command(game, "go_down", melds=[hands[2].split()[:6]]).ok
    expect(page.get_by_role("listitem", name="Ours")).to_contain_text("melded 60")
    expect(page.locator(".goal")).to_contain_text("needs 1 canasta")
    assert partner.command(game, "lay_off", meld=1, cards=["KS"]).ok
    expect(page.locator(".goal")).to_contain_text("has the canastas that it needs")


def test_contract_counts_your_buys_and_says_who_won_one(dealt, look):
    options = {"buy_seconds": 600}
    page, game, left, right = dealt(
        "contract", MINE, THEIRS, THIRD, then="KS 4S 5S 7S 9H", options=options
    )
    own, latest = page.locator(".own-plate"), page.locator(".latest")
    expect(own).to_contain_text("3 buys left")
    tap(pile(page))
    discard(page, "KD")
    left.my_turn(game)
    assert left.command(game, "draw_stock").ok
    assert right.command(game, "buy", offer=1).ok
    expect(latest).to_have_text(re.compile("Rival 2 bought K♦.?, and has 2 buys left."))
    assert left.command(game, "discard", card="AC").ok
    expect(latest).to_contain_text("Rival 1 discards")
    assert right.command(game, "draw_stock").ok
    own_turn(page)
    press(page, "Buy")
    expect(latest).to_have_text(re.compile("You bought A♣.?, and have 2 buys left."))
    expect(own).to_contain_text("2 buys left")
    look(page, "bought")


def test_a_player_who_asked_to_buy_is_told_who_came_first(dealt):
    hands = MINE, THEIRS, THIRD, "2S 3H 4C 6D 7D 8D 4S 7S 8H KC"
    page, game, first, second, third = dealt(
        "contract", *hands, then="KS", options={"buy_seconds": 600}
    )
    tap(pile(page))
    discard(page, "KD")
    first.my_turn(game)
    assert first.command(game, "take_discard").ok and first.command(game, "discard", card="AC").ok
    assert second.command(game, "draw_stock").ok and third.command(game, "buy", offer=1).ok
    expect(page.locator(".latest")).to_contain_text("Rival 3 asks")
    press(page, "Buy")
    second.my_turn(game)
    assert second.command(game, "discard", card="2D").ok
    expect(pile(page)).to_have_accessible_name("Discard pile: 2 of diamonds")
    expect(page.locator(".latest")).to_have_text(re.compile("Rival 3 bought .* ahead of you"))
    expect(page.locator(".own-plate")).to_contain_text("3 buys left")


def test_neither_a_hint_nor_a_dialog_hides_a_lost_connection(dealt):
    page, *_ = dealt("basic", MINE, THEIRS)
    press(page, "Hint")
    expect(note(page)).to_be_visible()
    page.context.set_offline(True)
    press(page, "Hint")
    expect(page.locator(".said")).to_contain_text("The connection is lost")
    press(page, "Menu")
    expect(page.get_by_role("dialog")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page.get_by_role("dialog")).not_to_contain_text("No connection")
    expect(note(page)).to_be_visible()


def sit_at_a_fast_clock(page):
    asked = {"ruleset": "basic", "seats": 2, "bots": ["medium"], "turn_seconds": 2}
    create_and_sit(page, {**asked, "practice": fixed_deals("basic", 2)})
    expect(hand(page).first).to_be_visible()
    return as_caller(page)


def test_a_returning_player_can_say_so_at_once(visit):
    page = visit(script="""localStorage["rummy.pace"] = '"slow"'""")
    caller, game = sit_at_a_fast_clock(page)
    page.goto("about:blank")
    caller.follow(game, lambda view: view["seats"][0]["away"])
    page.go_back()
    expect(hand(page).first).to_be_visible()
    assert page.get_by_role("button", name="I'm back").is_visible()


def test_a_dialog_does_not_hide_the_way_back(visit, look):
    caller, game = sit_at_a_fast_clock(page := visit())
    press(page, "Menu")
    back = page.get_by_role("dialog").get_by_role("button", name="I'm back")
    expect(back).to_be_visible()
    look(page, "away-in-a-dialog")
    back.click()
    eventually(lambda: "returned" in [event["type"] for event in caller.events(game)])


def test_the_rules_are_one_tap_away_and_the_bar_says_if_the_house_changed_them(dealt, visit):
    page, *_ = dealt("gin", MINE, THEIRS, options={"knock_limit": 5}, page=visit(size="small"))
    press(page, "House rules")
    expect(page.get_by_role("dialog", name="Rules of this table")).to_contain_text("5 or less")
    dealt("gin", MINE, THEIRS, page=page)
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("with no house rules")
