"""Playing a file's game again from its revealed seeds, and comparing every event.

The referee has no rules of its own. It asks the engine, at the game's pinned revision.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rummy_game import events
from rummy_game.consequences import what_follows
from rummy_game.events import Fact
from rummy_game.sealing import HEX_32_BYTES
from rummy_game.shuffle import MAX_HANDS, Secret, SeedUnknown
from rummy_proof.audit import moves
from rummy_proof.audit.batches import check_batch
from rummy_proof.audit.differences import compare, difference
from rummy_proof.audit.interruptions import check_interruption
from rummy_proof.audit.seating import check_seating, check_setup
from rummy_proof.audit.unfinished import check_unfinished
from rummy_proof.chain import clock
from rummy_proof.chain.export import Export
from rummy_proof.chain.findings import Fault
from rummy_proof.chain.fold import GameStep, RecordedGame, after
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import Step


def replay(export: Export, since: RecordedGame | None = None) -> Iterator[GameStep]:
    """Yield each event that passes, with its hidden cards worked out.

    Raises `Fault` at the first event that fails, and stops at a hand whose seed is still secret.
    `since` resumes an earlier replay of the same game, made when fewer events were known.
    """
    records = export.records
    if not records:
        return
    setup = check_setup(records[0])
    game = since or after(None, records[0])
    hidden = replace(game.state.hidden, secret=_newest_seed(setup.commitment, export))
    game = replace(game, state=replace(game.state, hidden=hidden))
    if since is None:
        yield Step(records[0], game, game)
    while True:
        try:
            owed = what_follows(game.state, _given_up_on(game, records))
        except SeedUnknown:
            check_unfinished(game, records)
            return
        if not owed and game.seq == len(records):
            return
        if fault := compare(owed, records, game.seq):
            raise fault
        for place, fact in enumerate(owed or _requested(game, records)):
            record = replace(records[game.seq], private=fact.private)
            if setup.format > 1:
                check_batch(records, record, starts_a_request=not (owed or place))
            before, game = game, after(game, record)
            yield Step(record, before, game)


def _newest_seed(commitment: str, export: Export) -> Secret:
    """The latest revealed seed that matches the commitment.

    Every earlier seed derives from it, so a hand whose own seed was falsified is still checked.
    """
    for hand in range(MAX_HANDS, 0, -1):
        if HEX_32_BYTES.match(seed := export.seeds.get(hand, "")):
            secret = Secret(bytes.fromhex(seed), hand)
            if secret.commitment == commitment:
                return secret
    return Secret(bytes.fromhex(commitment), hand=0)


def _given_up_on(game: RecordedGame, records: Sequence[GameRecord]) -> list[int]:
    """The seat that the clock resigns next between hands, if any.

    The clock may be late to resign a seat, as after downtime, but never early.
    """
    if game.table.hand_is_live or not game.table.hand or game.seq == len(records):
        return []
    record = records[game.seq]
    if not (isinstance(record.event, events.Resigned) and record.event.by == "clock"):
        return []
    if record.event.seat not in clock.overdue(game, record.at):
        detail = (
            f"The clock resigned seat {record.event.seat}, which had not been away long enough."
        )
        raise Fault(record.seq, "early_clock", detail)
    return [record.event.seat]


def _requested(game: RecordedGame, records: Sequence[GameRecord]) -> list[Fact]:
    """Check the next request, and return the events that it causes directly."""
    record = records[game.seq]
    event = record.event
    match event:
        case events.SeatTaken() | events.SeatLeft() | events.SeatFreed() | events.GameCancelled():
            check_seating(game, record, records)
        case events.ClockRestarted() | events.GameStopped():
            check_interruption(game, record, event)
        case events.EntropyRevealed():
            return moves.checked_reveal(game, event, records)
        case events.Action():
            return moves.checked_move(game, event, records)
        case _:
            raise difference(record.seq, None, event)
    return [Fact(event)]
