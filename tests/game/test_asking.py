"""The house rule that a seat asks its partner before going out."""

import pytest

from rummy_game.decide import decide
from rummy_game.events import Next
from rummy_refusals import Refusal
from tests.support.canasta_positions import KINGS, at_books
from tests.support.invariants import assert_legal_is_exact
from tests.support.tables import (
    Table,
    answer,
    ask,
    discard,
    draw_stock,
    meld,
    pass_,
    resign,
    take_discard,
)

BOOKS = {"canasta": {}, "hand_and_foot": {"clean_books": 1, "dirty_books": 0}}
either_game = pytest.mark.parametrize("ruleset", BOOKS)


def ready(ruleset="canasta", holding="9C 9D 9H 6S", phase="play", **more):
    """Seat 0 has the books, and could go out by melding its nines."""
    more = {"ours": [KINGS], "ask_partner": True, **BOOKS[ruleset], **more}
    return at_books(ruleset, holding, phase=phase, **more)


@either_game
@pytest.mark.parametrize("holding", ["9C 9D 9H", "9C 9D 9H 6S"])
def test_without_a_yes_a_seat_keeps_two_cards(ruleset, holding):
    assert meld("9C 9D 9H") in ready(ruleset, holding, ask_partner=False).legal
    table = ready(ruleset, holding)
    assert meld("9C 9D 9H") not in table.legal
    assert table.refused(meld("9C 9D 9H")).detail.startswith("Ask your partner first.")
    table.play(ask(), answer(allow=False))
    assert table.refused(meld("9C 9D 9H")).detail.startswith("Your partner said no.")
    assert table.refusal(ask()) == "wrong_phase" and ask() not in table.legal
    assert ready(ruleset, f"{holding} 7S 8S").play(meld("9C 9D 9H")).table.hand == 1


@either_game
def test_with_a_yes_it_goes_out(ruleset):
    table = ready(ruleset).play(ask())
    assert table.table.now == Next(0, "ask", (2,))
    assert table.legal == [answer(allow=True), answer(allow=False)]
    table.play(answer(allow=True), meld("9C 9D 9H"), discard("6S"))
    assert table.last("hand_ended").reason == "went_out"


def test_only_the_partner_acts_meanwhile_and_only_by_answering():
    table = ready()
    assert table.refusal(answer(allow=True)) == "wrong_phase"
    table.play(ask())
    for seat in (0, 1, 3):
        assert table.view(seat).legal() == []
        assert table.refusal(answer(allow=True), seat) == "not_your_turn"
    assert table.refusal(discard("6S"), seat=0) == "not_your_turn"
    for command in (ask(), draw_stock(), discard(table.view().cards[0])):
        assert "Send `answer`" in table.refused(command).detail


def test_a_yes_does_not_oblige_and_lasts_one_turn():
    table = ready(stock="4D 4H 4S 5D 5H 5S").play(ask(), answer(allow=True), discard("6S"))
    for card in ("4D", "4H", "4S"):
        assert ask() in table.legal
        table.play(draw_stock(), discard(card))
    assert table.play(draw_stock()).refusal(meld("9C 9D 9H")) == "invalid_meld"
    assert ask() in table.legal


def test_a_seat_may_ask_before_it_draws_and_then_goes_out_by_the_pile():
    table = ready(holding="9C 9D", phase="draw", pile="9H")
    taking = take_discard(meld("9C 9D 9H"))
    assert "two cards" in table.refused(taking).detail
    table.play(ask(), answer(allow=True))
    assert table.table.now == Next(0, "draw", (0,))
    assert table.play(taking).last("hand_ended").reason == "went_out"
    asked_early = ready(phase="draw").play(ask(), answer(allow=False), draw_stock())
    assert asked_early.refusal(ask()) == "wrong_phase"


def test_on_an_empty_stock_a_seat_that_may_not_take_the_pile_can_pass():
    def last_card():
        return ready(holding="9C 9D", phase="draw", pile="9H", stock="")

    for table in (last_card(), last_card().play(ask(), answer(allow=False))):
        assert table.play(pass_()).last("hand_ended").reason == "stock_empty"
    assert take_discard(meld("9H 9C 9D")) in last_card().play(ask(), answer(allow=True)).legal


def test_a_yes_gives_no_books_and_nobody_needs_one_to_reach_their_foot():
    lacking = ready(ours=["KC KD KH"]).play(ask(), answer(allow=True))
    assert "until your side has" in lacking.refused(meld("9C 9D 9H")).detail
    table = ready("hand_and_foot", "9C 9D 9H", feet={0: "4D 5D 6D"}).play(meld("9C 9D 9H"))
    assert table.last("foot_taken").seat == 0


@pytest.mark.parametrize(("asker", "partner"), [(0, 2), (3, 5), (4, 0), (5, 1)])
def test_of_two_partners_the_next_clockwise_answers(asker, partner):
    table = ready("hand_and_foot", seats=6).change(now=Next(asker, "play", (asker,)))
    assert table.play(ask()).table.now.to_act == (partner,)


def test_the_clock_says_only_yes_and_that_is_no_missed_turn():
    table = ready().play(ask())
    with pytest.raises(Refusal, match="never says no"):
        decide(table.state, 2, answer(allow=False), "clock")
    after = decide(table.state, 2, answer(allow=True), "clock").state.table
    assert [x.attendance for x in after.seats] == [x.attendance for x in table.table.seats]


def test_a_question_outlives_a_resignation_but_not_the_game():
    table = ready().play(ask()).play(resign(), seat=0).play(resign(), seat=1)
    assert table.table.now == Next(0, "ask", (2,))
    assert table.play(resign(), seat=3).table.winners == (2,)
    assert table.table.question is None


@pytest.mark.parametrize(
    ("ruleset", "seats"),
    [("canasta", 2), ("canasta", 3), *(("hand_and_foot", seats) for seats in (2, 3, 5))],
)
def test_it_needs_partners(ruleset, seats):
    with pytest.raises(Refusal, match="no partner to ask"):
        Table(ruleset, seats, options={"ask_partner": True})


@either_game
def test_without_the_house_rule_nobody_asks(ruleset):
    table = ready(ruleset, ask_partner=False)
    assert table.refusal(ask()) == table.refusal(answer(allow=True)) == "not_in_ruleset"


@pytest.mark.slow
@either_game
@pytest.mark.parametrize("phase", ["draw", "play"])
@pytest.mark.parametrize("holding", ["9C", "KS 9C", "9C 9D", "9C 9D JK", "3C 3S 3C", "9C 9D 9S 6S"])
def test_legal_is_exact_at_each_step_of_a_question(ruleset, phase, holding):
    if phase == "play" and len(holding) == 2:
        holding += " 9D"
    for steps in ([], [ask()], [ask(), answer(allow=True)], [ask(), answer(allow=False)]):
        assert_legal_is_exact(ready(ruleset, holding, phase, pile="9H").play(*steps).state)
