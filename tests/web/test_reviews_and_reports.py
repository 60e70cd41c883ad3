"""What a replay explains: its review, its verdict, its rules, and a deal that is played again."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import (
    DROP,
    THEIRS,
    as_caller,
    card,
    details,
    drag,
    hand,
    link_to_the_moment,
    note,
    pile,
    press,
    resign,
    stock,
    tap,
)
from tests.support.decks import fixed_decks
from tests.support.exports import honest

pytestmark = pytest.mark.slow


def test_a_mark_shows_the_cards_before_the_move_and_its_link_keeps_the_advice(dealt, visit, look):
    page, game, rival = dealt("basic", "2H 3H 4H 5H 6H 7H 8H 9H TH JH", THEIRS, then="KS KD")
    tap(stock(page))
    drag(card(page, "KD"), pile(page))
    rival.my_turn(game)
    rival.command(game, "resign")
    page.get_by_role("link", name="Replay").click()
    page.get_by_label("Show").select_option("1")
    page.get_by_role("button", name=re.compile("Costly move.* discards")).click()
    expect(note(page)).to_contain_text("Next: You threw K♦")
    expect(page.locator(".hand .card")).to_have_count(11)
    look(page, "review-own")
    page.get_by_label("Show").select_option("all")
    name = page.locator(".own .name").inner_text()

    stranger = visit(link_to_the_moment(page, "This game is private"))
    expect(note(stranger)).to_contain_text(f"Next: {name} threw K♦")
    expect(note(stranger)).to_contain_text("They could have gone out.")
    expect(stranger.locator(".own .name")).to_have_text(name)
    expect(stranger.locator(".review")).not_to_contain_text("You")


def test_a_deal_is_played_again_from_the_seat_on_show_and_recalls_the_first_time(
    visit, server, look
):
    host = Caller(server.url).new_player()
    practice = {"dealer": 1, "decks": fixed_decks("straight", 4, 1)}
    levels = ["easy", "hard", "medium", "easy"]
    game = host.create(bots=levels, options={"hands": 1}, practice=practice)
    share = host.post(f"{game}/shares").ok["share"]
    page = visit(f"/#/replay/{host.finished(game)['id']}?share={share}")
    first = host.view(f"{game}/hands/1")
    page.get_by_label("Show").select_option("2")
    expect(page.locator(".own .name")).to_have_text("Bot 3")
    press(page, "Play this deal again")
    expect(hand(page)).to_have_count(7)
    player, again = as_caller(page)
    view = player.view(again)
    assert [seat["bot"] for seat in view["seats"]] == ["easy", "hard", None, "easy"]
    assert sorted(view["you"]["cards"]) == sorted(first["deal"]["hands"][2])

    resign(page)
    player.finished(again)
    points = f"{first['points'][2]:+}".replace("-", "−").replace("+0", "0")
    expect(page.get_by_label("The first time")).to_contain_text(f"your cards scored {points}")
    look(page, "played-again")
    page.get_by_role("link", name="See how it went").click()
    expect(page.locator(".own .name")).to_have_text("Bot 3")


def test_a_report_compares_the_key_and_a_replay_opens_its_rules(dealt, look):
    page, game, rival = dealt("gin", "2H 3H 4H 5H 6H 7H 8H 9H TH KS", THEIRS, options={"target": 7})
    rival.command(game, "resign")
    page.get_by_role("link", name="Replay").click()
    press(page, "Rules")
    expect(page.get_by_role("dialog", name="Rules of this table")).to_contain_text("Game to 7")
    press(page, "Close")
    said = re.compile(f"Your key is {rival.view(game)['seats'][0]['key'][:16]}. It is the one")
    page.get_by_text("What was checked").click()
    expect(page.get_by_label("Your key")).to_contain_text(said)
    look(page, "replay-checked")
    press(page, "Dispute")
    page.get_by_label("What went wrong?").fill("Was that me?")
    press(page, "Send the dispute")
    expect(page.get_by_role("heading", name="Dispute about hand 1")).to_be_visible()
    expect(page.get_by_label("Your key")).to_contain_text(said)


def test_a_phone_says_over_the_table_that_a_file_is_unauthenticated(visit, look):
    page = visit("/#/games", size="small")
    expect(page.get_by_role("heading", name="My games")).to_be_visible()
    page.evaluate(DROP, json.dumps(honest("basic")))
    expect(page.locator(".warning")).to_contain_text("Unauthenticated")
    expect(page.locator(".warning")).to_be_in_viewport()
    look(page, "unauthenticated")
    details(page)
    expect(page.get_by_label("Verdict")).to_contain_text("anyone can invent a game")
    look(page, "unauthenticated-details")
