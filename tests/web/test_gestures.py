"""One gesture is one move: drags, taps, keys, double taps, wrong cards and slow replies."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import (
    MINE,
    THEIRS,
    arrived,
    card,
    choose,
    drag,
    hand,
    held,
    hold_up,
    meld,
    note,
    own_turn,
    pile,
    press,
    stock,
    tap,
    timers_stopped,
)

slow = pytest.mark.slow


def moves_made(caller, game):
    return [each["type"] for each in caller.events(game) if each["data"].get("seat") == 0][2:]


@pytest.mark.parametrize("size", ["phone", pytest.param("laptop", marks=slow)])
def test_a_turn_by_dragging(size, dealt, visit):
    page, game, rival = dealt("basic", MINE, THEIRS, then="KS 8H", page=visit(size=size))
    drag(stock(page), page.locator(".hand"))
    expect(card(page, "8H")).to_be_visible()
    choose(page, "5H", "6H", "7H")
    drag(card(page, "6H"), page.locator(".melds"))
    drag(card(page, "8H"), meld(page, 1))
    expect(hand(page)).to_have_count(7)
    drag(card(page, "9C"), page.locator(".melds"), across=0.01)
    press(page, "Meld 9 of clubs 9 of diamonds 9 of spades")
    expect(hand(page)).to_have_count(4)
    drag(card(page, "KD"), pile(page))
    assert rival.my_turn(game)["discard_pile"] == ["KS", "KD"]
    assert moves_made(rival, game) == ["stock_drawn", "melded", "laid_off", "melded", "discarded"]


@slow
def test_a_turn_by_keyboard_alone(dealt):
    page, game, rival = dealt("basic", MINE, THEIRS, then="KS")

    def tab_to(name, key="Enter"):
        target = page.get_by_role("button", name=name, exact=True)
        own_turn(page)
        expect(target).to_be_visible()
        for _ in range(40):
            if target.evaluate("each => each === document.activeElement"):
                return page.keyboard.press(key)
            page.keyboard.press("Tab")
        return pytest.fail(f"{name} cannot be reached")

    tab_to("Discard pile: king of spades")
    tab_to("2 of clubs", "Shift+ArrowRight")
    assert held(page)[:2] == ["9C", "2C"]
    expect(card(page, "2C")).to_be_focused()
    for name in ("9 of clubs", "9 of diamonds", "9 of spades", "Meld"):
        tab_to(name)
    expect(hand(page)).to_have_count(8)
    tab_to("king of diamonds", "Space")
    tab_to("Discard")
    assert rival.my_turn(game)["discard_pile"] == ["KD"]


@slow
def test_a_hand_stays_as_it_was_arranged(dealt, visit):
    page, *_ = dealt("basic", MINE, THEIRS, then="KS 3H", page=visit(size="phone"))
    drag(card(page, "JS"), card(page, "2C"), across=0.1)
    choose(page, "9S", "9C", "9D")
    press(page, "Group")
    wanted = ["JS", "2C", "4D", "KD", "5H", "6H", "7H", "9S", "9C", "9D"]
    assert held(page) == wanted
    tap(stock(page))
    expect(hand(page)).to_have_count(11)
    page.reload()
    own_turn(page)
    assert held(page) == [*wanted, "3H"]
    press(page, "Sort by suit")
    assert held(page)[:3] == ["2C", "9C", "4D"]
    press(page, "Sort by rank")
    assert held(page)[:3] == ["2C", "3H", "4D"]


@slow
def test_a_double_tap_is_one_move(dealt, visit):
    page, game, rival = dealt("basic", MINE, THEIRS, then="KS", page=visit(size="phone"))
    choose(page, "KD")
    box = pile(page).bounding_box()
    with timers_stopped(page):
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
            expect(hand(page)).to_have_count(11)
            own_turn(page)
            page.clock.run_for(120)
    expect(note(page)).to_have_count(0)
    tap(pile(page))
    expect(note(page)).to_contain_text("Select a card to discard")
    assert moves_made(rival, game) == ["discard_taken"]


@slow
def test_a_slow_reply_looks_busy_and_a_second_choice_is_answered(dealt):
    page, game, rival = dealt("basic", MINE, THEIRS, then="KS")
    waiting = hold_up(page, "/commands")
    tap(stock(page))
    expect(page.locator(".prompt")).to_have_text("Sending your move…")
    pile(page).click()
    expect(note(page)).to_contain_text("still on its way, so that one was not made")
    arrived(page, waiting).continue_()
    own_turn(page)
    assert moves_made(rival, game) == ["stock_drawn"] and not waiting


@slow
def test_a_late_hint_is_dropped_and_a_prompt_one_selects_its_cards(dealt):
    page, *_ = dealt("basic", MINE, THEIRS, then="KS 8C")
    waiting = hold_up(page, "/hint")
    press(page, "Hint")
    late = arrived(page, waiting)
    advice = late.fetch()
    tap(stock(page))
    expect(hand(page)).to_have_count(11)
    own_turn(page)
    late.fulfill(response=advice)
    page.wait_for_timeout(200)
    expect(note(page)).to_have_count(0)
    press(page, "Hint")
    choose(page, "2C")
    arrived(page, waiting).continue_()
    page.wait_for_timeout(200)
    expect(card(page, "2C")).to_have_attribute("aria-pressed", "true")
    press(page, "Hint")
    arrived(page, waiting).continue_()
    expect(note(page)).to_contain_text("Discard K♦")
    expect(card(page, "KD")).to_have_attribute("aria-pressed", "true")


@slow
def test_each_wrong_move_says_why_until_the_next_choice(dealt, look):
    page, game, rival = dealt("basic", MINE, THEIRS, then="KS")
    drag(card(page, "KD"), pile(page))
    expect(note(page)).to_have_text("Draw a card first.")
    tap(pile(page))
    choose(page, "KS")
    expect(page.get_by_role("button", name="Discard", exact=True)).to_be_disabled()
    page.get_by_role("button", name="Discard", exact=True).click(force=True)
    expect(note(page)).to_contain_text("from the pile in this turn. Throw another.")
    choose(page, "2C", "4D", "JS")
    expect(note(page)).to_have_count(0)
    drag(card(page, "2C"), page.locator(".melds"))
    expect(note(page)).to_contain_text("is neither a set")
    look(page, "refusal")
    tap(stock(page))
    expect(note(page)).to_contain_text("You have drawn already")
    assert moves_made(rival, game) == ["discard_taken"]


@slow
def test_held_melds_are_shown_with_the_count_and_the_limit(dealt, look):
    page, *_ = dealt("gin", "9C 9D 9S 5H 6H 7H 2C 3S 4S KD", THEIRS, then="2S")
    expect(page.locator(".goal")).to_have_text("Your count is 19. Knock on a count of 10 or less.")
    expect(page.locator(".hand .melded")).to_have_count(6)
    expect(page.locator(".moves button")).to_have_text(["Pass", "Knock", "Discard"])
    tap(pile(page))
    expect(page.locator(".prompt")).to_have_text("Discard a card, or knock.")
    look(page, "gin")
    drag(card(page, "9C"), page.get_by_role("button", name="Knock"))
    expect(note(page)).to_have_text("That leaves 30. You may knock on 10 or less.")
    drag(card(page, "KD"), page.get_by_role("button", name="Knock"))
    expect(page.get_by_role("dialog")).to_contain_text("Difference in counts 58 − 2 +56")


def others_pass(game, rivals, page):
    """Each takes the top discard and throws another card."""
    for rival in rivals:
        rival.my_turn(game)
        view = rival.command(game, "take_discard").ok["view"]
        throw = next(each for each in view["you"]["legal"] if each["type"] == "discard")
        assert rival.post(f"{game}/commands", throw).ok
    own_turn(page)


@slow
def test_a_contract_is_laid_from_cards_in_any_order_and_jokers_need_no_spelling(dealt, look):
    mine, theirs = "9C 9D 9S 4C 4D 4S JK JK KD 7H", "5H 6H 8H 2C 2D 2S AC 3C 5C 7C"
    page, game, *rivals = dealt("contract", mine, theirs, THEIRS, then="KS")
    tap(pile(page))
    choose(page, "9C", "4C", "9D", "KD", "9S", "4S")
    page.get_by_role("button", name="Go down").click(force=True)
    expect(note(page)).to_contain_text("cannot all be put into melds")
    choose(page, "9C", "4C", "9D", "4D", "9S", "4S")
    press(page, "Go down")
    expect(page.locator(".meld")).to_have_count(2)
    drag(card(page, "JK"), meld(page, 1))
    expect(note(page)).to_contain_text("only from the turn after you go down")
    drag(card(page, "KD"), pile(page))
    others_pass(game, rivals, page)
    tap(pile(page))
    drag(card(page, "JK"), meld(page, 1))
    expect(meld(page, 1).locator(".card")).to_have_count(4)


@slow
def test_a_joker_is_placed_in_a_run_and_freed_from_it(dealt, look):
    mine = "5H 6H 8H JK JK 7H KC KD KS 2C 3D 2S 4C"
    page, game, rival = dealt("kalooki", mine, f"{THEIRS} 2D 6S 8C", then="AS 9S JD QH")
    tap(stock(page))
    choose(page, "5H", "6H", "8H", "JK", "KC", "KD", "KS")
    press(page, "Go down")
    run = page.get_by_role("button", name="Lay off on 5 of hearts, 6 of hearts, joker, 8 of hearts")
    expect(run).to_be_visible()
    choose(page, "7H")
    tap(run)
    expect(page.get_by_role("dialog", name="Which way?")).to_be_visible()
    look(page, "which-way")
    page.get_by_role("button", name=re.compile("Swap 7 of hearts .* on king")).click()
    drag(card(page, "JK"), page.get_by_role("button", name="Lay off on 5 of hearts"))
    expect(page.locator(".answers button")).to_have_count(2)
    page.get_by_role("button", name="above").click()
    expect(page.get_by_role("button", name="7 of hearts, 8 of hearts, joker")).to_be_visible()
    assert moves_made(rival, game)[-3:] == ["joker_freed", "laid_off", "laid_off"]


@slow
def test_passing_on_an_empty_stock_warns_that_it_ends_the_hand(dealt, look):
    page, game, rival = dealt("five_hundred", f"{MINE} 2D 3S 4H", f"{THEIRS} 2H 6S 8C")
    while rival.view(game)["stock_count"]:
        tap(stock(page))
        expect(hand(page)).to_have_count(14)
        choose(page, held(page)[0])
        press(page, "Discard")
        if rival.my_turn(game)["stock_count"]:
            view = rival.command(game, "draw_stock").ok["view"]
        else:
            view = rival.command(game, "take_discard").ok["view"]
        throw = next(each for each in view["you"]["legal"] if each["type"] == "discard")
        rival.post(f"{game}/commands", throw)
        own_turn(page)
    expect(page.locator(".prompt")).to_contain_text("or pass to end the hand")
    look(page, "long-pile")
    press(page, "Pass")
    press(page, "Pass, and end the hand")
    expect(page.get_by_role("dialog")).to_contain_text("The stock ran out.")


@slow
def test_near_misses_play_nothing_and_unpicked_cards_are_asked_about(dealt):
    hands = ["KC KD 5H 6H 7H 2C 9S", *(f"A{x} 3{x} 4{x} 8{x} T{x} J{x} Q{x}" for x in "CDH")]
    page, game, rival, *_ = dealt("straight", *hands, then="KS 2D")
    tap(pile(page))
    expect(page.get_by_role("dialog")).to_contain_text("Take K♠")
    press(page, "Cancel")
    tap(stock(page))
    choose(page, "5H", "6H", "7H")
    tap(page.locator(".melds"))
    drag(card(page, "2C"), stock(page))
    drag(card(page, "9S"), pile(page))
    assert rival.my_turn(game) and moves_made(rival, game) == ["stock_drawn", "discarded"]


COUNTING = """
    window.seen = { trips: [], tones: 0 };
    const [animate, start] = [Element.prototype.animate, OscillatorNode.prototype.start];
    Element.prototype.animate = function (...given) {
        seen.trips.push(this.ariaLabel);
        return animate.apply(this, given);
    };
    OscillatorNode.prototype.start = function (...given) {
        seen.tones++;
        start.apply(this, given);
    }"""


@slow
@pytest.mark.parametrize("is_lively", [True, False])
def test_cards_travel_and_a_turn_sounds_unless_that_is_unwanted(is_lively, dealt, visit):
    page = visit(script=COUNTING, travel=is_lively)
    page, game, rival = dealt("basic", MINE, THEIRS, then="KS 8C", page=page)
    press(page, "Menu")
    page.get_by_label("A sound").set_checked(is_lively)
    press(page, "Back to the table")
    tap(stock(page))
    drag(card(page, "KD"), pile(page))
    rival.my_turn(game)
    assert page.evaluate("seen.tones") == 0
    rival.command(game, "take_discard")
    rival.command(game, "discard", card="AC")
    expect(pile(page)).to_have_accessible_name("Discard pile: ace of clubs")
    own_turn(page)
    trips = ["8 of clubs", "king of diamonds", "king of diamonds", "ace of clubs"]
    assert page.evaluate("seen") == {"trips": trips * is_lively, "tones": 2 * is_lively}
