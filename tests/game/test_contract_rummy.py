from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import rummy_bots
from rummy_game.cards import JOKER, LADDERS, without
from rummy_game.events import turn_of
from rummy_game.moves.going_down import MeetContract
from rummy_game.rules.wilds import most_wild
from rummy_refusals import Refusal
from tests.support.tables import (
    Table,
    buy,
    cards,
    discard,
    draw_stock,
    go_down,
    lay_off,
    meld,
    pass_,
    position,
    swap_joker,
    take_discard,
)


def in_hand(hand, holding, *, down=False, **more):
    """Seat 0 has drawn."""
    table = position("contract", holding, seats=5, **more)
    seats = table.table.seats
    seats = (replace(seats[0], down_in_turn=0 if down else None), *seats[1:])
    return table.change(
        hand=hand, hands_finished=hand - 1, now=turn_of(0, "play"), seats=seats, turns_finished=5
    )


def test_the_pack_the_deals_and_the_seven_hands():
    table = Table("contract", 4, bots=["medium"] * 4).play_out(rummy_bots.choose)
    deals = table.events("hand_dealt")
    assert [deal.card_counts[0] for deal in deals] == [10, 10, 10, 12, 12, 12, 12]
    assert deals[0].stock_count == 104 + 3 - 40 - 1
    assert table.table.scores[table.table.winners[0]] == min(table.table.scores)


@pytest.mark.parametrize(
    ("hand", "melds"),
    [
        (1, ["7H 7H 7C 7S 7D", "KC JK KD"]),
        (2, ["2C 2D 2H", "JS QS KS AS"]),
        (3, ["AH JK 3H JK 5H", "7H 8H 9H TH"]),
        (3, ["4H 5H 6H 7H", "7H 8H 9H TH"]),
        (3, ["AH 2H 3H 4H", "TH JH QH KH"]),
        (4, ["2C 2D 2H", "2C 2D 2S", "9C 9D 9H"]),
        (5, ["2C 2D 2H", "9C 9D 9H", "JK 5S 6S 7S"]),
        (6, ["2C 2D 2H", "3D 4D 5D 6D", "4S 5S 6S 7S"]),
    ],
)
def test_going_down_lays_the_whole_contract_and_nothing_more_that_turn(hand, melds):
    table = in_hand(hand, " ".join([*melds, "8S QD"]))
    assert isinstance(table.legal[0], type(go_down()))
    table.play(go_down(*melds))
    assert len(table.table.melds) == len(melds) and table.legal == [discard("QD"), discard("8S")]
    assert table.refusal(lay_off(len(melds), "8S")) == "contract_not_met"
    assert table.refusal(go_down(*melds)) == "wrong_phase"


@pytest.mark.parametrize(
    ("hand", "melds", "code"),
    [
        (1, ["7H 7C 7S"], "contract_not_met"),
        (1, ["7H 7C 7S", "2C 3C 4C 5C"], "contract_not_met"),
        (1, ["7H JK JK", "8H 8C 8S"], "invalid_meld"),
        (2, ["7H 7C 7S", "2C 3C 4C"], "invalid_meld"),
        (2, ["7H 7C 7S", "2C JK JK 5C"], "invalid_meld"),
        (2, ["7H 7C 7S", "QC KC AC 2C"], "invalid_meld"),
        (2, ["7H 7C 7S", "QC KC AC JK"], "invalid_meld"),
        (2, ["7H 7C 7S", "JK AC 2C 3C"], "invalid_meld"),
        (2, ["7H 7C 7S", "3C JK 2C 5C"], "invalid_meld"),
        (3, ["2H 3H 4H JK", "6H 7H 8H 9H"], "contract_not_met"),
        (7, ["2H 3H 4H 5H", "2C 3C 4C 5C", "2S 3S 4S 5S"], "contract_not_met"),
    ],
)
def test_what_does_not_meet_a_contract(hand, melds, code):
    assert in_hand(hand, " ".join([*melds, "KD"])).refusal(go_down(*melds)) == code


def test_the_last_contract_uses_every_card_and_aces_and_jokers_count_15():
    melds = ["2H 3H 4H 5H 6H", "2C 3C 4C 5C", "2S 3S 4S JK"]
    table = in_hand(7, " ".join(melds), others=["AD JK KD"])
    ended = table.play(table.legal[0]).last("hand_ended")
    assert (ended.reason, ended.points[:2], table.table.status) == ("went_out", (0, 40), "finished")


def test_no_lay_off_before_going_down_and_no_single_melds():
    table = in_hand(1, "9H 2C 2D 2H", melds=["5H 6H 7H 8H"])
    assert table.refusal(lay_off(1, "9H")) == "contract_not_met"
    assert table.refusal(meld("2C 2D 2H")) == "not_in_ruleset"


def test_a_joker_is_laid_off_at_the_end_named_and_keeps_its_place():
    table = in_hand(2, "JK JK JK TH 9H 2C", melds=["5H 6H 7H 8H", "JS QS KS AS"], down=True)
    assert {lay_off(1, "JK", "low"), lay_off(1, "JK", "high"), lay_off(2, "JK")} < set(table.legal)
    assert table.refusal(lay_off(1, "JK")) == "invalid_lay_off"
    assert table.refusal(lay_off(2, "JK", "high")) == "invalid_lay_off"
    table.play(lay_off(1, "TH JK"), lay_off(1, "JK", "low"))
    assert table.table.melds[0].cards == cards("JK 5H 6H 7H 8H JK TH")
    assert table.refusal(lay_off(1, "9H")) == "invalid_lay_off"


