"""Each sentence of the rules of `kalooki`."""

import pytest
from msgspec.structs import replace

from rummy_bots import hard
from rummy_game.events import turn_of
from tests.support.tables import (
    Table,
    cards,
    discard,
    draw_stock,
    free_joker,
    go_down,
    lay_off,
    meld,
    position,
    swap_joker,
    take_discard,
)


def to_draw(holding, *, down=False, **more):
    table = position("kalooki", holding, **{"seats": 2, "upcard": "2S"} | more)
    own = replace(table.table.seats[0], down_in_turn=0 if down else None)
    return table.change(seats=(own, *table.table.seats[1:]))


def to_play(holding, **more):
    return to_draw(holding, **more).change(now=turn_of(0, "play"))


def test_the_deal():
    for seats in range(2, 6):
        dealt = Table("kalooki", seats).last("hand_dealt")
        assert (dealt.card_counts, dealt.stock_count) == ((13,) * seats, 105 - 13 * seats)


@pytest.mark.parametrize(
    ("text", "is_a_meld"),
    [
        ("QH KH AH", True),
        ("AH 2H 3H", False),
        ("JK 2H 3H", False),
        ("KH AH 2H", False),
        ("2H 3H JK", True),
        ("9C 9D 9H 9S", True),
        ("9C 9C 9H", False),
        ("9C 9D 9H 9S JK", False),
        ("9C 9D JK JK", False),
        ("5H JK JK 8H 9H", True),
    ],
)
def test_melds(text, is_a_meld):
    table = to_play(f"{text} 4C", down=True)
    assert table.play(meld(text)) if is_a_meld else table.refusal(meld(text)) == "invalid_meld"


def test_an_ace_goes_above_a_king_and_nothing_below_a_two():
    table = to_play("AH AS JK 4C", down=True, melds=["2H 3H 4H", "JS QS KS"])
    assert table.refusal(lay_off(1, "AH")) == "invalid_lay_off"
    assert table.refusal(lay_off(1, "JK", "low")) == "invalid_lay_off"
    assert table.play(lay_off(2, "AS")).table.melds[1].cards[-1] == "AS"


@pytest.mark.parametrize(
    ("melds", "worth"),
    [
        (["KC KD KH KS"], 40),
        (["9H TH JH QH"], 39),
        (["AC AD JK", "2H 3H 4H"], 42),
        (["QH KH JK", "2C 2D JK"], 37),
        (["JK QH KH", "2C 3C 4C"], 39),
    ],
)
def test_first_melds_must_be_worth_the_minimum_and_a_joker_is_what_it_stands_for(melds, worth):
    holding = " ".join([*melds, "7D"])
    assert to_play(holding, first_meld=worth + 1).refusal(go_down(*melds)) == "contract_not_met"
    assert to_play(holding, first_meld=worth).play(go_down(*melds)).view().cards == ("7D",)
    assert worth >= 40 or to_play(holding).refusal(go_down(*melds)) == "contract_not_met"


def test_nothing_is_tabled_before_going_down_and_anything_from_then_on_in_that_turn_too():
    table = to_play("KC KD KH KS 2C 3C 4C 8H 5D 9S", melds=["5H 6H 7H"])
    for early in (meld("2C 3C 4C"), lay_off(1, "8H"), go_down()):
        assert table.refusal(early) == "contract_not_met"
    table.play(go_down("KC KD KH KS"), meld("2C 3C 4C"), lay_off(1, "8H"))
    assert table.view().cards == ("5D", "9S")
    assert table.refusal(go_down("5D 9S")) == "wrong_phase"


def test_a_card_must_be_kept_to_discard():
    assert to_play("KC KD KH KS").refusal(go_down("KC KD KH KS")) == "invalid_meld"
    assert to_play("KC KD KH", down=True).refusal(meld("KC KD KH")) == "invalid_meld"
    table = to_play("4H 8H", down=True, melds=["5H 6H 7H"])
    assert table.refusal(lay_off(1, "4H 8H")) == "invalid_lay_off"
    assert table.play(lay_off(1, "4H")).legal == [discard("8H")]
    assert table.play(discard("8H")).last("hand_ended").reason == "went_out"


