"""Where the cards fall, from a hand's seed or from a practice deck.

Nothing here asks a ruleset, so a stored game's hidden cards can be checked whatever its rules are.
"""

from typing import NamedTuple

from rummy_game.cards import Card, Cards, pack_of, without
from rummy_game.events import NOTHING, Event, HandDealt, Private, StockDrawn, StockReshuffled
from rummy_game.shuffle import Dice, mix
from rummy_game.state import State


class Deal(NamedTuple):
    upcard: Card
    cut: Card
    hidden: Private


def next_dealer(state: State) -> int:
    table, practice = state.table, state.table.setup.practice
    if table.dealer is not None:
        return table.dealt_after(table.dealer)[0]
    if practice and practice.dealer is not None:
        return practice.dealer
    return _dice(state, 1, "dealer").below(len(table.seats))


def deal(state: State, dealer: int, each: int, deck_size: int, *, cuts: bool = False) -> Deal:
    """The next hand's cards."""
    order = state.table.dealt_after(dealer)
    deck, dealt = _deck(state, state.table.hand + 1, pack_of(deck_size)), len(order) * each
    hands = tuple(
        deck[order.index(seat) : dealt : len(order)] if seat in order else ()
        for seat in range(len(state.table.seats))
    )
    hidden = Private(hands=hands, stock=deck[dealt + 1 + cuts :])
    return Deal(deck[dealt], deck[dealt + 1] if cuts else "", hidden)


def deck_behind(dealt: HandDealt, hidden: Private) -> Cards:
    """The whole deck that `deal` made this of, from the top."""
    first = dealt.dealer + 1
    rounds = zip(*filter(None, (*hidden.hands[first:], *hidden.hands[:first])), strict=True)
    shown = filter(None, (dealt.upcard, dealt.cut))
    return (*(card for cards in rounds for card in cards), *shown, *hidden.stock)


def reshuffle(state: State) -> Private:
    table = state.table
    dice = _dice(state, table.hand, f"reshuffle-{table.reshuffles + 1}")
    return Private(stock=dice.shuffle(table.discard_pile[:-1]))


def _deck(state: State, hand: int, pack: Cards) -> Cards:
    practice = state.table.setup.practice
    if practice and hand <= len(practice.decks):
        stacked = practice.decks[hand - 1]
        return stacked + without(pack, stacked)
    return _dice(state, hand, "deck").shuffle(pack)


def _dice(state: State, hand: int, purpose: str) -> Dice:
    entropy = mix(seat.entropy for seat in state.table.seats)
    return Dice(state.hidden.secret.seed(hand), state.table.id, hand, purpose, entropy)


def dealt_with(before: State, event: Event) -> Private:
    """What an event after the first hides. No hash covers that, but it follows from the secret.

    Raises `ValueError` for a wrong upcard.
    """
    if isinstance(event, StockDrawn):
        return Private(card=before.hidden.stock[0])
    if isinstance(event, HandDealt):
        size = sum(event.card_counts) + 1 + bool(event.cut) + event.stock_count
        dealt = deal(before, event.dealer, max(event.card_counts), size, cuts=bool(event.cut))
        if (dealt.upcard, dealt.cut) != (event.upcard, event.cut):
            raise ValueError("the secret gives another upcard")
        return dealt.hidden
    return reshuffle(before) if isinstance(event, StockReshuffled) else NOTHING