def test_a_joker_in_a_run_can_be_swapped_but_not_one_in_a_set():
    table = in_hand(2, "6H 9C 2D", melds=["5H JK 7H 8H", "9D 9S JK"], down=True)
    assert table.refusal(swap_joker(2, "9C")) == table.refusal(swap_joker(1, "2D"))
    table.play(swap_joker(1, "6H"))
    assert table.table.melds[0].cards == cards("5H 6H 7H 8H")
    assert table.view().cards == cards("9C 2D JK")


def declined(stock="2C 3C 4C", buys=(0, 0, 0, 0)):
    table = position("contract", "8H KD", others=["7H", "9S", "9D"], upcard="7H", stock=stock)
    seats = tuple(replace(seat, buys=n) for seat, n in zip(table.table.seats, buys, strict=True))
    return table.change(thrower=3, seats=seats).play(draw_stock())


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_seat_order_decides_a_buy_and_never_speed(order):
    table = declined()
    assert (table.table.now.phase, table.table.now.to_act) == ("buy", (1, 2))
    assert table.refusal(buy(), seat=3) == table.refusal(buy(), seat=0) == "not_your_turn"
    table.play(buy(), seat=order[0])
    assert table.refusal(buy(), seat=order[0]) == "not_your_turn"
    table.play(buy(), seat=order[1])
    assert table.state.hidden.hands[:3] == (cards("8H KD 3C"), cards("7H 7H 2C"), ("9S",))
    assert table.table.discard_pile == () and table.table.just_taken is None


def test_when_all_pass_the_player_in_turn_draws():
    table = declined().play(pass_(), pass_())
    assert table.view().cards == cards("2C KD 8H") and table.table.discard_pile == ("7H",)


def test_a_seat_buys_three_times_at_most_and_nobody_with_one_stock_card():
    assert declined(buys=(0, 3, 2, 0)).table.now.to_act == (2,)
    assert declined(buys=(0, 3, 3, 0)).table.now == declined("2C").table.now == turn_of(0, "play")
    assert declined().play(pass_(), buy()).table.seats[2].buys == 1


def test_a_buy_that_empties_the_stock_leaves_a_move():
    table = (
        declined("2C 3C").change(discard_pile=cards("5D 7H")).play(buy(), pass_(), discard("KD"))
    )
    assert table.last("stock_reshuffled").stock_count == 1 and draw_stock() in table.legal


def test_a_discarded_joker_is_a_card_like_any_other():
    assert position("contract", "KD", upcard="JK").play(take_discard()).legal == [discard("KD")]


def every_meld(hand):
    """Found naively, from the rules as written."""
    for size in (3, 4):
        for group in set(combinations(sorted(hand), size)):
            if len({c[0] for c in group if c != JOKER}) == 1 and group.count(JOKER) <= 1:
                yield group
    for suit, start, size in product("HS", range(11), range(4, 10)):
        rungs = LADDERS[suit][start : start + size]
        for run in product(*([card, JOKER] if card in hand else [JOKER] for card in rungs)):
            if len(run) == size and run.count(JOKER) <= min(hand.count(JOKER), most_wild(size)):
                yield run


def ways(hand, count):
    for meld_ in every_meld(hand) if count else ():
        yield from ((meld_, *rest) for rest in ways(without(hand, meld_), count - 1))
    yield from [()] * (not count)


POOL = [rank + suit for rank in "A23456789" for suit in "HHS"] + [JOKER] * 3


@settings(max_examples=120)
@given(hand=st.integers(1, 6), held=st.permutations(POOL), size=st.integers(8, 12))
def test_legal_offers_to_go_down_exactly_when_it_is_possible(hand, held, size):
    table = in_hand(hand, " ".join(held[:size]))
    assert_offer_is_exact(table)


@settings(max_examples=60)
@given(
    starts=st.tuples(*[st.integers(0, 9)] * 3),
    suits=st.sampled_from(["HSS", "HHS"]),
    changes=st.lists(
        st.tuples(st.integers(0, 12), st.sampled_from([JOKER, JOKER, "KD"])), max_size=2
    ),
)
def test_legal_offers_the_last_contract_exactly_when_it_is_possible(starts, suits, changes):
    runs = zip(suits, starts, (4, 4, 5), strict=True)
    held = [card for suit, start, size in runs for card in LADDERS[suit][start : start + size]]
    for place, card in changes:
        held[place] = card
    if max(map(held.count, held)) <= 2:
        assert_offer_is_exact(in_hand(7, " ".join(held)))


def assert_offer_is_exact(table):
    view, move = table.view(), table.view().rules.move(MeetContract)
    contract = move.contract(table.table)

    def is_accepted(melds):
        try:
            return bool(move.make(view, type(go_down())(melds), "player"))
        except Refusal:
            return False

    offered = [each.melds for each in move.offer(view)]
    assert all(map(is_accepted, offered))
    assert offered or not any(map(is_accepted, ways(view.cards, contract.sets + contract.runs)))


@pytest.mark.parametrize(("in_turn", "buyer"), [(0, 1), (1, 2), (2, 3), (3, 0)])
def test_a_buy_goes_to_the_nearest_seat_clockwise_and_not_to_the_lowest(in_turn, buyer):
    table = position("contract", "8H", others=["7H", "9S", "9D"], upcard="7C")
    table.change(now=turn_of(in_turn, "draw")).play(draw_stock())
    for seat in sorted(table.table.now.to_act):
        table.play(buy(), seat=seat)
    assert table.last("discard_taken").seat == buyer
