"""No hash covers an event's private part, but all of it follows from the committed secret."""

from rummy_game.deal import deal, reshuffle
from rummy_game.events import NOTHING, Event, HandDealt, Private, StockDrawn, StockReshuffled
from rummy_game.state import State


def dealt_with(before: State, event: Event) -> Private:
    """What an event after the first hides. Raises `ValueError` for a wrong upcard."""
    if isinstance(event, StockDrawn):
        return Private(card=before.hidden.stock[0])
    if isinstance(event, HandDealt):
        size = sum(event.card_counts) + 1 + event.stock_count
        upcard, private = deal(before, event.dealer, event.card_counts[0], size)
        if upcard != event.upcard:
            raise ValueError("the secret gives another upcard")
        return private
    return reshuffle(before) if isinstance(event, StockReshuffled) else NOTHING
