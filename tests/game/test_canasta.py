"""Each sentence of the rules of `canasta`."""

from functools import partial

import pytest
from msgspec.structs import replace

from rummy_game import way_out
from rummy_game.consequences import carry_out
from rummy_game.events import NOBODY
from rummy_game.table import Attendance
from rummy_refusals import Refusal
from tests.support.canasta_positions import KINGS, at_books, dealt_books
from tests.support.tables import (
    Table,
    cards,
    discard,
    draw_stock,
    go_down,
    lay_off,
    meld,
    pass_,
    resign,
    take_discard,
)

to_draw = partial(at_books, "canasta")
to_play = partial(to_draw, phase="play")
NINES = ["9C 9D 9H"]


def points(table):
    return table.last("hand_ended").points


def test_the_deal():
    for seats, each, sides in [(4, 11, ((0, 2), (1, 3))), (2, 15, ())]:
        dealt = Table("canasta", seats).last("hand_dealt")
        assert (dealt.card_counts, dealt.sides) == ((each,) * seats, sides)
        assert seats * each + len(dealt.covered) + 1 + dealt.stock_count == 108
    with pytest.raises(Refusal, match="played by 2 to 4, not 5"):
        Table("canasta", 5)


def test_a_wild_or_red_upcard_is_covered_and_a_black_three_is_not():
    table = dealt_books("canasta", "", "", then="2C JK 3H 3S 7D")
    assert table.table.discard_pile == cards("2C JK 3H 3S")


def test_two_players_draw_two_or_the_last_one():
    assert to_draw("4D", seats=2, stock="8C 8D 8H").play(draw_stock()).view().cards == cards(
        "8C 4D 8D"
    )
    assert to_draw("4D", seats=2, stock="8C").play(draw_stock()).view().cards == cards("8C 4D")
    assert len(to_draw("4D").play(draw_stock()).view().cards) == 2


@pytest.mark.parametrize(
    ("held", "worth"), [("JK", 50), ("2C AS", 20), ("KC QD JH TS 9C 8D", 10), ("7C 4D 3C 3S", 5)]
)
def test_values(held, worth):
    assert set(map(Table("canasta").view().rules.scoring.value, cards(held))) == {worth}


def test_red_threes_are_laid_out_and_replaced_after_the_deal_from_the_first_player_on():
    table = dealt_books("canasta", "3H", "", "", "3D", then="7C 3D 8C 9C")
    assert [(x.seat, x.card) for x in table.events("red_three_laid")] == [
        (0, "3H"),
        (0, "3D"),
        (3, "3D"),
    ]
    assert "8C" in table.view(0).cards and "9C" in table.view(3).cards
    assert [seat.card_count for seat in table.table.seats] == [11] * 4


def test_a_red_three_that_is_drawn_is_replaced_and_one_from_the_pile_is_not():
    table = to_draw("4D", stock="3H 8C 9C").play(draw_stock())
    assert (table.view().cards, table.table.seats[0].red_threes) == (("8C", "4D"), ("3H",))
    table = to_draw("9S 9S 4D", ours=NINES, pile="3H 5C 9C", stock="8C")
    table.play(take_discard(lay_off(1, "9C 9S 9S")))
    assert (table.view().cards, table.table.stock_count) == (("5C", "4D"), 1)


def test_a_red_three_that_cannot_be_replaced_ends_the_hand():
    table = to_draw("4D", stock="3H", ours=NINES, others=["5D", "5H", "5S"]).play(draw_stock())
    assert table.last("hand_ended").reason == "stock_empty"
    assert points(table) == (30 + 100 - 10, -10) * 2


@pytest.mark.parametrize(
    ("text", "is_a_meld"),
    [
        ("KC KC KD", True),
        ("KC KD 2C JK JK", True),
        ("JC JD JK", True),
        ("KC 2C JK", False),
        ("KC KD KH KS 2C 2D JK JK", False),
        ("2C 2D 2H", False),
        ("4H 5H 6H", False),
        ("KC KD", False),
    ],
)
def test_melds(text, is_a_meld):
    table = to_play(f"{text} 7S 8S", ours=NINES)
    assert table.play(meld(text)) if is_a_meld else table.refusal(meld(text)) == "invalid_meld"


def test_a_side_has_one_meld_of_a_rank_and_plays_only_on_its_own():
    table = to_play("9S 9S 9C 8S JK 4D 4H", partners=NINES, theirs=["8C 8D 8H"])
    assert table.refusal(meld("9S 9S 9C")) == "invalid_meld"
    assert table.refusal(lay_off(2, "8S")) == table.refusal(lay_off(2, "JK")) == "invalid_lay_off"
    assert len(table.play(lay_off(1, "9S 9S 9C JK")).table.melds[0].cards) == 7
    assert (
        to_play("KC KD KH KS KS KC 4D 4H").refusal(go_down("KC KD KH", "KS KS KC"))
        == "invalid_meld"
    )


