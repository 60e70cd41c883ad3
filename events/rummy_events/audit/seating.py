"""Checking the events before the first deal."""

import re
from collections.abc import Sequence

from rummy_events.chain.findings import Fault
from rummy_events.chain.records import Record
from rummy_game import lobby
from rummy_game.events import GameCreated, SeatLeft, SeatTaken
from rummy_game.refusals import Refusal
from rummy_game.rulesets import pinned_by
from rummy_game.table import Table


def check_setup(record: Record) -> GameCreated:
    setup = record.event
    if not isinstance(setup, GameCreated) or not re.fullmatch("[0-9a-f]{64}", setup.commitment):
        raise Fault(1, "broken_commitment", "The game does not begin with a commitment.")
    ruleset = pinned_by(setup)
    try:
        ruleset.settle_seats(setup.seats)
        if ruleset.settle_options(setup.options) != setup.options:
            raise Fault(1, "illegal_move", "The game does not state all of its options.")
        ruleset.check_playable(setup.seats, setup.options)
        lobby.check_practice(setup)
    except Refusal as refusal:
        raise Fault(1, "illegal_move", f"No such game can be set. {refusal.detail}") from None
    if setup.practice and setup.visibility != "private":
        raise Fault(1, "illegal_move", "A practice game is always private.")
    if setup.turn_seconds is not None and not 1 <= setup.turn_seconds <= lobby.MAX_TURN_SECONDS:
        raise Fault(1, "illegal_move", f"No clock runs for {setup.turn_seconds} seconds.")
    return setup


def check_seating(table: Table, record: Record, records: Sequence[Record]) -> None:
    event = record.event
    if table.status != "waiting":
        flaw = f"A {event.type} is impossible once the game is {table.status}."
    elif isinstance(event, SeatLeft) and table.seat_of(event.player) != event.seat:
        flaw = f"The player who leaves seat {event.seat} does not have it."
    elif isinstance(event, SeatTaken) and not _may_sit(table, event):
        flaw = f"Seat {event.seat} cannot be taken in this way."
    elif isinstance(event, SeatTaken) and event.seat != (due := _seat_due(table, record, records)):
        flaw = f"Seat {event.seat} is taken here, but the seat due is {due}."
    else:
        return
    raise Fault(record.seq, "illegal_move", flaw)


def _may_sit(table: Table, event: SeatTaken) -> bool:
    if not (0 <= event.seat < len(table.seats) and table.seats[event.seat].is_free):
        return False
    if event.player is None:
        return event.bot is not None and not event.entropy
    is_new = event.bot is None and table.seat_of(event.player) is None
    return is_new and bool(lobby.ENTROPY.match(event.entropy))


def _seat_due(table: Table, record: Record, records: Sequence[Record]) -> int:
    """Bots that come with the game take the last seats. Everyone else takes the lowest."""
    creation = records[record.seq - 1 : records[0].last]
    still_to_sit = sum(isinstance(each.event, SeatTaken) for each in creation)
    return len(table.seats) - still_to_sit if creation else lobby.free_seat(table)
