"""Checking the events before the first deal."""

import re
from collections.abc import Sequence

from rummy_game import lobby
from rummy_game.events import GameCancelled, GameCreated, SeatFreed, SeatLeft, SeatTaken
from rummy_game.rulesets import pinned_by, rules_of
from rummy_game.sealing import HEX_32_BYTES
from rummy_game.table import Table
from rummy_proof.chain import clock
from rummy_proof.chain.ed25519 import is_public_key
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord
from rummy_refusals import Refusal


def check_setup(record: GameRecord) -> GameCreated:
    setup = record.event
    if not isinstance(setup, GameCreated) or not re.fullmatch("[0-9a-f]{64}", setup.commitment):
        raise Fault(1, "broken_commitment", "The game does not begin with a commitment.")
    ruleset = pinned_by(setup)
    try:
        ruleset.settle_seats(setup.seats)
        if not ruleset.states_all(setup.options):
            raise Fault(1, "illegal_move", "The game does not state all of its options.")
        ruleset.check_playable(setup.seats, ruleset.settle_options(setup.options))
        lobby.check_setting(setup)
    except Refusal as refusal:
        raise Fault(1, "illegal_move", f"No such game can be set. {refusal.detail}") from None
    if setup.practice and setup.visibility != "private":
        raise Fault(1, "illegal_move", "A practice game is always private.")
    if setup.turn_seconds is not None and not 1 <= setup.turn_seconds <= lobby.MAX_TURN_SECONDS:
        raise Fault(1, "illegal_move", f"No clock runs for {setup.turn_seconds} seconds.")
    return setup


def check_seating(game: RecordedGame, record: GameRecord, records: Sequence[GameRecord]) -> None:
    table, event = game.table, record.event
    if table.status != "waiting":
        flaw = f"A {event.type} is impossible once the game is {table.status}."
    elif isinstance(event, GameCancelled):
        return _check_cancelling(game, record, event)
    elif table.is_full:
        flaw = "Once the table is full, no seat changes hands."
    elif isinstance(event, SeatFreed) and not _may_free(table, event):
        flaw = f"Seat {event.seat} cannot be freed in this way."
    elif isinstance(event, SeatLeft) and table.seat_of(event.player) != event.seat:
        flaw = f"The player who leaves seat {event.seat} does not have it."
    elif isinstance(event, SeatTaken) and not _may_sit(table, event):
        flaw = f"Seat {event.seat} cannot be taken in this way."
    elif isinstance(event, SeatTaken) and event.seat != (due := _seat_due(table, record, records)):
        flaw = f"Seat {event.seat} is taken here, but the seat due is {due}."
    else:
        return None
    raise Fault(record.seq, "illegal_move", flaw)


def _check_cancelling(game: RecordedGame, record: GameRecord, event: GameCancelled) -> None:
    table = game.table
    if event.by == "player":
        people = [(number,) for number, seat in enumerate(table.seats) if seat.player]
        is_right = table.is_full and event.withheld in people
    else:
        is_right = event.withheld == (table.to_reveal if event.by == "clock" else ())
    if not is_right:
        raise Fault(record.seq, "illegal_move", "The wrong seats are named for cancelling.")
    due = clock.expires_at(game) or ""
    if event.by == "clock" and table.setup.format > 1 and record.at < due:
        detail = f"The clock cancelled the table at {record.at}, but it had until {due}."
        raise Fault(record.seq, "early_clock", detail)


def _may_free(table: Table, event: SeatFreed) -> bool:
    try:
        lobby.freeing(table, event.seat, event.by)
    except Refusal:
        return False
    return event.by == "host" or table.seats[event.seat].is_free == (event.by == "player")


def _may_sit(table: Table, event: SeatTaken) -> bool:
    if not (0 <= event.seat < len(table.seats) and table.seats[event.seat].is_free):
        return False
    if table.seats[event.seat].reserved_for not in (None, event.player):
        return False
    if event.player is None:
        return bool(event.bot) and not (event.entropy or event.key or event.seal)
    if not event.player or event.bot is not None or table.seat_of(event.player) is not None:
        return False
    if not (event.key or event.seal):
        return bool(lobby.ENTROPY.match(event.entropy))
    is_hex = HEX_32_BYTES.match(event.key) and HEX_32_BYTES.match(event.seal)
    return bool(
        table.setup.format > 1 and is_hex and is_public_key(event.key) and not event.entropy
    )


def _seat_due(table: Table, record: GameRecord, records: Sequence[GameRecord]) -> int:
    """The seat that this newcomer should get.

    Bots that come with the game take the last unreserved seats. Anybody else takes their reserved
    seat, or the lowest open one. In games with partners they may choose any open seat.
    """
    event = record.event
    assert isinstance(event, SeatTaken)
    creation = records[record.seq - 1 : records[0].last]
    if still_to_sit := sum(isinstance(each.event, SeatTaken) for each in creation):
        last = [n for n, seat in enumerate(table.seats) if not seat.reserved_for][-still_to_sit:]
        return last[0] if last else -1
    due = lobby.seat_for(table, event.player)
    is_open = not (table.seats[due].reserved_for or table.seats[event.seat].reserved_for)
    return event.seat if is_open and rules_of(table.setup).has_partners else due
