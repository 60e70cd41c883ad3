from functools import partial

import pytest

from tests.support.tables import (
    Table,
    cards,
    discard,
    draw_stock,
    lay_off,
    meld,
    pass_,
    position,
    take_discard,
)

five_hundred = partial(position, "five_hundred")
TWO_TO_QUEEN = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"


@pytest.mark.parametrize(("seats", "dealt", "pack"), [(2, 13, 52), (4, 7, 52), (5, 7, 104)])
def test_the_deal(seats, dealt, pack):
    deal = Table("five_hundred", seats).last("hand_dealt")
    assert deal.card_counts == (dealt,) * seats and deal.stock_count == pack - seats * dealt - 1


@pytest.mark.parametrize(
    ("played", "earned"),
    [("AS 2S 3S", 6), ("QS KS AS", 35), ("AC AD AS", 45), (f"AS {TWO_TO_QUEEN} KS", 99)],
)
def test_an_aces_value_depends_on_where_it_is_played(played, earned):
    assert five_hundred(played).play(draw_stock(), meld(played)).hand_points == earned


@pytest.mark.parametrize(
    ("tabled", "played", "earned"),
    [
        ("2S 3S 4S", "AS", 1),
        ("JS QS KS", "AS", 15),
        ("AC AD AH", "AS", 15),
        (TWO_TO_QUEEN, "AS", 1),
        (TWO_TO_QUEEN, "AS KS", 25),
        (f"{TWO_TO_QUEEN} KS", "AS", 15),
    ],
)
def test_a_lay_off_scores_for_whoever_plays_it(tabled, played, earned):
    table = five_hundred(played, melds=[tabled]).play(draw_stock(), lay_off(1, played))
    assert [seat.hand_points for seat in table.table.seats] == [earned, 0, 0, 0]


def test_87_tabled_and_90_held_is_minus_3():
    tabled = ["QC KC AC", "TD JD QD", "4H 5H 6H 7H"]
    table = five_hundred(" ".join([*tabled, "AD AH KH KS QH JS JH TH"]), others=["2D"], stock="9C")
    table.play(draw_stock(), *map(meld, tabled), discard("9C"))
    assert table.hand_points == 87
    assert table.play(pass_()).last("hand_ended").points == (-3, -2)


def test_a_deep_pickup_must_play_its_deepest_card_at_once():
    table = five_hundred("5H 6H 9C 9D", upcard="2D 7H 9S KC")
    assert table.legal == [
        draw_stock(),
        take_discard(),
        take_discard(meld("9C 9D 9S"), count=2),
        take_discard(meld("5H 6H 7H"), count=3),
    ]
    assert table.refusal(take_discard(count=3)) == "discard_must_be_played"
    assert table.refusal(take_discard(meld("9C 9D 9S"), count=3)) == "discard_must_be_played"
    assert table.refusal(take_discard(count=5)) == "invalid_request"
    table.play(take_discard(meld("5H 6H 7H"), count=3))
    assert table.last("discard_taken").cards == cards("7H 9S KC")
    assert table.table.discard_pile == ("2D",) and discard("KC") in table.legal


def test_on_an_empty_stock_a_player_takes_or_passes_and_a_pass_ends_the_hand():
    table = five_hundred("AC", others=["5D"], stock="9S")
    assert table.refusal(pass_()) == "wrong_phase"
    assert table.play(draw_stock(), discard("9S")).legal == [pass_(), take_discard()]
    assert table.play(pass_()).last("hand_ended").reason == "stock_empty"


def test_twins_never_merge():
    table = five_hundred("7H 7C 7D 7C", upcard="7H", seats=5).play(take_discard())
    assert table.legal.count(discard("7H")) == table.legal.count(meld("7C 7D 7H")) == 1
    assert table.refusal(meld("7C 7C 7D")) == "invalid_meld"
    assert table.play(meld("7C 7D 7H")).view().cards == cards("7C 7H")
    assert table.refusal(lay_off(1, "7C")) == "invalid_lay_off"
