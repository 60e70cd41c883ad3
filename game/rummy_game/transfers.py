"""The cards that each event moves into or out of a seat's hand, and who sees them.

The folds, the events sent to each seat and the client's check of its own cards all read this. A
deal and a reshuffle replace whole piles, so they are not transfers. Nor is a card on offer, which
goes from the stock to the pile to a meld without entering a hand.
"""

from collections.abc import Callable
from typing import Any, Final, Literal

from msgspec import Struct

from rummy_game import events
from rummy_game.cards import JOKER, Cards, without
from rummy_game.events import Event, Private


class Transfer(Struct, frozen=True, gc=False):
    seat: int
    gives: Cards = ()
    """The cards that leave the hand. Everyone sees them."""
    target: Literal["pile", "meld", "red_threes"] | None = None
    takes: Cards = ()
    """The cards that join the hand face up, from the pile or from a meld."""
    source: Literal["pile", "meld", "stock", "foot"] | None = None
    """The stock gives its top card, and a foot all its cards. Only the seat sees those."""


_TRANSFERS: Final[dict[type[Event], Callable[[Any], Transfer]]] = {
    events.StockDrawn: lambda event: Transfer(event.seat, source="stock"),
    events.FootTaken: lambda event: Transfer(event.seat, source="foot"),
    events.DiscardTaken: lambda event: Transfer(event.seat, takes=event.cards, source="pile"),
    events.Discarded: lambda event: Transfer(event.seat, (event.card,), "pile"),
    events.Knocked: lambda event: Transfer(event.seat, (event.card,), "pile"),
    events.Declared: lambda event: Transfer(event.seat, (event.card,), "pile"),
    events.Melded: lambda event: Transfer(event.seat, event.cards, "meld"),
    events.LaidOff: lambda event: Transfer(event.seat, event.cards, "meld"),
    events.Arranged: lambda event: Transfer(event.seat, event.cards, "meld"),
    events.Forced: lambda event: Transfer(
        event.seat, (event.card,) if event.from_hand else (), "pile"
    ),
    events.JokerSwapped: lambda event: Transfer(event.seat, event.cards, "meld", (JOKER,), "meld"),
    events.JokerFreed: lambda event: Transfer(event.seat, event.cards, "meld", (JOKER,), "meld"),
    events.RedThreeLaid: lambda event: Transfer(
        event.seat, (event.card,), "red_threes", source="stock" if event.replaced else None
    ),
}


def transfer_in(event: Event) -> Transfer | None:
    describe = _TRANSFERS.get(type(event))
    return describe(event) if describe else None


def held_after(cards: Cards, transfer: Transfer | None) -> Cards:
    """The seat's cards after a transfer, leaving out any that it was given face down."""
    return without(cards, transfer.gives) + transfer.takes if transfer else cards


def face_down_source(event: Event, seat: int | None) -> Literal["deal", "stock", "foot"] | None:
    """Where the event gets the cards that only `seat` sees. None if it gives that seat none."""
    if isinstance(event, events.HandDealt):
        return None if seat is None else "deal"
    move = transfer_in(event)
    return move.source if move and move.seat == seat and move.source in ("stock", "foot") else None


def face_down_cards(event: Event, private: Private, seat: int | None) -> Cards:
    """The cards that the event shows to `seat` alone."""
    match face_down_source(event, seat):
        case "deal" if seat is not None:
            return private.hands[seat]
        case "stock":
            return (private.card,)
        case "foot":
            return private.cards
    return ()