def test_a_meld_never_gets_a_fourth_wild_card_and_may_pass_seven():
    table = to_play("2S KS KS 4D 4H", ours=["KC KC KD KD 2C 2D JK"])
    assert table.refusal(lay_off(1, "2S")) == "invalid_lay_off"
    assert len(table.play(lay_off(1, "KS KS")).table.melds[0].cards) == 9


def test_black_threes_are_melded_only_to_go_out_and_with_no_wild():
    assert to_play("3C 3C 3S 4D", ours=NINES).refusal(meld("3C 3C 3S")) == "invalid_meld"
    assert to_play("3C 3C 3S 4D 5D", ours=[KINGS]).refusal(meld("3C 3C 3S")) == "invalid_meld"
    assert to_play("3C 3C JK", ours=[KINGS]).refusal(meld("3C 3C JK")) == "invalid_meld"
    table = to_play("3C 3C 3S 3S 4D", ours=[KINGS]).play(meld("3C 3C 3S 3S"))
    assert table.legal == [discard("4D")]


@pytest.mark.parametrize(
    ("score", "enough", "short"),
    [
        (-5, ["4C 4D 4H"], None),
        (0, ["KC KD KH KS KS"], ["KC KD KH", "4C 4D 4H"]),
        (1495, ["KC KD KH KS KS"], ["KC KD KH KS"]),
        (1500, ["AC AD JK"], ["AC AD AH AS"]),
        (2995, ["AC AD JK"], ["KC KD 2C", "4C 4D 4H", "8C 8D 8H"]),
        (3000, ["KC KD JK JK"], ["AC AD JK", "4C 4D 4H 4S 4S"]),
    ],
)
def test_first_melds_must_be_worth_the_minimum_for_the_sides_score(score, enough, short):
    def holding(melds):
        return to_play(" ".join([*melds, "7S 6S"]), scores=(score, 9999 * (score < 0)), pile="5C")

    assert all(x.is_down for x in holding(enough).play(go_down(*enough)).table.seats[::2])
    assert not short or holding(short).refusal(go_down(*short)) == "contract_not_met"


def test_nothing_is_melded_before_the_side_is_down_and_a_partner_need_not_go_down():
    assert to_play("AC AD AH 4D 4H").refusal(meld("AC AD AH")) == "contract_not_met"
    table = to_play("4S 4D 4H 5D 6D", partners=NINES)
    assert table.refusal(go_down("4S 4D 4H")) == "wrong_phase" and table.play(meld("4S 4D 4H"))


def test_no_minimum_applies_to_going_out_after_a_draw_from_the_stock():
    sevens = "7C 7C 7D 7D 7H 7H 7S"
    assert to_play(f"{sevens} 4D").play(go_down(sevens), discard("4D")).last("hand_ended")
    assert to_play(f"{sevens} 4D 5D").refusal(go_down(sevens)) == "contract_not_met"
    from_the_pile = to_draw("7C 7C 7D 7D 7H 7H 4D", pile="7S")
    assert from_the_pile.refusal(take_discard(go_down(sevens))) == "contract_not_met"


def test_the_pile_is_taken_whole_for_a_play_of_its_top_card_and_no_other():
    table = to_draw("8C 8D 4D", ours=NINES, pile="8H 5C 8S")
    assert table.refusal(take_discard()) == "discard_must_be_played"
    assert table.refusal(take_discard(meld("8C 8D 8H"))) == "discard_must_be_played"
    assert table.refusal(take_discard(meld("8C 8D 8H 8S"))) == "card_not_held"
    assert table.refusal(take_discard(meld("8C 8D 8S"), 2)) == "invalid_request"
    table.play(take_discard(meld("8C 8D 8S"), 3))
    assert (table.view().cards, table.table.discard_pile) == (cards("5C 4D 8H"), ())


@pytest.mark.parametrize(
    ("top", "play"), [("2C", "2C 8C 8D"), ("JK", "JK 8C 8D"), ("3C", "3C 3S 3S")]
)
def test_never_with_a_wild_card_or_a_three_on_top(top, play):
    table = to_draw("8C 8D 3S 3S", ours=[KINGS], pile=f"5C {top}")
    assert table.refusal(take_discard(meld(play))) == "not_in_ruleset"
    assert table.legal == [draw_stock()]


