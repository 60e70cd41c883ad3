"""Each sentence of the rules of `indian`."""

import pytest
from msgspec.structs import replace

from rummy_bots import hard, medium
from rummy_game import commands
from rummy_game.consequences import tallies
from rummy_game.events import Practice
from rummy_game.narration import narrate
from rummy_refusals import Refusal
from tests.support.tables import (
    Table,
    cards,
    declare,
    discard,
    draw_stock,
    drop,
    meld,
    position,
    resign,
    take_discard,
)

READY = "4H 5H 6H 9S 7D JS QC QD QH 2C 2D 7S JK"
NO_SECOND_RUN = "4H 5H 6H QC QD QH 9C 9D 9S 2C 2D 2S KS"
NOTHING = "AC 3C 5C 9C JC KC 2D 4D 6D 8D TD QS AH"


def indian(holding=READY, **more):
    return position(
        "indian", holding, **{"cut": "7C", "stock": "KH 8C 8H 8S 3S", "seats": 2} | more
    )


def count(holding, cut="7C"):
    view = indian(holding, cut=cut, stock=None).view()
    return view.rules.scoring.best_held(view.cards)[1]


def can_declare(holding, cut="7C"):
    table = indian(holding, cut=cut, stock="8D").play(draw_stock())
    if declare("8D") in table.legal:
        return table.play(declare("8D")).last("hand_ended").reason == "declared"
    assert table.refusal(declare("8D")) == "invalid_declaration"
    return False


def having_drawn(table, *seats):
    now = enumerate(table.table.seats)
    return table.change(seats=tuple(replace(x, thrown=("2H",) * (n in seats)) for n, x in now))


def test_thirteen_cards_each_then_the_upcard_then_a_cut_that_stays_out_of_play():
    deck = cards(" ".join(f"{a} {b}" for a, b in zip(cards(READY), cards(NOTHING), strict=True)))
    table = Table("indian", 2, practice=Practice(dealer=1, decks=((*deck, "KH", "7C", "3S"),)))
    dealt = table.last("hand_dealt")
    assert (dealt.upcard, dealt.cut, dealt.stock_count) == ("KH", "7C", 106 - 28)
    assert table.state.hidden.hands == (cards(READY), cards(NOTHING))
    assert table.state.hidden.stock[0] == "3S" and table.state.hidden.stock.count("7C") == 1


@pytest.mark.parametrize(("cut", "rank"), [("7C", "7"), ("JS", "J"), ("JK", "A")])
def test_jokers_and_the_cuts_rank_are_wild_or_aces_if_a_joker_is_cut(cut, rank):
    assert indian(cut=cut).view().rules.melding.wilds == {"JK", *(rank + x for x in "CDHS")}


@pytest.mark.parametrize(
    ("holding", "is_valid"),
    [
        (READY, True),
        (NO_SECOND_RUN, False),
        ("4H 5H 6H QC QD QH 9C 9D 9S 2C 2D 2S 2H", False),  # All in groups, but one run.
        ("4H JK 6H 9S 7D JS QC QD QH 2C 2D 2H 2S", False),  # No pure run.
        ("6H 7H 8H 9S 7D JS QC QD QH 2C 2D 2H 2S", True),  # A wild seven as itself.
        ("6H 7S 8H 9S 7D JS QC QD QH 2C 2D 2H 2S", False),
        ("AH 2H 3H QS KS AS 5C 5D 5H 9C 9D 9H 9S", True),
        ("4H 5H 6H KS AS 2S 5C 5D 5H 9C 9D 9H 9S", False),  # No run wraps.
        ("4H 5H 6H TS JS QS 5C 5C 5D 9C 9D 9H 9S", False),  # A suit twice in a set.
        ("4H 5H 6H KS 7D 7H 5C 5D 5S 9C 9D 9H 9S", True),  # One card and two wilds.
        ("4H 5H 6H JK 7D 7H 5C 5D 5S 9C 9D 9H 9S", True),  # A seven plays as itself.
        ("AH 2H 3H 4H 5H 6H 5C 5D 5S 9C 9D 9H 9S", True),  # A long run is two.
        ("AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH KH", True),
        ("AH 2H 3H 4H 5H 6H 7H 8H 9H TH JH QH 7S", True),
    ],
)
def test_a_declaration_needs_all_in_groups_with_two_runs_of_which_one_is_pure(holding, is_valid):
    assert can_declare(holding) == is_valid


