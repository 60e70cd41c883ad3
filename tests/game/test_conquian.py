"""Conquian, sentence by sentence."""

from itertools import combinations
from random import Random

import pytest

from rummy_game import commands
from rummy_game.events import Next, Practice
from rummy_game.plays import ways_to_play
from rummy_game.rulesets import rules_of
from rummy_game.turns import way_out
from rummy_proof.audit import audit
from rummy_proof.chain.export import read_export
from rummy_refusals import Refusal
from tests.support.conquian_positions import conquian, dense_position
from tests.support.exports import KEY, export_of
from tests.support.invariants import accepts, assert_legal_is_exact
from tests.support.tables import (
    Table,
    arrange,
    cards,
    discard,
    draw_stock,
    force,
    lay_off,
    meld,
    pass_,
    take_discard,
)

EIGHT = ["2S 3S 4S 5S", "4D 5D 6D 7D"]
LOOSE = "AC 3C 5C 7C QC 2D 4H 6H JH KS"


def waits_for(table):
    return table.table.now.turn, table.table.now.phase


def melds_of(table, seat):
    return [" ".join(each.cards) for each in table.table.melds_of(seat)]


def test_two_get_ten_cards_each_from_forty_and_nothing_is_turned_up():
    table = Table("conquian")
    dealt = table.last("hand_dealt")
    assert (dealt.card_counts, dealt.stock_count, dealt.upcard) == ((10, 10), 20, None)
    assert rules_of(table.table.setup).pack == tuple(
        x for x in Table("gin").view().rules.pack if x[0] not in "89T"
    )
    assert table.table.discard_pile == () and table.to_act == 1 - dealt.dealer
    assert table.legal == [draw_stock()]
    with pytest.raises(Refusal, match="played by 2, not 3"):
        Table("conquian", 3)


@pytest.mark.parametrize(
    ("text", "is_a_meld"),
    [
        ("KC KD KH", True),
        ("KC KD KH KS", True),
        ("KC KD", False),
        ("AH 2H 3H", True),
        ("QH KH AH", False),
        ("KH AH 2H", False),
        ("6H 7H JH", True),
        ("7H JH QH", True),
        ("6H 7H QH", False),
        ("5H 6H 7S", False),
        ("3H 4H 5H 6H 7H JH QH KH", True),
        ("2H 3H 4H 5H 6H 7H JH QH KH", False),
    ],
)
def test_what_is_a_meld(text, is_a_meld):
    table = conquian(text[3:], offer=text[:2])
    assert accepts(table.state, 0, arrange(text)) == (arrange(text) in table.legal) == is_a_meld


def test_nine_in_a_row_are_laid_as_two_runs():
    table = conquian(ours=["AH 2H 3H 4H 5H 6H 7H JH"], offer="QH")
    assert "8 cards at most" in table.refused(arrange("AH 2H 3H 4H 5H 6H 7H JH QH")).detail
    assert waits_for(table.play(arrange("AH 2H 3H", "4H 5H 6H 7H JH QH"))) == (0, "play")


def test_a_turned_card_is_passed_once_and_then_buried_and_never_enters_a_hand():
    table = conquian(LOOSE, stock="JD 7S AS")
    hands = table.state.hidden.hands
    assert table.play(draw_stock()).last("card_turned").card == "JD"
    assert (table.legal, table.refusal(draw_stock())) == ([pass_()], "wrong_phase")
    assert waits_for(table.play(pass_())) == (1, "draw")
    assert table.refusal(pass_()) == "wrong_phase"
    assert waits_for(table.play(draw_stock())) == (1, "turned")
    assert (table.table.discard_pile, table.state.hidden.hands) == (("JD", "7S"), hands)


def test_a_buried_card_is_out_of_reach():
    table = conquian("JC JS", offer="JD", stock="AS 2S").play(draw_stock())
    assert table.refusal(arrange("JC JD JS")) == "discard_must_be_played"
    assert table.refusal(arrange("JC JD JS AS")) == "card_not_held"


@pytest.mark.parametrize("phase", ["draw", "turned", "forced"])
def test_a_jack_leaves_its_run_for_a_set_once_the_four_has_come(phase):
    table = conquian("JC JS AC 3D KD 2S", ours=["5H 6H 7H JH"], offer="4H", phase=phase)
    table.play(arrange("7H 4H 6H 5H", "JH JC JS"))
    assert melds_of(table, 0) == ["4H 5H 6H 7H", "JC JH JS"]
    assert (table.last("arranged").card, table.last("arranged").cards) == ("4H", ("JC", "JS"))
    assert set(table.legal) == set(map(discard, cards("AC 3D KD 2S")))
    assert table.table.discard_pile == ()
    assert waits_for(table.play(discard("KD"))) == (1, "draw")
    assert table.table.discard_pile == ("KD",)


