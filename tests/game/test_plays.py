"""Every way to table some chosen cards."""

import pytest

from rummy_game.decide import decide
from rummy_game.plays import MOST_WAYS, ways_to_play
from rummy_game.refusals import Refusal
from tests.support.tables import cards, draw_stock, go_down, lay_off, meld, position, take_discard


def ways(table, text):
    found = ways_to_play(table.view(), cards(text))
    assert all(decide(table.state, 0, way).facts for way in found)
    return found


def test_cards_in_any_order_are_shared_out_into_the_contract():
    table = position("contract", "5H 6H 8H JK 9C 9D 9S KC", stock="2H").change(hand=2)
    table.play(draw_stock())
    assert ways(table, "9C 8H JK 9D 5H 9S 6H") == [go_down("9C 9D 9S", "5H 6H JK 8H")]


def test_each_reading_of_a_joker_is_given():
    table = position("basic", "5H 6H JK KC", melds=["8S 9S TS"], jokers=1).play(draw_stock())
    assert set(ways(table, "JK 6H 5H")) == {meld("5H 6H JK"), meld("JK 5H 6H")}
    assert set(ways(table, "JK")) == {lay_off(1, "JK", "low"), lay_off(1, "JK", "high")}


def test_before_the_draw_the_top_discard_goes_with_them():
    table = position("kalooki", "KC KD KH 2C 9S", upcard="KS")
    assert ways(table, "KH KC KD") == [take_discard(go_down("KC KD KH KS"))]


@pytest.mark.parametrize(
    ("ruleset", "chosen", "reason"),
    [
        ("contract", "9C 9D 9S", "This hand's contract is 2 sets."),
        ("contract", "9C 9D 9S KC", "cannot all be put into melds"),
        ("kalooki", "9C 9D 9S", "must be worth 40, and these make 27"),
        ("basic", "9C 9D KC", "is neither a set"),
        ("basic", "9C 9D 9H", "You do not hold 9H."),
    ],
)
def test_where_there_is_no_way_the_reason_is_given(ruleset, chosen, reason):
    table = position(ruleset, "9C 9D 9S KC QD", stock="2H").play(draw_stock())
    with pytest.raises(Refusal, match=reason):
        ways(table, chosen)


def test_only_so_many_ways_are_given():
    run = "2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH AH JK JK"
    assert len(ways(position("kalooki", run, stock="2C").play(draw_stock()), run)) == MOST_WAYS


def test_the_contract_is_found_among_thousands_of_ways_to_cut_a_suit():
    suit = "2H 3H 4H 5H 6H 7H 8H 9H TH 2H 3H 4H 5H 6H 7H 8H JK JK"
    table = position("contract", suit, upcard="JH", seats=4).change(hand=7)
    assert all(len(way.melds) == 3 for way in ways(table.play(take_discard()), f"{suit} JH"))