@pytest.mark.parametrize(
    ("under", "is_frozen"), [("5C", False), ("3C", False), ("2D", True), ("3H", True)]
)
def test_a_frozen_pile_needs_two_natural_cards(under, is_frozen):
    for top, play, needs_no_pair in [
        ("9S", lay_off(1, "9S"), True),
        ("8S", meld("8S 8C JK"), True),
        ("9S", lay_off(1, "9S 9S 9C"), False),
        ("8S", meld("8S 8C 8D"), False),
    ]:
        table = to_draw("8C 8D 9S 9C JK 4D", ours=NINES, pile=f"{under} {top}")
        if is_frozen and needs_no_pair:
            assert table.refusal(take_discard(play)) == "discard_must_be_played"
        else:
            assert table.play(take_discard(play))


def test_it_is_frozen_for_a_side_that_is_not_down_and_only_its_top_card_counts():
    table = to_draw("AC JK KC KD 4D 4H", pile="KH KS AS")
    assert table.refusal(take_discard(go_down("AS AC JK"))) == "discard_must_be_played"
    table = to_draw("KC KD 2C 4D 5H", pile="KH KH KS")
    assert table.refusal(take_discard(go_down("KS KC KD"))) == "contract_not_met"
    assert table.legal[1:] == [take_discard(go_down("KS KC KD 2C"))]


def test_a_player_with_one_card_may_not_take_a_pile_of_one():
    assert to_draw("4D", ours=[KINGS], pile="KS").legal == [draw_stock()]
    assert to_draw("4D", ours=[KINGS], pile="5C KS").play(take_discard(lay_off(1, "KS")))


def test_two_cards_must_be_kept_until_the_side_has_a_canasta():
    assert to_play("9S 4D", ours=NINES).refusal(lay_off(1, "9S")) == "invalid_lay_off"
    assert to_play("8C 8D 8H", ours=NINES).refusal(meld("8C 8D 8H")) == "invalid_meld"
    table = to_play("9S 9S 9C JK", ours=NINES).play(lay_off(1, "9S 9S 9C JK"))
    assert table.last("hand_ended").reason == "went_out"


def test_two_players_need_two_canastas():
    assert to_play("9S 4D", ours=[*NINES, KINGS], seats=2).refusal(lay_off(1, "9S"))
    table = to_play("9S 4D", ours=["9C 9C 9D 9D 9H 9H", KINGS], seats=2)
    assert table.play(lay_off(1, "9S"), discard("4D")).last("hand_ended").reason == "went_out"


def test_what_is_left_is_judged_with_the_pile_in_hand_and_its_red_threes_laid_out():
    take = take_discard(meld("8S 8C 8D"))
    assert to_draw("8C 8D", ours=NINES, pile="4C 5C 8S").play(take)
    assert to_draw("8C 8D", ours=NINES, pile="3H 5C 8S").refusal(take) == "invalid_meld"
    assert to_draw("8C 8D", ours=[KINGS], pile="3H 8S").play(take).last("hand_ended")


@pytest.mark.parametrize(
    ("holding", "pile", "may_pass", "may_take"),
    [
        ("4D 5D", "4C 8S", True, False),
        ("8C 8D 4D", "4C 8S", True, True),
        ("4D 5D", "4C 9S", False, True),
        ("9S 9C 4D", "2C 9S", True, True),
        ("4D", "9S", True, False),
    ],
)
def test_with_the_stock_empty_a_card_that_can_be_laid_off_must_be_taken(
    holding, pile, may_pass, may_take
):
    table = to_draw(holding, ours=NINES, pile=pile, stock="")
    assert (pass_() in table.legal, len(table.legal)) == (may_pass, may_pass + may_take)
    if may_pass:
        assert table.play(pass_()).last("hand_ended").reason == "stock_empty"
    else:
        assert table.refusal(pass_()) == "discard_must_be_played"


def test_the_example():
    table = to_play("9C 9D 2C", ours=[KINGS], threes={2: "3H"}, others=["4D", "AC 5D", "4H"])
    assert points(table.play(meld("9C 9D 2C"))) == (785, -10, 785, -10)


def test_a_canasta_with_a_wild_card_earns_300():
    table = to_play("4D", ours=["KC KC KD KD KH KH 2C"], others=["5D", "5H", "5S"])
    assert points(table.play(discard("4D")))[0] == 80 + 300 + 100 - 5


@pytest.mark.parametrize(("theirs", "sign"), [(["8C 8D 8H"], 1), ([], -1)])
@pytest.mark.parametrize(("threes", "worth"), [("3H", 300), ("3H 3H", 800)])
def test_red_threes_count_for_a_side_that_has_melded_and_else_against(theirs, sign, threes, worth):
    laid = {1: "3D 3D", 3: threes}
    table = to_play("4D", ours=[KINGS], theirs=theirs, threes=laid, others=["5D", "5H", "5S"])
    assert points(table.play(discard("4D")))[1] == 30 * bool(theirs) + sign * worth - 10