@pytest.mark.parametrize(
    ("melds", "code", "cause"),
    [
        ([], "discard_must_be_played", "must hold 4H"),
        (["5H 6H 7H JH"], "discard_must_be_played", "must hold 4H"),
        (["5H 6H 7H", "JH JC JS"], "discard_must_be_played", "must hold 4H"),
        (["4H 5H 6H 7H"], "invalid_meld", "JH must stay"),
        (["4H 5H 6H 7H JH", "JH JC JS"], "invalid_meld", "JH twice"),
        (["4H 4H 5H 6H 7H JH"], "invalid_meld", "4H twice"),
        (["4H 5H 6H 7H JH", ""], "invalid_meld", "three"),
        (["4H 5H 6H 7H", "JH JC"], "invalid_meld", "three"),
        (["4H 5H 6H 7H", "JH JC JD"], "card_not_held", "JD"),
        (["4H 5H 6H 7H 8H JH"], "card_not_held", "8H"),
        (["4H 5H 6H 7H JH JK"], "card_not_held", "JK"),
        (["4H 5H 6H 7H JH QH"], "card_not_held", "QH"),
    ],
)
def test_an_arrangement_is_refused_with_the_cause(melds, code, cause):
    table = conquian("JC JS AC 3D KD 2S", ours=["5H 6H 7H JH"], theirs=["QC QD QH QS"], offer="4H")
    refused = table.refused(arrange(*melds))
    assert refused.code == code and cause in refused.detail


def test_each_seat_keeps_its_own_melds_and_the_table_numbers_them_afresh():
    table = conquian("KC KD", ours=["AH 2H 3H"], theirs=["5C 5D 5H"], offer="KS")
    table.play(arrange("KC KD KS", "AH 2H 3H"))
    assert (melds_of(table, 0), melds_of(table, 1)) == (["KC KD KS", "AH 2H 3H"], ["5C 5D 5H"])
    assert [(x.id, x.kind) for x in table.table.melds] == [(1, "set"), (2, "run"), (3, "set")]


def test_nothing_is_melded_at_any_other_time_or_in_any_other_way():
    table = conquian("AC AD AH 2C 2D 2H", stock="2S 7C")
    assert "Turn up a card first" in table.refused(arrange("AC AD AH")).detail
    for command in (meld("AC AD AH"), lay_off(1, "AC"), take_discard(), commands.Knock("AC")):
        assert table.refusal(command) == "not_in_ruleset"
    assert table.refusal(discard("AC")) == table.refusal(force("AC")) == "wrong_phase"
    table.play(draw_stock(), arrange("2C 2D 2H 2S"))
    for command in (arrange("2C 2D 2H 2S", "AC AD AH"), draw_stock(), pass_()):
        assert table.refused(command).detail == "You have used the card on offer. Now discard."


def test_eleven_cards_melded_win_a_point():
    table = conquian("KC KD", ours=EIGHT, offer="KH")
    assert table.legal[0] == way_out(table.view()) == arrange(*EIGHT, "KC KD KH")
    ended = table.play(table.legal[0]).last("hand_ended")
    assert (ended.reason, ended.points, ended.cards_left[0]) == ("went_out", (1, 0), ())
    assert table.last("arranged").next == Next(None, None, ())
    assert (table.table.hand, table.table.dealer, table.to_act) == (2, 0, 1)


def test_with_ten_melded_and_an_empty_hand_a_seat_plays_on_for_the_eleventh():
    table = conquian("6S KD", ours=EIGHT, offer="JD", other=LOOSE, stock="AH AS")
    table.play(arrange("2S 3S 4S 5S 6S", "4D 5D 6D 7D JD"), discard("KD"))
    assert (table.view(0).cards, table.table.hand, waits_for(table)) == ((), 1, (1, "draw"))
    table.play(draw_stock(), pass_(), draw_stock())
    table.play(arrange("AS 2S 3S 4S 5S 6S", "4D 5D 6D 7D JD"))
    assert table.last("hand_ended").points == (1, 0)