def test_before_going_down_the_top_discard_is_only_for_going_down_with_it():
    table = to_draw("KC KD KH QC QD QH 8H 3C", upcard="KS", melds=["TS JS QS"])
    for play in (None, meld("KC KD KS"), lay_off(1, "KS"), go_down("KC KD KH", "QC QD QH")):
        assert table.refusal(take_discard(play)) == "discard_must_be_played"
    assert table.refusal(take_discard(go_down("KC KD KS"))) == "contract_not_met"
    _, take = table.legal
    assert "KS" in sum(take.play.melds, ())
    told = [event.type for event, _ in table.play(take).outcomes[-1].facts]
    assert told == ["discard_taken", "went_down", "melded", "melded"]
    assert to_draw("KC KD KH KS 8H", upcard="3D").legal == [draw_stock()]


def test_afterwards_it_is_free():
    assert to_draw("KC 8H", down=True).play(take_discard()).view().cards == cards("KC 8H 2S")


def test_no_other_game_goes_down_as_it_takes():
    table = position("contract", "KC KD QC QD QH 8H", upcard="KS")
    assert table.refusal(take_discard(go_down("KC KD KS", "QC QD QH"))) == "not_in_ruleset"


def test_a_joker_is_freed_from_a_run_by_its_card_and_is_used_at_once():
    table = to_play("6H 9C 9D 3S", down=True, melds=["5H JK 7H"])
    assert free_joker(1, "6H", meld("9C 9D JK")) in table.legal
    assert table.refusal(free_joker(1, "3S", meld("9C 9D JK"))) == "invalid_lay_off"
    assert table.refusal(free_joker(1, "6H", meld("9C 9D 3S"))) == "invalid_lay_off"
    assert table.refusal(free_joker(1, "6H", meld("9C 3S JK"))) == "invalid_meld"
    assert table.refusal(free_joker(1, "6H", None)) == "invalid_request"
    assert table.refusal(swap_joker(1, "6H")) == "invalid_request"
    table.play(free_joker(1, "6H", lay_off(1, "JK", "high")))
    assert table.table.melds[0].cards == cards("5H 6H 7H JK") and table.view().own.picked_up == ()


def test_from_a_set_of_three_it_takes_both_missing_cards():
    table = to_play("KH KS QS 9C 9D 3S", down=True, melds=["KC KD JK", "QC QD QH JK"])
    play = meld("9C 9D JK")
    assert table.refusal(free_joker(1, "KH", play)) == "invalid_lay_off"
    assert table.refusal(free_joker(2, "QS", play)) == "invalid_lay_off"
    freed = table.play(free_joker(1, "KS KH", play)).table.melds[0]
    assert freed.cards == freed.stands_for == cards("KC KD KH KS")


def test_a_swap_is_for_a_seat_that_is_down_and_keeps_a_card():
    swap = free_joker(1, "6H", meld("9C 9D JK"))
    assert to_play("6H 9C 9D 3S", melds=["5H JK 7H"]).refusal(swap) == "contract_not_met"
    assert to_play("6H 9C 9D", down=True, melds=["5H JK 7H"]).refusal(swap) == "invalid_meld"


def test_each_adds_what_they_hold_and_151_eliminates():
    table = to_play("4C", down=True, others=["AH JK KS", "2C"], seats=3, scores=(0, 115, 148))
    ended = table.play(discard("4C")).last("hand_ended")
    assert (ended.points, ended.eliminated) == ((0, 36, 2), (1,))
    assert table.last("hand_dealt").card_counts == (13, 0, 13)


def test_the_third_empty_stock_ends_the_hand():
    table = to_draw("AC 4D", others=["JK"], stock="KH")
    while table.table.hand == 1:
        table.play(draw_stock()).play(discard(table.facts[-1].private.card))
    ended = table.last("hand_ended")
    assert (len(table.events("stock_reshuffled")), ended.points) == (2, (15, 15))


def test_hard_says_why_it_holds_a_play_back_and_does_not_when_a_rival_is_nearly_out():
    def hint(holding, rival, **more):
        table = to_play(holding, down=True, melds=["5H 6H 7H"], others=[rival], **more)
        return hard.appraise(table.view())[0]

    many = "2C 4C 6C 8C TC QC"
    assert hint("KC KD KH 3S 9D 2D", many).reason.startswith("Nobody is near going out")
    assert hint("KC KD KH 3S 9D 2D", "2C").command == meld("KC KD KH")
    assert hint("KC KD KH 3S 9D 2D", many, scores=(140, 0)).command == meld("KC KD KH")
    assert hint("8H 9C 9D KS", "2C").command == discard("KS")
    assert hint("8H 9C 2D KS", "2C").command == lay_off(1, "8H")
