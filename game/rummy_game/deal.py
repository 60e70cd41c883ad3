"""Where the cards fall, from a hand's seed or from a practice deck.

Nothing here asks a ruleset, so a stored game's hidden cards can be checked whatever its rules are.
"""

from collections.abc import Container
from itertools import takewhile
from typing import NamedTuple

from rummy_game.cards import Card, Cards, pack_of, without
from rummy_game.events import (
    NOBODY,
    NOTHING,
    CardTurned,
    Event,
    HandDealt,
    Private,
    StockReshuffled,
)
from rummy_game.shuffle import Dice, mix
from rummy_game.state import State
from rummy_game.transfers import transfer_in


def next_dealer(state: State) -> int:
    table, practice = state.table, state.table.setup.practice
    if table.dealer is not None:
        return table.dealt_after(table.dealer)[0]
    if practice and practice.dealer is not None:
        return practice.dealer
    return _dice(state, 1, "dealer").below(len(table.seats))


class Dealing(NamedTuple):
    """How many cards go where."""

    pack: Cards
    each: int
    foot: int
    covers: Container[Card]
    has_upcard: bool
    cuts: bool


def deal(state: State, dealer: int, dealing: Dealing) -> tuple[HandDealt, Private]:
    """Deal the next hand. The event says only where the cards fell: the rules fill in the rest."""
    pack, each, foot, covers, has_upcard, cuts = dealing
    hand, order = state.table.hand + 1, state.table.dealt_after(dealer)
    deck = _deck(state, hand, pack)

    def singly(cards: Cards) -> tuple[Cards, ...]:
        seats = range(len(state.table.seats))
        return tuple(cards[order.index(x) :: len(order)] if x in order else () for x in seats)

    feet_at, dealt = len(order) * each, len(order) * (each + foot)
    hands, feet = singly(deck[:feet_at]), singly(deck[feet_at:dealt]) if foot else ()
    covered = tuple(takewhile(covers.__contains__, deck[dealt:]))
    rest = list(deck[dealt + len(covered) :])
    upcard = rest.pop(0) if has_upcard else None
    cut = rest.pop(0) if cuts else ""
    counts = tuple(map(len, hands))
    event = HandDealt(hand, dealer, upcard, counts, len(rest), NOBODY, cut, covered, foot)
    return event, Private(hands=hands, stock=tuple(rest), feet=feet)


def deck_behind(dealt: HandDealt, hidden: Private) -> Cards:
    """Rebuild the deck that `deal` dealt these cards from, top card first."""
    first = dealt.dealer + 1
    rounds = (
        cards
        for piles in (hidden.hands, hidden.feet)
        for cards in zip(*filter(None, (*piles[first:], *piles[:first])), strict=True)
    )
    shown = filter(None, (*dealt.covered, dealt.upcard, dealt.cut))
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
    """Work out the hidden cards of any event after `game_created`.

    No hash covers them, but they follow from the secret. Raises `ValueError` if the event shows
    a card that does not.
    """
    if (transfer := transfer_in(event)) and transfer.source == "stock":
        return Private(card=before.hidden.stock[0])
    if transfer and transfer.source == "foot":
        return Private(cards=before.hidden.feet[transfer.seat])
    if isinstance(event, CardTurned) and event.card != before.hidden.stock[0]:
        raise ValueError("the secret gives another card to turn up")
    if isinstance(event, HandDealt):
        has_upcard, cuts = bool(event.upcard), bool(event.cut)
        shown = len(event.covered) + has_upcard + cuts
        held = sum(count + event.foot_count for count in event.card_counts if count)
        pack, each = pack_of(held + shown + event.stock_count, event.ranks), max(event.card_counts)
        dealing = Dealing(pack, each, event.foot_count, event.covered, has_upcard, cuts)
        dealt, hidden = deal(before, event.dealer, dealing)
        if (dealt.upcard, dealt.cut, dealt.covered) != (event.upcard, event.cut, event.covered):
            raise ValueError("the secret gives another upcard")
        return hidden
    return reshuffle(before) if isinstance(event, StockReshuffled) else NOTHING
