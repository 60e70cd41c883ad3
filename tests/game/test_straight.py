import pytest

from rummy_game import commands
from tests.support.tables import (
    cards,
    discard,
    draw_stock,
    lay_off,
    meld,
    straight,
    take_discard,
)


def test_upcard_may_be_taken_to_complete_a_run():
    table = straight(holding="5H 6H KC", upcard="7H")
    table.play(take_discard(meld("5H 6H 7H")))
    assert table.hand_points == 18


def test_going_out_collects_every_card_still_held():
    table = straight(holding="5H 6H KC", others=["KD 4S", "7C 7D", "AS 9C"], upcard="7H")
    table.play(take_discard(meld("5H 6H 7H")), discard("KC"))
    ended = table.last("hand_ended")
    assert (ended.reason, ended.points) == ("went_out", (18 + 38, 0, 0, 0))
    assert ended.cards_left == ((), cards("KD 4S"), cards("7C 7D"), cards("9C AS"))


@pytest.mark.parametrize("last", [meld("5H 6H 7H"), lay_off(1, "5H 6H 7H")])
def test_going_out_needs_no_discard(last):
    table = straight(holding="5H 6H", stock="7H 2C", melds=["8H 9H TH"]).play(draw_stock(), last)
    assert table.last("hand_ended").reason == "went_out"


def test_a_finished_hand_may_be_held_back():
    table = straight(holding="5H 6H 7H", stock="KC 2C").play(draw_stock(), discard("KC"))
    assert table.to_act == 1 and not table.events("hand_ended")


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (take_discard(), "discard_must_be_played"),
        (take_discard(meld("9C 9D 9S")), "discard_must_be_played"),
        (take_discard(meld("5H 7H 9C")), "invalid_meld"),
        (take_discard(meld("6H 7H 8H")), "card_not_held"),
        (take_discard(meld("5H 6H 7H"), count=2), "not_in_ruleset"),
        (take_discard(lay_off(1, "7H")), "invalid_lay_off"),
        (discard("5H"), "wrong_phase"),
        (commands.Knock("5H"), "not_in_ruleset"),
        (commands.Pass(), "not_in_ruleset"),
    ],
)
def test_refusals_before_drawing(command, code):
    assert straight(holding="5H 6H 9C 9D 9S", upcard="7H").refusal(command) == code


def test_upcard_may_be_taken_for_a_lay_off_together_with_held_cards():
    table = straight(holding="8H KC", upcard="9H", melds=["5H 6H 7H"])
    assert table.legal == [draw_stock(), take_discard(lay_off(1, "8H 9H"))]
    table.play(take_discard(lay_off(1, "9H 8H")))
    assert table.hand_points == 17 and table.table.melds[0].cards == cards("5H 6H 7H 8H 9H")


def test_a_table_may_forbid_taking_for_a_lay_off():
    table = straight(holding="KC", upcard="8H", melds=["5H 6H 7H"], take_for_lay_off=False)
    assert table.legal == [draw_stock()]
    assert table.refusal(take_discard(lay_off(1, "8H"))) == "discard_must_be_played"


@pytest.mark.parametrize(("run", "points"), [("AS 2S 3S", 6), ("QS KS AS", 21)])
def test_aces_are_high_or_low_and_worth_one(run, points):
    table = straight(holding=run).play(draw_stock(), meld(" ".join(reversed(run.split()))))
    assert table.hand_points == points and table.table.melds[0].cards == cards(run)


def test_no_run_wraps():
    table = straight(holding="KS AS 2S 2H", melds=["QH KH AH"]).play(draw_stock())
    assert table.refusal(meld("KS AS 2S")) == "invalid_meld"
    assert table.refusal(lay_off(1, "2H")) == "invalid_lay_off"


def test_a_tabled_ace_keeps_its_end():
    low = straight(holding="KS 2C", melds=["AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"])
    high = straight(holding="2S 2C", melds=["3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"])
    assert low.play(draw_stock(), lay_off(1, "KS")).last("laid_off").result[0] == "AS"
    assert high.play(draw_stock(), lay_off(1, "2S")).last("laid_off").result[-1] == "AS"


def test_an_ace_that_fits_both_ends_is_offered_once():
    table = straight(holding="AS 2C", stock="9C 9D", melds=["2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS"])
    assert table.play(draw_stock()).legal.count(lay_off(1, "AS")) == 1


def test_lay_offs_go_on_both_ends_of_a_run_and_on_a_set_with_no_meld_of_ones_own():
    table = straight(holding="4H 8H 9S KC", melds=["5H 6H 7H", "9C 9D 9H"])
    table.play(draw_stock(), lay_off(1, "8H 4H"), lay_off(2, "9S"))
    assert [each.cards for each in table.table.melds] == [
        cards("4H 5H 6H 7H 8H"),
        cards("9C 9D 9H 9S"),
    ]
    assert table.hand_points == 21


def test_a_card_is_named_only_once():
    table = straight(holding="9C 9D KC").play(draw_stock())
    assert table.refusal(meld("9C 9C 9D")) == "card_not_held"


def test_on_an_empty_stock_a_usable_discard_must_be_taken():
    table = straight(holding="7H 2C", others=["5H 6H KD", "3D", "4D"], stock="9S")
    table.play(draw_stock(), discard("7H"))
    assert table.legal == [take_discard(meld("5H 6H 7H"))]
    assert table.refusal(draw_stock()) == "stock_empty"


def test_on_an_empty_stock_an_unusable_discard_ends_the_hand_and_held_cards_count_against():
    table = straight(holding="2C 3C 4C 7H", others=["KD 5H", "3D", "AD"], stock="9S")
    table.play(draw_stock(), meld("2C 3C 4C"), discard("7H"))
    ended = table.last("hand_ended")
    assert (ended.reason, ended.points) == ("stock_empty", (9 - 9, -15, -3, -1))


@pytest.mark.parametrize(
    ("scores", "winners"),
    [
        ((443, 0, 0, 0), None),
        ((444, 0, 0, 0), (0,)),
        ((444, 0, 500, 0), (0, 2)),
        ((0, -499, 70, 0), None),
        ((0, -500, 70, 0), (2,)),
    ],
)
def test_the_game_ends_at_500_or_minus_500_and_the_highest_wins(scores, winners):
    table = straight("5H 6H", others=["KD 4S", "7C 7D", "AS 9C"], upcard="7H", scores=scores)
    table.play(take_discard(meld("5H 6H 7H")))
    assert (table.table.winners or None) == winners
    assert table.table.status == ("finished" if winners else "playing")


def test_reaching_the_target_in_mid_hand_ends_nothing():
    table = straight(holding="5H 6H KC", upcard="7H", target=10)
    assert table.play(take_discard(meld("5H 6H 7H"))).table.status == "playing"
    assert table.play(discard("KC")).table.status == "finished"