def test_a_refused_declaration_says_what_is_missing_and_changes_nothing():
    def why(holding):
        table = indian(holding).play(draw_stock())
        with pytest.raises(Refusal) as refused:
            table.play(declare("KH"))
        return refused.value.detail

    assert why(NOTHING).startswith("You need a pure run")
    assert why(NO_SECOND_RUN) == "You need a second run."
    assert why(READY.replace("QC", "8D")).startswith("That leaves ")


def test_groups_stay_in_the_hand():
    assert indian().play(draw_stock()).refusal(meld("4H 5H 6H")) == "not_in_ruleset"


def test_the_card_just_taken_is_not_thrown_back_even_to_declare():
    table = indian(upcard="KC").play(take_discard())
    assert table.refusal(declare("KC")) == "cannot_discard_taken_card"
    assert declare("KC") not in table.legal


@pytest.mark.parametrize(
    ("holding", "due"),
    [
        (NO_SECOND_RUN, 73),
        (READY, 0),
        (NOTHING, 80),
        ("2C 2D 2H 3S 3C 3D 4H 4S 5C 5D 7H JK AS", 43),  # With no pure run, all but the wilds.
        ("4H 5H 6H 9S 7D JS QC QD QH 2C 3D AS KH", 25),
        ("JH QH KH 2C 3C 5D 5S 5H 4D 4S 2S 2D 6H", 38),
        ("JH QH KH 2C 3C 4C 5D 5S 5H 4D 4S 2S 6H", 16),
    ],
)
def test_the_count(holding, due):
    assert count(holding) == due


def test_the_top_discard_is_free_except_a_wild_that_a_player_threw():
    assert take_discard() in indian(upcard="7H").legal
    assert take_discard() in indian(upcard="7H", seats=3).play(drop()).legal
    table = indian().play(draw_stock(), discard("7S"))
    assert table.legal == [draw_stock(), drop()]
    assert table.refusal(take_discard()) == "not_in_ruleset"
    assert take_discard() in indian().play(draw_stock(), discard("KH")).legal


def test_the_declarer_scores_nothing_and_the_others_their_count_or_half_before_a_draw():
    others = [NO_SECOND_RUN, "AC 3C 5C 8C JC KC 3D 4D 6D 8D TD QS AH", "TC TH 5S"]
    table = having_drawn(indian(others=others, seats=4), 1).play(draw_stock())
    ended = table.play(declare("KH")).last("hand_ended")
    assert (ended.reason, ended.points) == ("declared", (0, 73, 40, 12))
    assert [each.count for each in ended.showdown] == [0, 73, 80, 25]
    assert ended.showdown[1].melds == (cards("4H 5H 6H"),)
    assert table.last("declared").melds == ended.showdown[0].melds


@pytest.mark.parametrize("has_drawn", [False, True])
def test_a_loser_pays_at_least_two(has_drawn):
    table = indian(others=["AC 2C 3C 4D 5D 6D 8C 9C TC JC KC KD KS"])
    table = having_drawn(table, *[1] * has_drawn).play(draw_stock(), declare("KH"))
    assert table.last("hand_ended").points == (0, 2)


def test_a_drop_costs_20_before_a_draw_and_40_after_and_turns_skip_the_seat():
    table = indian(seats=4).play(draw_stock(), discard("KH"), drop(), draw_stock(), discard("8C"))
    table.play(draw_stock(), discard("8H"), drop())
    assert table.to_act == 2 and [x.dropped for x in table.table.seats] == [
        True,
        True,
        False,
        False,
    ]
    assert table.play(draw_stock(), discard("8S")).to_act == 3
    held = table.state.hidden.hands
    ended = table.play(drop()).last("hand_ended")
    assert (ended.reason, ended.points, ended.showdown) == ("dropped", (40, 20, 0, 40), ())
    assert list(map(sorted, ended.cards_left)) == list(map(sorted, held))
    assert not any(seat.dropped for seat in table.table.seats)


def test_a_drop_is_in_place_of_drawing_and_its_price_is_an_option():
    assert indian().play(draw_stock()).refusal(drop()) == "wrong_phase"
    table = indian(first_drop=25, middle_drop=50, seats=3).play(draw_stock(), discard("KH"), drop())
    table.play(draw_stock(), discard("8C"), drop())
    assert table.last("hand_ended").points == (50, 25, 0)


