"""Playing a file's game again from its revealed seeds, and comparing every event.

The referee has no rules of its own. It asks the engine, at the game's pinned revision.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rummy_events.audit.differences import difference
from rummy_events.audit.seating import check_seating, check_setup
from rummy_events.chain import clock
from rummy_events.chain.export import Export
from rummy_events.chain.findings import Fault
from rummy_events.chain.fold import Game, Step, after, at_the_table
from rummy_events.chain.records import Record
from rummy_game import events
from rummy_game.commands import TakeDiscard
from rummy_game.consequences import what_follows
from rummy_game.decide import command_behind, judge
from rummy_game.events import Fact
from rummy_game.refusals import Refusal
from rummy_game.shuffle import MAX_HANDS, Secret, SeedUnknown
from rummy_game.table import Table


def replay(export: Export) -> Iterator[Step]:
    """Each event that holds up, with its hidden cards worked out. Raises `Fault` at the first
    that does not, and stops at a hand whose seed is still secret."""
    records = export.records
    if not records:
        return
    setup = check_setup(records[0])
    game = after(None, records[0])
    hidden = replace(game.state.hidden, secret=_newest_seed(setup.commitment, export))
    game = replace(game, state=replace(game.state, hidden=hidden))
    yield Step(records[0], game, game)
    while True:
        try:
            owed = what_follows(game.state)
        except SeedUnknown:
            _check_unfinished(game, records[game.seq :])
            return
        if not owed and game.seq == len(records):
            return
        for fact in owed or _requested(game, records):
            if game.seq == len(records) or records[game.seq].event != fact.event:
                found = records[game.seq].event if game.seq < len(records) else None
                raise difference(game.seq + 1, fact.event, found)
            record = replace(records[game.seq], private=fact.private)
            before, game = game, after(game, record)
            yield Step(record, before, game)


def _newest_seed(commitment: str, export: Export) -> Secret:
    """It gives every earlier seed, so a hand whose own seed was falsified is still checked."""
    for hand in range(MAX_HANDS, 0, -1):
        if re.fullmatch("[0-9a-f]{64}", seed := export.seeds.get(hand, "")):
            secret = Secret(bytes.fromhex(seed), hand)
            if secret.commitment == commitment:
                return secret
    return Secret(bytes.fromhex(commitment), hand=0)


def _requested(game: Game, records: Sequence[Record]) -> list[Fact]:
    """What the request behind the next event should have caused."""
    record = records[game.seq]
    event = record.event
    if isinstance(event, events.SeatTaken | events.SeatLeft | events.GameCancelled):
        check_seating(game.table, record, records)
        return [Fact(event)]
    if not isinstance(event, events.Action):
        raise difference(record.seq, None, event)
    _check_mover(game, record, event)
    following = records[record.seq].event if record.last > record.seq else None
    if not (command := command_behind(game.table, event, following)):
        raise difference(record.seq, None, event)
    try:
        return judge(game.state, event.seat, command, event.by)
    except Refusal as refusal:
        seq = record.seq + _blames_the_play(game, event, command)
        detail = f"This move is against the rules. The server should have said: {refusal.detail}"
        raise Fault(seq, "illegal_move", detail) from None


def _blames_the_play(game: Game, event: events.Action, command: object) -> bool:
    """A pickup and its play are one command but two events. Was the pickup itself in order?"""
    return (
        isinstance(event, events.DiscardTaken)
        and isinstance(command, TakeDiscard)
        and command.play is not None
        and event.seat in game.table.now.to_act
        and game.table.now.phase != "play"
        and game.table.discard_pile[-len(event.cards) :] == event.cards
    )


def _check_mover(game: Game, record: Record, event: events.Action) -> None:
    seq, seat, seats = record.seq, event.seat, game.table.seats
    if not 0 <= seat < len(seats):
        raise Fault(seq, "illegal_move", f"There is no seat {seat}.")
    resigns = isinstance(event, events.Resigned)
    if seats[seat].is_played_by_bot != (event.by == "bot") or (resigns and event.by != "player"):
        raise Fault(seq, "illegal_move", f"The {event.by} had no right to do this for seat {seat}.")
    if event.by == "clock" and ((due := clock.deadline(game)) is None or record.at < due):
        allowed = f"had until {due}" if due else "had no deadline"
        raise Fault(
            seq, "early_clock", f"The clock moved at {record.at}, but seat {seat} {allowed}."
        )


def _check_unfinished(game: Game, records: Sequence[Record]) -> None:
    """Without its seed a hand's cards cannot be checked. Who moved, and when, still can."""
    if not game.table.hand_is_live and not (records and records[0].event.type == "hand_dealt"):
        raise Fault(game.seq + 1, "wrong_deal", f"Hand {game.table.hand + 1} is never dealt.")
    for record in records:
        event, table = record.event, game.table
        try:
            if isinstance(event, events.HandEnded):
                detail = "The seed revealed here is not the one that the server committed to."
                raise Fault(record.seq, "broken_commitment", detail)
            if isinstance(event, events.Action) and not _follows_by_itself(table, event):
                _check_mover(game, record, event)
                if event.seat not in table.now.to_act and not isinstance(event, events.Resigned):
                    raise Fault(record.seq, "illegal_move", f"Seat {event.seat} moved out of turn.")
            elif table.hand_is_live and not isinstance(
                event, events.StockReshuffled | events.Action
            ):
                raise difference(record.seq, None, event)
            game = at_the_table(game, record)
        except (ValueError, LookupError):
            raise Fault(record.seq, "illegal_move", "This event does not fit the table.") from None


def _follows_by_itself(table: Table, event: events.Action) -> bool:
    """Once all have answered a question, nobody is to act, and cards are drawn to settle it."""
    is_a_draw = isinstance(event, events.DiscardTaken | events.StockDrawn)
    return is_a_draw and table.now.phase is not None and not table.now.to_act
