"""Playing a file's game again from its revealed seeds, and comparing every event.

The referee has no rules of its own. It asks the engine, at the game's pinned revision.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rummy_events.audit import moves
from rummy_events.audit.differences import compare, difference
from rummy_events.audit.seating import check_seating, check_setup
from rummy_events.chain.export import Export
from rummy_events.chain.findings import Fault
from rummy_events.chain.fold import Game, Step, after, at_the_table
from rummy_events.chain.records import Record
from rummy_game import events
from rummy_game.consequences import what_follows
from rummy_game.events import Fact
from rummy_game.shuffle import MAX_HANDS, Secret, SeedUnknown
from rummy_game.table import Table


def replay(export: Export, since: Game | None = None) -> Iterator[Step]:
    """Each event that holds up, with its hidden cards worked out. Raises `Fault` at the first
    that does not, and stops at a hand whose seed is still secret.

    `since` is where a replay of the same game stopped, when fewer of its events were known.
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
            owed = what_follows(game.state)
        except SeedUnknown:
            _check_unfinished(game, records)
            return
        if not owed and game.seq == len(records):
            return
        if fault := compare(owed, records, game.seq):
            raise fault
        for place, fact in enumerate(owed or _requested(game, records)):
            record = replace(records[game.seq], private=fact.private)
            if setup.format > 1:
                _check_batch(records, record, starts_a_request=not (owed or place))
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
    """The next request's own events, once they have been found in order."""
    record = records[game.seq]
    event = record.event
    if isinstance(event, events.SeatTaken | events.SeatLeft | events.GameCancelled):
        check_seating(game, record, records)
        return [Fact(event)]
    if isinstance(event, events.EntropyRevealed):
        return moves.checked_reveal(game, event, records)
    if isinstance(event, events.Action):
        return moves.checked_move(game, event, records)
    raise difference(record.seq, None, event)


def _check_batch(records: Sequence[Record], record: Record, *, starts_a_request: bool) -> None:
    """Signatures name the ends of batches, so each batch must be exactly one request."""
    comes_with_the_game = record.last == records[0].last and getattr(record.event, "bot", None)
    starts_a_batch = records[record.seq - 2].last < record.seq
    if starts_a_batch != starts_a_request and not (comes_with_the_game and starts_a_request):
        detail = f"Event {record.seq} is not in the batch of the request that caused it."
        raise Fault(record.seq, "illegal_move", detail)
    if record.at != records[record.last - 1].at:
        raise Fault(record.seq, "illegal_move", "The events of one batch share one time.")


def _check_unfinished(game: Game, records: Sequence[Record]) -> None:
    """Without its seed a hand's cards cannot be checked. Who moved, and when, still can."""
    rest = records[game.seq :]
    if not game.table.hand_is_live and not (rest and rest[0].event.type == "hand_dealt"):
        raise Fault(game.seq + 1, "wrong_deal", f"Hand {game.table.hand + 1} is never dealt.")
    ends_at = 0
    for record in rest:
        event, table = record.event, game.table
        try:
            if isinstance(event, events.HandEnded):
                detail = "The seed revealed here is not the one that the server committed to."
                raise Fault(record.seq, "broken_commitment", detail)
            if isinstance(event, events.Action) and not _follows_by_itself(table, event):
                moves.check_mover_is_due(game, event, records)
                is_part = record.seq <= ends_at and isinstance(event, events.Tabled)
                if table.setup.format > 1 and not is_part:
                    ends_at = moves.check_without_cards(game, event, records)
                    _check_batch(records, record, starts_a_request=True)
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