def test_a_seat_that_dropped_pays_for_that_alone():
    table = indian(NOTHING, others=[READY, "TC TH 5S"], seats=3)
    before, dropped = table.state, table.play(drop()).last("dropped")
    assert tallies(before, dropped) == [(0, 20, "dropped", None)]
    assert table.play(draw_stock(), declare("KH")).last("hand_ended").points == (20, 0, 12)


def test_the_third_empty_stock_ends_the_hand_and_each_seat_still_in_pays_its_count():
    table = indian(NO_SECOND_RUN, others=["KC KD", READY], seats=3, stock="KH")
    table.play(draw_stock(), discard("KH"), drop())
    while table.table.hand == 1:
        table.play(draw_stock()).play(discard(table.facts[-1].private.card))
    ended = table.last("hand_ended")
    assert len(table.events("stock_reshuffled")) == 2
    assert (ended.reason, ended.points) == ("stock_empty", (73, 20, 0))


def test_the_cards_the_deal_and_the_lead_skip_a_seat_that_is_eliminated():
    table = indian(seats=4, scores=(81, 80, 0, 0)).play(drop(), drop(), drop())
    dealt = table.last("hand_dealt")
    assert table.last("hand_ended").eliminated == (0,)
    assert (dealt.dealer, dealt.card_counts, dealt.next.turn) == (1, (0, 13, 13, 13), 2)
    assert table.play(drop(), draw_stock()).play(table.legal[-1]).to_act == 1
    assert table.refusal(resign(), seat=0) == table.refusal(drop(), seat=0) == "not_seated"
    table = indian(seats=3, scores=(0, 90, 0)).play(drop(), drop())
    assert (table.table.dealer, table.to_act) == (0, 2)


def test_the_last_seat_that_is_neither_eliminated_nor_resigned_wins():
    table = indian(seats=3, scores=(90, 99, 0)).play(resign(), seat=2).play(drop())
    table.play(draw_stock()).play(table.legal[-1], drop())
    assert (table.table.winners, table.table.scores) == ((1,), (110, 99, 20))


def test_if_a_hand_eliminates_all_who_were_left_the_lowest_of_them_wins():
    table = indian(NOTHING, others=["KC KD", "QC QD"], seats=3, scores=(101, 100, 90), stock="KH")
    seats = (replace(table.table.seats[0], eliminated_in=0), *table.table.seats[1:])
    table.change(seats=seats, reshuffles=2, now=replace(table.table.now, turn=1, to_act=(1,)))
    table.play(draw_stock(), discard("KH"))
    assert (table.table.winners, table.table.scores[1:]) == ((2,), (120, 110))


def test_when_hands_is_reached_the_lowest_total_wins_and_no_target_eliminates_nobody():
    table = indian(seats=3, hands=1, target=None, scores=(500, 510, 525)).play(drop(), drop())
    assert (table.table.winners, table.last("hand_ended").eliminated) == ((0,), ())


@pytest.mark.parametrize("bot", [medium.choose, hard.choose])
def test_bots_take_the_card_that_lets_them_declare(bot):
    table = indian(READY.replace("QC", "KC"), upcard="QS")
    assert bot(table.view()) == take_discard()
    assert isinstance(bot(table.play(take_discard()).view()), commands.Declare)


def test_hard_drops_a_hopeless_hand_but_the_stand_in_never_does():
    view = indian("AC 4C 8C JC 2D 5D 9D QD 3H 6H TH KS 4S", seats=6, upcard="KH", stock=None).view()
    assert (hard.choose(view), medium.choose(view)) == (drop(), draw_stock())


def test_the_end_of_a_hand_says_why_cards_count():
    table = indian("AC", others=[READY, "4H 5H 6H KC KD KS", "3C 3D 3H"], seats=4)
    told = narrate(table.play(drop(), draw_stock(), declare("KH")).last("hand_ended"))
    assert "Seat 0" not in told and ", and the wild 7D to spare." in told
    assert "Seat 2 has 4H 5H 6H but no second run, and counts 30 for KC KD KS." in told
    assert told.endswith("Seat 3 has no pure run, and counts 9 for 3C 3D 3H.")
