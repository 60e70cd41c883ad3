"""Checks the events before the first deal, by asking the lobby for each of them again."""

from collections.abc import Sequence
from typing import Final

from rummy_game import lobby
from rummy_game.events import Event, GameCancelled, GameCreated, SeatFreed, SeatLeft, SeatTaken
from rummy_game.rulesets import pinned_by, rules_of
from rummy_game.sealing import HEX_32_BYTES, Sealed
from rummy_game.table import Table
from rummy_proof.chain import clock
from rummy_proof.chain.ed25519 import is_public_key
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord
from rummy_refusals import Refusal

_FLAWS: Final = {
    "seat_taken": "Seat {0.seat} cannot be taken in this way.",
    "seat_freed": "Seat {0.seat} cannot be freed in this way.",
    "seat_left": "The player who leaves seat {0.seat} does not have it, or may not leave.",
    "game_cancelled": "The wrong seats are named for cancelling.",
}


def check_setup(record: GameRecord) -> GameCreated:
    setup = record.event
    if not isinstance(setup, GameCreated) or not HEX_32_BYTES.match(setup.commitment):
        raise Fault(1, "broken_commitment", "The game does not begin with a commitment.")
    ruleset = pinned_by(setup)
    try:
        ruleset.settle_seats(setup.seats)
        if not ruleset.states_all(setup.options):
            raise Fault(1, "illegal_move", "The game does not state all of its options.")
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
        detail = f"A {event.type} is impossible once the game is {table.status}."
        raise Fault(record.seq, "illegal_move", detail)
    try:
        due = _by_the_lobby(table, event, creation=records[record.seq - 1 : records[0].last])
    except Refusal:
        due = None
    if event != due:
        raise Fault(record.seq, "illegal_move", _FLAWS[event.type].format(event))
    is_timed = isinstance(event, GameCancelled) and event.by == "clock" and table.setup.format > 1
    if is_timed and record.at < (expiry := clock.expires_at(game) or ""):
        detail = f"The clock cancelled the table at {record.at}, but it had until {expiry}."
        raise Fault(record.seq, "early_clock", detail)


def _by_the_lobby(table: Table, event: Event, creation: Sequence[GameRecord]) -> Event | None:
    """What the lobby answers to the request that `event` implies. None if it implies none.

    `creation` is what is left of the batch that created the game, from this event on.
    """
    seats = dict(enumerate(table.seats))
    chosen = getattr(event, "seat", None) if rules_of(table.setup).has_partners else None
    match event:
        case SeatTaken(bot=str(level)) if level and creation:
            to_come = sum(isinstance(each.event, SeatTaken) for each in creation)
            return lobby.first_bots(table.setup, [level] * to_come)[0]
        case SeatTaken(bot=str(level)) if level:
            return SeatTaken(lobby.seat_for(table, None, chosen), None, level, "")
        case SeatTaken(player=str(player)) if player and not creation and _is_well_formed(event):
            brought = Sealed(event.key, event.seal) if event.key else event.entropy
            return lobby.sitting(table, player, brought, chosen)
        case SeatLeft():
            return lobby.leaving(table, event.player)
        case SeatFreed(by="host" | "clock" as by):
            return lobby.freeing(table, event.seat, by)
        case SeatFreed() if event.seat in seats:
            return lobby.leaving(table, seats[event.seat].reserved_for or "")
        case GameCancelled(by="player", withheld=(seat,)) if seat in seats:
            return lobby.leaving(table, seats[seat].player or "")
        case GameCancelled(by="host" | "operator" | "clock"):
            return GameCancelled(event.by, table.to_reveal if event.by == "clock" else ())
    return None


def _is_well_formed(event: SeatTaken) -> bool:
    """The API checks these fields before a request reaches the lobby."""
    if not event.key:
        return bool(lobby.ENTROPY.match(event.entropy))
    return all(map(HEX_32_BYTES.match, (event.key, event.seal))) and is_public_key(event.key)