def test_a_seat_that_waits_for_a_king_is_forced_to_throw_one():
    table = conquian("KC KD", ours=EIGHT, other=LOOSE, stock="6S KH")
    table.play(draw_stock(), pass_(), force("6S"))
    assert (waits_for(table), table.last("forced").from_hand) == ((0, "forced"), False)
    assert {type(each) for each in table.legal} == {commands.Arrange}
    for command in (pass_(), draw_stock(), force("6S"), discard("KC")):
        assert table.refused(command).detail == "6S is forced on you, so you must use it."
    table.play(arrange("2S 3S 4S 5S 6S", "4D 5D 6D 7D"))
    assert table.legal == [discard("KC"), discard("KD")]


@pytest.mark.parametrize("phase", ["draw", "turned"])
def test_the_card_on_offer_is_forced_whoever_turned_it_even_by_one_who_could_use_it(phase):
    table = conquian("6C 6H AS", theirs=EIGHT, offer="6S", phase=phase)
    assert table.refusal(force("AS")) == "wrong_phase"
    assert waits_for(table.play(force("6S"))) == (1, "forced")
    assert (table.table.discard_pile, len(table.view(0).cards)) == (("6S",), 10)


def test_a_card_from_the_hand_is_forced_in_place_of_a_discard():
    table = conquian("6S KS", ours=["QC QD QH"], theirs=EIGHT, other="AS KH", phase="play")
    assert table.refusal(force("KS")) == "invalid_lay_off"
    assert table.refusal(force("AS")) == "card_not_held"
    table.play(force("6S"))
    assert table.last("forced").from_hand and "6S" not in table.view(0).cards
    assert (waits_for(table), table.table.discard_pile) == ((1, "forced"), ("6S",))


def test_a_forced_card_may_be_used_in_any_arrangement_and_never_forced_back():
    table = conquian(ours=["7S JS QS"], theirs=EIGHT, other="6C 6H", offer="6S").play(force("6S"))
    assert table.refusal(force("6S")) == "wrong_phase"
    assert table.play(arrange(*EIGHT, "6C 6H 6S")).last("hand_ended").points == (0, 1)


@pytest.mark.parametrize(
    ("theirs", "card", "extends"),
    [
        (["KC KD KH"], "KS", True),
        (["5H 6H 7H"], "JH", True),
        (["JH QH KH"], "AH", False),
        (["AH 2H 3H 4H 5H 6H 7H"], "JH", True),
        (["AH 2H 3H 4H 5H 6H 7H JH"], "QH", False),
        (["2H 3H 4H 5H 6H 7H JH QH"], "AH", False),
        (["2C 3C 4C 5C", "2D 3D 4D 5D"], "5H", False),
        ([], "KS", False),
    ],
)
def test_only_a_card_that_extends_a_meld_as_it_lies_can_be_forced(theirs, card, extends):
    table = conquian(theirs=theirs, offer=card)
    assert accepts(table.state, 0, force(card)) == (force(card) in table.legal) == extends


def test_a_seat_that_would_have_to_turn_a_card_passes_and_the_hand_is_drawn():
    table = conquian(LOOSE, other="AS AD", stock="AH").play(draw_stock(), pass_())
    assert table.refusal(draw_stock()) == "stock_empty"
    assert {arrange("AD AH AS"), pass_()} <= set(table.legal) and table.table.hand == 1
    ended = table.play(pass_()).last("hand_ended")
    assert (ended.reason, ended.points) == ("stock_empty", (0, 0))


def test_on_an_empty_stock_discards_are_still_used_and_forced():
    table = conquian("AS AD 6S", theirs=EIGHT, other="KC KD", offer="AH", stock="")
    table.play(arrange("AD AH AS"), force("6S"), arrange("2S 3S 4S 5S 6S", EIGHT[1]), discard("KC"))
    assert table.table.hand == 1 and pass_() in table.legal


def played_as(*winners, **options):
    """Each hand is won by that seat, or with None is drawn. The winner waits for KH."""
    ready = cards("2S 3S 4S 5S 4D 5D 6D 7D KC KD"), cards("2H 3H 4H 5H 6H 7H JH QH AC 2C")
    decks = []
    for hand, winner in enumerate(winners):
        hands = ready if winner in (None, hand % 2) else ready[::-1]
        decks.append((*(card for each in zip(*hands, strict=True) for card in each), "KH"))
    table = Table("conquian", options=options, practice=Practice(dealer=1, decks=tuple(decks)))
    for hand, winner in enumerate(winners, 1):
        while table.table.hands_finished < hand:
            declining = next(x for x in table.legal if x in (draw_stock(), pass_()))
            table.play((table.to_act == winner and way_out(table.view())) or declining)
    return table


