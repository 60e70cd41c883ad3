"""Tracks a seat's own cards, from the public events and the private part of each."""

from typing import Any, Final

from rummy_client.checks.findings import Wrong
from rummy_game import events, evolve
from rummy_game.cards import JOKER, PACK, Cards, spell
from rummy_game.table import Table
from rummy_proof.chain.game_records import GameRecord

_CARDS: Final = frozenset((*PACK, JOKER))


def shown_with(record: GameRecord, seat: int | None, private: Any, table: Table) -> Cards:
    """The cards that this event must show the seat in private.

    They are checked against the seed later. `table` is the table after the event.
    """
    event = record.event
    if isinstance(event, events.HandDealt) and seat is not None:
        count, name = event.card_counts[seat], "cards"
    elif isinstance(event, events.FootTaken) and event.seat == seat:
        count, name = table.seats[event.seat].card_count, "cards"
    elif _is_own_draw(event, seat):
        count, name = 1, "card"
    else:
        return ()
    share = private.get(name) if isinstance(private, dict) else None
    cards = [share] if name == "card" else share
    if not (isinstance(cards, list) and len(cards) == count and _are_cards(cards)):
        raise Wrong(record.seq, "wrong_cards", f"Seat {seat} is not shown its {name}.")
    return tuple(map(str, cards))


def hidden_in(record: GameRecord, seat: int) -> Cards:
    """What `shown_with` should have given, from a record that the auditor has filled in."""
    event = record.event
    if isinstance(event, events.HandDealt):
        return record.private.hands[seat]
    if isinstance(event, events.FootTaken) and event.seat == seat:
        return record.private.cards
    return (record.private.card,) if _is_own_draw(event, seat) else ()


def _is_own_draw(event: events.Event, seat: int | None) -> bool:
    if isinstance(event, events.RedThreeLaid):
        return event.replaced and event.seat == seat
    return isinstance(event, events.StockDrawn) and event.seat == seat


def check_spelling(record: GameRecord) -> None:
    """Refuse an event with an invalid card, so that a bot is never handed one."""
    event = record.event
    named = [getattr(event, name) for name in ("card", "upcard") if hasattr(event, name)]
    named += filter(None, [getattr(event, "cut", ""), *getattr(event, "covered", ())])
    if not _are_cards([*named, *getattr(event, "cards", ()), *getattr(event, "result", ())]):
        raise Wrong(record.seq, "malformed", "It names something that is not a card.")


def held_after(record: GameRecord, seat: int | None, held: Cards, shown: Cards) -> Cards:
    event = record.event
    if isinstance(event, events.HandDealt):
        return shown
    is_a_seats = isinstance(event, events.Action | events.RedThreeLaid | events.FootTaken)
    if not is_a_seats or getattr(event, "seat", None) != seat:
        return held
    try:
        return evolve.held_after(held, event) + shown
    except ValueError:
        detail = f"Seat {seat} plays a card that it was not shown. It holds {spell(held)}."
        raise Wrong(record.seq, "wrong_cards", detail) from None


def _are_cards(values: list[Any]) -> bool:
    return all(isinstance(value, str) and value in _CARDS for value in values)