@pytest.mark.parametrize(
    ("more", "plays", "bonus"),
    [
        ({}, [go_down(KINGS), discard("9S")], 200),
        ({"partners": NINES}, [meld(KINGS), discard("9S")], 200),
        ({"partners": NINES}, [meld(KINGS), lay_off(1, "9S")], 100),
        ({"ours": NINES}, [meld(KINGS), discard("9S")], 100),
    ],
)
def test_going_out_concealed(more, plays, bonus):
    ended = to_play(f"{KINGS} 9S", **more).play(*plays).last("hand_ended")
    assert sum(x.points for x in ended.bonuses if x.reason in ("went_out", "concealed")) == bonus


def test_it_is_not_concealed_with_only_the_partners_canasta():
    ended = to_play("9C 9D 9H", partners=[KINGS]).play(meld("9C 9D 9H")).last("hand_ended")
    assert [each.reason for each in ended.bonuses] == ["clean", "went_out"]


def test_partners_show_one_score_and_win_together_at_5000():
    table = to_play("4D", ours=[KINGS], scores=(4335, 0), others=["5D", "5H", "5S"])
    table.play(discard("4D"))
    assert (table.table.scores, table.table.winners) == ((5000, -10) * 2, (0, 2))
    assert not to_play("4D", ours=[KINGS], scores=(4000, 0)).play(discard("4D")).table.winners


def test_a_resigned_seat_does_not_win_and_a_side_loses_when_both_have():
    table = to_play("4D", ours=[KINGS], scores=(4900, 0)).play(resign(), seat=2)
    assert table.play(discard("4D")).table.winners == (0,)
    table = to_play("4D 5D", scores=(4900, 0)).play(resign(), seat=0).play(resign(), seat=1)
    assert table.table.status == "playing"
    assert table.play(resign(), seat=2).table.winners == (3,)


@pytest.mark.parametrize(("absent", "winners"), [((2,), (0, 2)), ((0, 2), (1, 3))])
def test_a_side_can_win_if_either_partner_played_half_their_turns(absent, winners):
    table = to_play("4D", ours=[KINGS], scores=(4900, 0))
    seats = [
        replace(seat, attendance=Attendance(9, 9 * (number in absent)))
        for number, seat in enumerate(table.table.seats)
    ]
    assert table.change(seats=tuple(seats)).play(discard("4D")).table.winners == winners


@pytest.mark.parametrize(("overdue", "winner"), [((0, 1, 2), 3), ((0, 2, 3), 1), ((1, 2, 3), 0)])
def test_each_overdue_seat_is_resigned_whatever_its_number(overdue, winner):
    table = Table("canasta")
    seats = [
        replace(seat, attendance=Attendance(10, 10, 10, True)) if number in overdue else seat
        for number, seat in enumerate(table.table.seats)
    ]
    table.change(seats=tuple(seats), hands_finished=1, now=NOBODY)
    assert carry_out(table.state, [], overdue).state.table.winners == (winner,)


@pytest.mark.parametrize(
    ("held", "pile"),
    [
        ("3C 3C 3S 3S 6C 6D 6D 6H 6S JK", "6C"),
        ("2H 2S 6H 6S 7S 9D 9H 9H 9S JK", "6D"),
        ("2H 2S 6H 6S 7S 9D 9H 9H JK", "9S 6D"),
    ],
)
def test_the_take_that_is_listed_goes_out_if_any_does(held, pile):
    table = to_draw(held, pile=pile, scores=(1500, 0))
    while not table.table.hands_finished:
        table.play(way_out(table.view()))
    assert table.last("hand_ended").reason == "went_out"


@pytest.mark.parametrize(
    ("ruleset", "more", "goal"),
    [
        ("canasta", {}, "To go out, your side needs 1 canasta."),
        ("canasta", {"ours": [KINGS]}, "Your side has the canastas that it needs to go out."),
        ("canasta", {"ours": [KINGS], "seats": 2}, "To go out, your side needs 1 more canasta."),
        (
            "hand_and_foot",
            {"ours": [KINGS]},
            "To go out, your side needs 1 more clean book and 2 dirty books.",
        ),
        (
            "hand_and_foot",
            {"clean_books": 0, "dirty_books": 0, "feet": {2: "4C"}},
            "To go out, all of your side must reach their feet.",
        ),
    ],
)
def test_the_goal_is_what_the_side_still_lacks(ruleset, more, goal):
    view = at_books(ruleset, "4D 5D", **more).view()
    assert view.rules.way_out.goal(view.table, 0) == goal
