"""Dealing and reshuffling, from a hand's seed or from a practice deck."""

from rummy_game.cards import Cards, without
from rummy_game.events import Fact, HandDealt, Private, StockReshuffled, turn_of
from rummy_game.rulesets import rules_of
from rummy_game.shuffle import Dice, mix
from rummy_game.state import State


def deal(state: State) -> Fact:
    table, rules = state.table, rules_of(state.table.setup)
    hand, seats = table.hand + 1, len(table.seats)
    dealer = _first_dealer(state) if table.dealer is None else table.left_of(table.dealer)
    first = table.left_of(dealer)
    deck = _deck(state, hand, rules.pack)
    dealt = seats * rules.hand_size(hand)
    hands = tuple(deck[(seat - first) % seats : dealt : seats] for seat in range(seats))
    upcard, stock = deck[dealt], deck[dealt + 1 :]
    counts = tuple(map(len, hands))
    return Fact(
        HandDealt(hand, dealer, upcard, counts, len(stock), turn_of(first, rules.opening)),
        Private(hands=hands, stock=stock),
    )


def reshuffle(state: State) -> Fact:
    table = state.table
    dice = _dice(state, table.hand, f"reshuffle-{table.reshuffles + 1}")
    stock = dice.shuffle(table.discard_pile[:-1])
    return Fact(StockReshuffled(len(stock)), Private(stock=stock))


def _first_dealer(state: State) -> int:
    practice = state.table.setup.practice
    if practice and practice.dealer is not None:
        return practice.dealer
    return _dice(state, 1, "dealer").below(len(state.table.seats))


def _deck(state: State, hand: int, pack: Cards) -> Cards:
    practice = state.table.setup.practice
    if practice and hand <= len(practice.decks):
        stacked = practice.decks[hand - 1]
        return stacked + without(pack, stacked)
    return _dice(state, hand, "deck").shuffle(pack)


def _dice(state: State, hand: int, purpose: str) -> Dice:
    entropy = mix(seat.entropy for seat in state.table.seats)
    return Dice(state.hidden.secret.seed(hand), state.table.id, hand, purpose, entropy)
