"""Each sentence in which `hand_and_foot` differs from `canasta`."""

from functools import partial

import pytest

from tests.support.canasta_positions import KINGS, at_books, dealt_books
from tests.support.tables import (
    Table,
    cards,
    discard,
    draw_stock,
    go_down,
    lay_off,
    meld,
    take_discard,
)

to_draw = partial(at_books, "hand_and_foot")
to_play = partial(to_draw, phase="play")
NINES = ["9C 9D 9H"]
BOOKS = [KINGS, "QC QC QD QD QH QH QS", "JC JC JD JD JH JH 2C", "TC TC TD TD TH JK JK"]
FIVES = ["5D", "5H", "5S"]


def test_the_hands_are_dealt_and_then_the_feet():
    dealt = Table("hand_and_foot").last("hand_dealt")
    assert (dealt.card_counts, dealt.foot_count) == ((11,) * 4, 11)
    assert 88 + len(dealt.covered) + 1 + dealt.stock_count == 270
    table = dealt_books("hand_and_foot", "JC", "", "", "", feet=["JD", "JH", "", ""], then="JS")
    assert [foot[0] for foot in table.state.hidden.feet[:2]] == ["JD", "JH"]
    assert table.table.upcard == "JS" and {"JC", "JD"} & set(table.view().cards) == {"JC"}


def test_a_turn_draws_two_or_the_top_seven_always_as_if_frozen():
    assert len(to_draw("4D").play(draw_stock()).view().cards) == 3
    table = to_draw("9S 9S JK", ours=NINES, pile="4C 5C 6C 7C 8C TC JC QC 9C")
    for short in ("9C", "9C 9S JK"):
        assert table.refusal(take_discard(lay_off(1, short))) == "discard_must_be_played"
    table.play(take_discard(lay_off(1, "9C 9S 9S")))
    assert (table.table.discard_pile, len(table.view().cards)) == (("4C", "5C"), 7)
    table = to_draw("9S 9S 4D", ours=NINES, pile="5C 9C").play(take_discard(lay_off(1, "9C 9S 9S")))
    assert table.table.discard_pile == ()


@pytest.mark.parametrize(
    ("text", "is_a_meld"),
    [
        ("KC KD JK", True),
        ("KC KD KH JK JK", False),
        ("KC KD KH KS 2C JK", True),
        ("KC KC KD KD 2C 2D JK", False),
        (KINGS, True),
        (f"{KINGS} KS", False),
        ("3C 3C 3S", False),
    ],
)
def test_melds(text, is_a_meld):
    table = to_play(text, ours=BOOKS)
    assert table.play(meld(text)) if is_a_meld else table.refusal(meld(text)) == "invalid_meld"


def test_seven_close_a_book_and_a_side_has_one_open_meld_of_a_rank():
    table = to_play("KS KS KS 9S 9S 9S 4D 5D", ours=[KINGS, *NINES])
    assert table.refusal(lay_off(1, "KS")) == "invalid_lay_off"
    assert table.refusal(meld("9S 9S 9S")) == "invalid_meld" and table.play(meld("KS KS KS"))


def test_a_pickup_that_would_not_fit_is_refused():
    table = to_draw("9S 9S 4D 5D", ours=["9C 9C 9D 9D 9H"], pile="5C 9H")
    assert table.refusal(take_discard(lay_off(1, "9H 9S 9S"))) == "invalid_lay_off"
    assert table.refusal(take_discard(meld("9H 9S 9S"))) == "invalid_meld"
    assert table.legal == [draw_stock()]


@pytest.mark.parametrize(("hand", "least"), [(1, 50), (2, 90), (3, 120), (4, 150), (5, 150)])
def test_the_minimum_rises_with_each_hand(hand, least):
    table = to_play("AC AD JK AH 2C AS AS 4D", hand=hand, hands=9, feet={0: "4H"})
    assert table.view().rules.way_out.first_meld(table.table, 0) == least
    ninety = go_down("AC AD JK")
    assert table.play(ninety) if least <= 90 else table.refusal(ninety) == "contract_not_met"


def test_after_a_meld_the_foot_is_picked_up_and_the_turn_goes_on():
    table = to_play("9S", ours=NINES, feet={0: "3H 4D 5D"}, stock="8C 8D 8H").play(lay_off(1, "9S"))
    assert (table.to_act, table.table.now.phase) == (0, "play")
    assert (table.view().cards, table.table.seats[0].red_threes) == (cards("8C 4D 5D"), ("3H",))


def test_after_a_discard_it_is_picked_up_and_the_turn_is_over():
    table = to_play("9S 7D", ours=NINES, feet={0: "4D 5D"}).play(lay_off(1, "9S"), discard("7D"))
    assert (table.to_act, table.view(0).cards) == (1, ("4D", "5D"))


def test_going_out_needs_the_books_and_the_partner_in_their_foot():
    out = meld("9C 9D 9H")
    for missing in (1, 2):
        books = BOOKS[:missing] + BOOKS[missing + 1 :] + [BOOKS[3 - missing]]
        assert to_play("9C 9D 9H", ours=books).refusal(out) == "invalid_meld"
    assert to_play("9C 9D 9H", ours=BOOKS, feet={2: "4D"}).refusal(out) == "invalid_meld"
    assert to_play("9C 9D 9H", ours=BOOKS, feet={1: "4D"}).play(out).last("hand_ended")
    assert (
        to_play("9C 9D 9H", ours=[KINGS], clean_books=1, dirty_books=0).play(out).last("hand_ended")
    )


def test_a_turn_that_starts_with_fewer_than_two_in_stock_ends_the_hand():
    assert to_play("4D 5D", stock="8C 8D").play(discard("4D")).table.hand == 1
    ended = to_play("4D 5D", stock="8C").play(discard("4D")).last("hand_ended")
    assert ended.reason == "stock_empty"


def test_the_score():
    threes, feet = {0: "3H 3H", 2: "3D 3D"}, {1: "3H AC"}
    table = to_play("4D", ours=BOOKS, theirs=NINES, threes=threes, feet=feet, others=FIVES)
    ours = (70 + 70 + 80 + 150) + 2 * 500 + 2 * 300 + 100 + 400 - 5
    assert table.play(discard("4D")).last("hand_ended").points == (ours, 30 - 10 - 120) * 2


def test_there_is_no_bonus_for_going_out_concealed():
    table = to_play(KINGS, partners=BOOKS[1:]).play(meld(KINGS))
    assert "concealed" not in [each.reason for each in table.last("hand_ended").bonuses]


def test_the_game_is_four_hands_whatever_the_score():
    assert (
        not to_play("4D", ours=BOOKS, hand=3, scores=(90_000, 0)).play(discard("4D")).table.winners
    )
    assert to_play("4D", ours=BOOKS, hand=4).play(discard("4D")).table.winners == (0, 2)
