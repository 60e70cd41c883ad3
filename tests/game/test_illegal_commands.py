"""Commands that `legal` never lists, and that a player can send all the same."""

import pytest
from msgspec.structs import replace

from rummy_game.decide import decide
from rummy_game.events import turn_of
from rummy_refusals import Refusal
from tests.support.tables import (
    basic,
    buy,
    draw_stock,
    go_down,
    knock,
    lay_off,
    position,
    swap_joker,
    take_discard,
)


def test_nobody_lays_off_a_card_that_they_do_not_hold():
    table = basic("KC KD", others=["8H"], stock="2C 3C", melds=["5H 6H 7H"]).play(draw_stock())
    assert table.refusal(lay_off(1, "8H")) == "card_not_held"


@pytest.mark.parametrize("number", [-1, 0, 3])
def test_a_lay_off_needs_a_meld_that_is_on_the_table(number):
    table = basic("8H KD", stock="2C 3C", melds=["8C 8D 8S", "5H 6H 7H"]).play(draw_stock())
    assert table.refusal(lay_off(number, "8H")) == "invalid_lay_off"


@pytest.mark.parametrize(
    ("ruleset", "code"), [("basic", "not_in_ruleset"), ("five_hundred", "invalid_request")]
)
@pytest.mark.parametrize("count", [0, -1])
def test_asking_for_no_discards_does_not_win_the_whole_pile(ruleset, code, count):
    table = position(ruleset, "KC KD", upcard="2C 5D 9H")
    assert table.refusal(take_discard(count=count)) == code


def test_the_card_thrown_in_a_knock_cannot_also_lie_in_a_meld():
    table = position("gin", "2C 3C 4C 5H 6H 7H 9S 9D 9H AD", stock="2S KS QS JS").play(draw_stock())
    assert table.refusal(knock("9S", "2C 3C 4C", "5H 6H 7H", "9S 9D 9H")) == "card_not_held"


@pytest.mark.parametrize("second", ["9C 9D 9H", "7C 7D 7H"])
def test_a_contract_is_met_from_ones_own_hand_with_each_card_used_once(second):
    table = position("contract", "7C 7D 7H 9C 9D KS QS").change(now=turn_of(0, "play"))
    assert table.refusal(go_down("7C 7D 7H", second)) == "card_not_held"


def test_a_joker_is_won_only_with_a_card_from_ones_own_hand():
    table = position("contract", "KS QS", melds=["5H JK 7H 8H"])
    mine, *others = table.table.seats
    seats = (replace(mine, down_in_turn=0), *others)
    table.change(now=turn_of(0, "play"), seats=seats, turns_finished=5)
    assert table.refusal(swap_joker(1, "6H")) == "card_not_held"


def test_the_clock_never_buys_a_card_for_an_absent_player():
    table = position("contract", "KS QS").play(draw_stock())
    assert buy(offer=1) in table.legal
    with pytest.raises(Refusal, match="never buys"):
        decide(table.state, table.to_act, buy(), "clock")
