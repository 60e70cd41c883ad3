"""Tracks a seat's own cards, from the public events and the private part of each."""

from typing import Any, Final

from rummy_client.checks.findings import Wrong
from rummy_game import events, transfers
from rummy_game.cards import JOKER, PACK, Cards, spell
from rummy_game.table import Table
from rummy_proof.chain.game_records import GameRecord

_CARDS: Final = frozenset((*PACK, JOKER))


def shown_with(record: GameRecord, seat: int | None, private: Any, table: Table) -> Cards:
    """The cards that this event must show the seat in private.

    They are checked against the seed later. `table` is the table after the event.
    """
    if seat is None or not (source := transfers.face_down_source(record.event, seat)):
        return ()
    count, name = (1, "card") if source == "stock" else (table.seats[seat].card_count, "cards")
    given = private.get(name) if isinstance(private, dict) else None
    cards = [given] if name == "card" else given
    if not (isinstance(cards, list) and len(cards) == count and _are_cards(cards)):
        raise Wrong(record.seq, "wrong_cards", f"Seat {seat} is not shown its {name}.")
    return tuple(map(str, cards))


def check_spelling(record: GameRecord) -> None:
    """Refuse an event with an invalid card, so that a bot is never handed one."""
    event = record.event
    named = [getattr(event, name, None) for name in ("card", "upcard")]
    named = [card for card in named if card is not None]
    named += filter(None, [getattr(event, "cut", ""), *getattr(event, "covered", ())])
    named += (card for meld in getattr(event, "melds", ()) for card in meld)
    if not _are_cards([*named, *getattr(event, "cards", ()), *getattr(event, "result", ())]):
        raise Wrong(record.seq, "malformed", "It names something that is not a card.")


def held_after(record: GameRecord, seat: int | None, held: Cards, shown: Cards) -> Cards:
    if isinstance(record.event, events.HandDealt):
        return shown
    if not (transfer := transfers.transfer_in(record.event)) or transfer.seat != seat:
        return held
    try:
        return transfers.held_after(held, transfer) + shown
    except ValueError:
        detail = f"Seat {seat} plays a card that it was not shown. It holds {spell(held)}."
        raise Wrong(record.seq, "wrong_cards", detail) from None


def _are_cards(values: list[Any]) -> bool:
    return all(isinstance(value, str) and value in _CARDS for value in values)
