"""The meld finder against a second, naive reading of the rules."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rummy_game.cards import PACK, RANKS
from rummy_game.rules.melding import Melding

pytestmark = pytest.mark.parametrize("ace_high", [False, True])
SPADES = PACK[-13:]
hands = st.sets(st.sampled_from(SPADES + PACK[:3] + PACK[13:16]), max_size=9)


def is_meld(cards, ace_high):
    ranks = sorted(RANKS.index(card[0]) + 1 for card in cards)
    if len(cards) < 3 or len(set(ranks)) == 1:
        return len(cards) >= 3
    readings = [ranks, sorted(14 if rank == 1 and ace_high else rank for rank in ranks)]
    one_suit = len({card[1] for card in cards}) == 1
    return one_suit and any(each[-1] - each[0] == len(each) - 1 for each in readings)


def groups(cards):
    return [each for size in range(1, 14) for each in combinations(sorted(cards), size)]


def as_sets(found):
    return sorted(map(sorted, found))


@settings(max_examples=200)
@given(hand=hands)
def test_finds_every_meld_once(ace_high, hand):
    expected = [group for group in groups(hand) if is_meld(group, ace_high)]
    assert as_sets(Melding(ace_high).melds_in(hand)) == as_sets(expected)


@settings(max_examples=100)
@given(hand=hands | st.just(set(SPADES)))
def test_finds_the_melds_that_use_one_card(ace_high, hand):
    melding = Melding(ace_high)
    for card in hand:
        expected = [meld for meld in melding.melds_in(hand) if card in meld]
        assert sorted(melding.melds_with(card, hand)) == sorted(expected)


def test_finds_every_meld_of_a_whole_suit_once(ace_high):
    expected = [group for group in groups(SPADES) if is_meld(group, ace_high)]
    assert as_sets(Melding(ace_high).melds_in(SPADES)) == as_sets(expected)


@pytest.mark.parametrize("start", range(11))
def test_finds_every_lay_off_on_a_run_once(ace_high, start):
    melding = Melding(ace_high)
    run = melding.arrange(SPADES[start : start + 3])
    hand = set(SPADES) - set(run.cards)
    expected = [group for group in groups(hand) if is_meld(group + run.cards, ace_high)]
    assert as_sets(melding.lay_offs(run, tuple(hand))) == as_sets(expected)
    for group in expected:
        assert " ".join(run.cards) in " ".join(melding.extend(run, group)[0].cards)
