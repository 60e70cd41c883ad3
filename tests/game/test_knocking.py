"""Deadwood, `knock` and `gin`."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy_game.cards import PACK, face_value
from rummy_game.rules.deadwood import after_throwing, best_arrangements, mask_of, melds_of, value_of
from tests.game.test_melding import is_meld
from tests.support.tables import (
    Table,
    cards,
    discard,
    draw_stock,
    knock,
    meld,
    pass_,
    position,
    take_discard,
)


def knocked(ruleset, holding, *others, melds=(), **more):
    """Seat 0 draws the king of spades and knocks with it."""
    table = position(ruleset, holding, others=others, stock="KS KD KH", **more)
    return table.play(draw_stock(), knock("KS", *melds))


def points(table):
    return table.last("hand_ended").points


def test_deadwood_is_an_exact_minimum_and_never_greedy():
    hand = mask_of(cards("6S 7S 8S 4C 6C 7C 8C 4D 5D 6H 8H"))
    assert min(after_throwing(hand, 100).values()) == 19


@cache
def by_brute_force(hand):
    groups = (each for size in (3, 4, 5) for each in combinations(hand, size))
    rests = (hand - set(each) for each in groups if is_meld(each, ace_high=False))
    return min([sum(map(face_value, hand)), *map(by_brute_force, rests)])


@settings(max_examples=150)
@given(st.frozensets(st.sampled_from([c for c in PACK if c[0] in "A2345K"]), max_size=11))
def test_deadwood_agrees_with_brute_force(hand):
    best = best_arrangements(melds_of(mask_of(hand)))[0]
    assert value_of(mask_of(hand)) - best.value == by_brute_force(hand)
    assert after_throwing(mask_of(hand), 200) == {
        mask_of([card]): by_brute_force(hand - {card}) for card in hand
    }


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        (("5C", "TD 2H", "TH QS"), (22, -7, -15)),
        (("9C", "4D", "TH 5S"), (-15, 26, -11)),
        (("5C", "5D", "6H"), (1, 0, -1)),
        (("9C", "8D", "4D", "4H"), (-15, -4, 19, 0)),
        (("2C 3C 4C", "5C", "7D 7H 7S"), (55, -30, -25)),
    ],
)
def test_in_knock_the_lowest_count_collects_and_nothing_is_laid_off(hands, expected):
    assert points(knocked("knock", *hands)) == expected


def test_in_knock_the_server_finds_the_melds_and_nothing_is_tabled():
    table = position("knock", "2C 3C 4C 5C", others=["9D"], upcard="KS").play(take_discard())
    assert table.refusal(meld("2C 3C 4C")) == "not_in_ruleset"
    assert table.refusal(knock("KS")) == "cannot_discard_taken_card"
    assert knocked("knock", "2C 3C 4C 5C", "9D", melds=["2C 3C 4C"]).last("knocked").melds == (
        cards("2C 3C 4C 5C"),
    )


@pytest.mark.parametrize(("ruleset", "stock"), [("knock", "KS"), ("gin", "KS KD KH")])
def test_a_spent_stock_ends_the_hand_with_no_score(ruleset, stock):
    table = position(ruleset, "5C", others=["9D"], stock=stock).play(draw_stock(), discard("KS"))
    assert (table.last("hand_ended").reason, points(table)) == ("stock_empty", (0, 0))


def test_gin_offers_the_upcard_to_each_and_then_makes_the_non_dealer_draw():
    table = Table("gin")
    first = table.to_act
    assert first != table.table.dealer and table.legal == [pass_(), take_discard()]
    assert table.refusal(draw_stock()) == "wrong_phase"
    assert table.play(pass_()).to_act == table.table.dealer
    assert table.play(pass_()).to_act == first and table.legal == [draw_stock()]
    assert table.refusal(take_discard()) == "wrong_phase" and table.table.turns_finished == 0
    assert take_discard() in table.play(draw_stock()).play(table.legal[-1]).legal


def test_a_dealer_who_takes_the_upcard_plays_the_turn():
    table = Table("gin").play(pass_(), take_discard())
    assert table.play(table.legal[-1]).to_act != table.table.dealer
    assert table.legal == [draw_stock(), take_discard()]


@pytest.mark.parametrize(
    ("knocker", "defender", "expected"),
    [
        ("3C", "9D 2H", (8, 0)),
        ("3C", "AD", (0, 27)),
        ("3C", "3D", (0, 25)),
        ("2C 3C 4C", "5C 9D", (39, 0)),
        ("2C 3C 4C", "7D 7H 7S", (25, 0)),
    ],
)
def test_gin_scores_and_the_undercut_goes_to_the_defender(knocker, defender, expected):
    assert points(knocked("gin", knocker, defender)) == expected


def test_gin_needs_deadwood_within_the_limit():
    table = position("gin", "2C 3C 4C 5C 6D", others=["9D"], stock="KS KD KH").play(draw_stock())
    assert [each for each in table.legal if each == knock(each.card)] == [knock("6D"), knock("KS")]
    assert table.refusal(knock("5C")) == "too_much_deadwood"
    assert table.refusal(knock("KS", "2C 3C 4C")) == "too_much_deadwood"
    assert table.refusal(knock("KS", "2C 3C 6D")) == "invalid_meld"
    assert table.refusal(knock("KS", "2C 3C 4C", "3C 4C 5C")) == "card_not_held"


def test_a_defender_may_do_best_by_breaking_a_set_to_lay_off():
    table = knocked("gin", "4H 5H 6H 4C 5C 6C AC", "7H 7C 7D 8H 8C")
    shown = table.last("hand_ended").showdown[1]
    assert (shown.laid_off, shown.deadwood, points(table)) == (
        cards("7C 8C 7H 8H"),
        ("7D",),
        (6, 0),
    )


def test_a_card_that_fits_a_set_and_a_run_opens_the_way_only_on_the_run():
    table = knocked("gin", "4H 5H 6H 7C 7D 7S AC", "7H 8H QD")
    assert table.last("hand_ended").showdown[1].laid_off == cards("7H 8H")
    assert points(knocked("gin", "3H 4H 5H 7C 7D 7S AC", "7H 8H QD")) == (17, 0)


def test_of_equal_melds_the_server_picks_those_worst_for_the_defender():
    table = knocked("gin", "2C 3C 4C 3D 3H", "3S QD")
    assert table.last("knocked").melds == (cards("2C 3C 4C"),) and points(table) == (7, 0)
    table = knocked("gin", "2C 3C 4C 3D 3H", "5C QD")
    assert table.last("knocked").melds == (cards("3C 3D 3H"),) and points(table) == (9, 0)


def test_a_knocker_may_name_worse_melds():
    assert points(knocked("gin", "2C 3C 4C 5C", "6C 9D", melds=["2C 3C 4C"])) == (10, 0)


def test_the_game_goes_to_the_highest_score_and_not_to_whoever_moved_last():
    assert knocked("gin", "3C", "AD", scores=(99, 80)).table.winners == (1,)