def test_drawn_hands_are_carried_to_the_next_that_is_won_and_no_further():
    table = played_as(None, None, 1, 0, None, 0, target=9)
    points = [ended.points for ended in table.events("hand_ended")]
    assert points == [(0, 0), (0, 0), (0, 3), (1, 0), (0, 0), (2, 0)]
    sheet = audit(read_export(export_of(table)), [KEY]).hands[2].score_sheet()
    assert [(x.seat, x.reason, x.points) for x in sheet] == [(1, "went_out", 1), (1, "carried", 2)]


def test_play_stops_when_a_score_reaches_three():
    assert played_as(0, 1, 0, 1).table.status == "playing"
    assert played_as(0, 1, 0, 1, 1).table.winners == (1,)
    assert played_as(None, None, None, 0).last("game_ended").scores == (4, 0)


def is_a_meld(group):
    ranks = sorted("A234567JQK".index(card[0]) for card in group)
    if len(set(ranks)) == 1:
        return len(group) in (3, 4)
    is_in_a_row = ranks == list(range(ranks[0], ranks[0] + len(group)))
    return 3 <= len(group) <= 8 and is_in_a_row and len({card[1] for card in group}) == 1


def legal_by_brute_force(table):
    """Every arrangement and every card to force, from the rules alone."""
    offer, hand = table.table.discard_pile[-1], table.state.hidden.hands[0]
    needed = {offer, *cards(" ".join(melds_of(table, 0)))}
    groups = (x for size in range(3, 12) for x in combinations([*needed, *hand], size))
    melds = [frozenset(group) for group in groups if is_a_meld(group)]
    ways = {
        frozenset(chosen)
        for count in (1, 2, 3)
        for chosen in combinations(melds, count)
        if len(used := frozenset().union(*chosen)) == sum(map(len, chosen)) and used >= needed
    }
    extends = any(is_a_meld((offer, *cards(each))) for each in melds_of(table, 1))
    return ways, [force(offer)] * extends


@pytest.mark.parametrize(
    "seeds", [range(20), pytest.param(range(20, 700), marks=pytest.mark.slow)], ids=str
)
def test_legal_has_every_arrangement_once_and_a_winning_one_first(seeds):
    wins = 0
    for seed in seeds:
        table = dense_position(seed)
        ways, forces = legal_by_brute_force(table)
        listed = [x for x in table.legal if isinstance(x, commands.Arrange)]
        assert len(listed) == len(ways)
        assert {frozenset(map(frozenset, each.melds)) for each in listed} == ways
        assert [x for x in table.legal if isinstance(x, commands.Force)] == forces
        assert all(accepts(table.state, 0, each) for each in table.legal)
        can_win = any(sum(map(len, way)) == 11 for way in ways)
        assert way_out(table.view()) == (listed[0] if can_win else None)
        assert not can_win or len(commands.cards_in(listed[0])) == 11
        wins += can_win
    assert 0 < wins < len(seeds)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_whatever_both_do_the_seat_to_act_has_a_move_and_ten_cards_between_turns(seed):
    table, rng = dense_position(seed), Random(seed)
    while table.table.status == "playing" and table.table.hand < 3:
        if table.table.now.phase == "forced":
            assert_legal_is_exact(table.state)
        for seat in (0, 1):
            has_used_one = waits_for(table) == (seat, "play")
            melded = cards(" ".join(melds_of(table, seat)))
            assert len(table.view(seat).cards + melded) == 10 + has_used_one
        forces = [x for x in table.legal if isinstance(x, commands.Force)]
        table.play(rng.choice(forces or table.legal))


def test_chosen_cards_give_the_arrangements_that_take_exactly_those_from_the_hand():
    view = conquian("JC JS AC 3D KD 2S", ours=["5H 6H 7H JH"], offer="4H").view()
    assert ways_to_play(view, ()) == [arrange("4H 5H 6H 7H JH")]
    assert ways_to_play(view, cards("JS JC")) == [arrange("4H 5H 6H 7H", "JC JH JS")]
    with pytest.raises(Refusal, match="4H JC cannot all be put"):
        ways_to_play(view, cards("JC"))
