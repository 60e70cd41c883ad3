"""Every way to table some chosen cards."""

import pytest

from rummy_game.decide import decide
from rummy_game.plays import MOST_WAYS, ways_to_play
from rummy_refusals import Refusal
from tests.support.canasta_positions import at_books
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


@pytest.mark.parametrize(
    ("chosen", "reason"),
    [
        ("KC JK 2C", "two natural cards"),
        ("2C 2D JK", "two natural cards"),
        ("KC KD 2C 2D JK JK", "three wild cards at most"),
        ("KC KD 9C 9D JK", "at least three cards"),
        ("4C 4D 4H", "must be worth 50"),
    ],
)
def test_first_melds_of_one_rank_are_refused_with_the_rule_that_they_break(chosen, reason):
    view = at_books("canasta", f"{chosen} 5C 6C", phase="play").view()
    with pytest.raises(Refusal, match=reason):
        ways_to_play(view, cards(chosen))


def test_wild_cards_are_shared_among_ranks_in_each_way_and_suits_are_all_one():
    chosen = "KC KD KH 9C 9D JK 2C"
    view = at_books("canasta", f"{chosen} 5C 6C", phase="play").view()
    ways = ways_to_play(view, cards(chosen))
    assert sorted([len(meld) for meld in way.melds] for way in ways) == [[3, 4], [4, 3]]


def test_many_cards_of_one_rank_are_cut_into_books():
    chosen = "AC AD AH AS " * 5 + "JK JK 2S 2S 2D 2H"
    view = at_books("hand_and_foot", f"{chosen} 5C 6C", phase="play").view()
    ways = ways_to_play(view, cards(chosen))
    assert {tuple(map(len, way.melds)) for way in ways} == {(7, 7, 7, 5)}
