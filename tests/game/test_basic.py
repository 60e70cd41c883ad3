import pytest

from tests.support.tables import Table, basic, discard, draw_stock, meld, resign, take_discard


def draw_and_throw(table):
    table.play(draw_stock())
    table.play(discard(table.facts[-1].private.card))


@pytest.mark.parametrize(("seats", "dealt"), [(2, 10), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_the_deal_depends_on_the_seats(seats, dealt):
    assert Table("basic", seats).last("hand_dealt").card_counts == (dealt,) * seats


def test_aces_are_low_unless_the_table_chose_otherwise():
    assert basic("QS KS AS").play(draw_stock()).refusal(meld("QS KS AS")) == "invalid_meld"
    both = basic("QS KS AS AH 2H 3H", ace_high=True)
    assert len(both.play(draw_stock(), meld("QS KS AS"), meld("AH 2H 3H")).table.melds) == 2


def test_the_top_discard_is_free_but_cannot_be_thrown_back_in_the_same_turn():
    table = basic(holding="2C 9D", upcard="KH").play(take_discard())
    assert table.refusal(discard("KH")) == "cannot_discard_taken_card"
    assert table.legal == [discard("2C"), discard("9D")]
    assert table.table.seats[0].picked_up == ("KH",)


def test_the_taken_card_may_be_thrown_in_a_later_turn():
    table = basic(holding="2C 9D", others=["5S 6D"], upcard="KH")
    draw_and_throw(table.play(take_discard(), discard("2C")))
    assert table.play(draw_stock(), discard("KH")).table.seats[0].picked_up == ()


def test_the_taken_card_may_be_thrown_as_the_last_card():
    table = basic(holding="2C 3C 4C", others=["KD 5S", "AH"], upcard="KH")
    table.play(take_discard(), meld("2C 3C 4C"), discard("KH"))
    assert table.last("hand_ended").points == (0, 15, 1)


def test_a_play_may_come_with_the_take_if_it_uses_the_card():
    table = basic(holding="5H 6H 2C 2D 2S", upcard="7H")
    assert table.refusal(take_discard(meld("2C 2D 2S"))) == "discard_must_be_played"
    assert table.play(take_discard(meld("5H 6H 7H"))).last("melded").points == 0


def test_the_stock_is_reshuffled_twice_and_the_third_time_the_hand_ends():
    table = basic(holding="KC", others=["5D"], upcard="2H", stock="3S 9S")
    for _ in range(2):
        draw_and_throw(table)
    assert table.table.discard_pile == ("9S",) and set(table.state.hidden.stock) == {"2H", "3S"}
    for _ in range(4):
        draw_and_throw(table)
    assert len(table.events("stock_reshuffled")) == 2
    ended = table.last("hand_ended")
    assert (ended.reason, ended.points) == ("stock_empty", (10, 5))


def test_a_hand_ends_after_300_turns_and_is_scored_like_an_empty_stock():
    table = Table("basic", 2)
    while table.table.hand == 1:
        table.play(take_discard())
        table.play(next(command for command in table.legal if hasattr(command, "card")))
    ended = table.last("hand_ended")
    assert (ended.reason, len(table.events("discarded"))) == ("turn_limit", 300)
    assert min(ended.points) > 0


@pytest.mark.parametrize(
    ("scores", "winners"), [((9, 0), (0,)), ((10, 0), (0, 1)), ((11, 0), (1,))]
)
def test_the_lowest_total_wins_after_the_agreed_hands(scores, winners):
    table = basic(holding="2C 3C", others=["KD"], upcard="4C", hands=1, scores=scores)
    assert table.play(take_discard(meld("2C 3C 4C"))).table.winners == winners


def test_a_seat_that_resigned_cannot_win():
    table = basic(holding="2C 3C", others=["KD", "5D"], upcard="4C", hands=1)
    table.play(resign(), take_discard(meld("2C 3C 4C")))
    assert (table.table.scores, table.table.winners) == ((0, 10, 5), (2,))
