"""A game's past: its finished hands, its refusals, its export, and the keys that vouch for it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from rummy_events.chain.export import FILE_FORMATS
from rummy_events.chain.fold import Game, Step
from rummy_events.chain.records import Record
from rummy_events.chain.wire import WireEvent
from rummy_events.views.hands import FinishedHand, HandRecord, finished_hands
from rummy_events.views.receipts import ReceiptView
from rummy_events.views.refusals import RefusedCommand
from rummy_game.refusals import Refusal
from rummy_game.terms import Hash
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.actions.games import read_game
from rummy_service.actions.pages import Page, page_of
from rummy_service.wiring import Parts


class ExportFile(Struct, frozen=True):
    format: Annotated[str, Meta(extra_json_schema={"enum": list(FILE_FORMATS.values())})]
    events: list[WireEvent]
    receipt: ReceiptView


class Key(Struct, frozen=True):
    key: Hash
    current: bool


def list_hands(
    parts: Parts, caller: Caller, game_id: str, cursor: int, limit: int
) -> Page[HandRecord]:
    game = read_game(parts, caller, game_id)
    finished = game.table.hands_finished
    end = min(cursor + limit, finished)
    hands = islice(_hands_from(parts, caller, game, cursor + 1), max(end - cursor, 0))
    return Page([hand.record() for hand in hands], str(end) if end < finished else None)


def get_hand(parts: Parts, caller: Caller, game_id: str, hand: int) -> HandRecord:
    return finished_hand(parts, caller, game_id, hand).record()


def finished_hand(parts: Parts, caller: Caller, game_id: str, hand: int) -> FinishedHand:
    game = read_game(parts, caller, game_id)
    if not 1 <= hand <= game.table.hand:
        raise Refusal("not_found", f"That hand was not dealt. This game has {game.table.hand}.")
    check_finished(game, hand)
    return next(_hands_from(parts, caller, game, hand))


def list_refusals(
    parts: Parts, caller: Caller, game_id: str, cursor: int, limit: int
) -> Page[RefusedCommand]:
    table = read_game(parts, caller, game_id).table
    return page_of(parts.refusals.seen_by(table, table.seat_of(caller.player)), cursor, limit)


def export_game(parts: Parts, caller: Caller, game_id: str) -> ExportFile:
    game = read_game(parts, caller, game_id)
    return export_of(parts, game, (step.record for step in _history(parts, caller, game)))


def export_of(parts: Parts, game: Game, records: Iterable[Record]) -> ExportFile:
    events = [record.exported() for record in islice(records, game.seq)]
    if events[-1].hash != game.hash:
        raise Refusal("stale_view", "The store changed while the game was read. Ask again.")
    label = FILE_FORMATS[game.table.setup.format]
    return ExportFile(label, events, ReceiptView.of(parts.signer.sign(game)))


def list_keys(parts: Parts, cursor: int, limit: int) -> Page[Key]:
    return page_of([Key(key, key == parts.signer.public_key) for key in parts.keys], cursor, limit)


def check_finished(game: Game, hand: int) -> None:
    if hand > game.table.hands_finished:
        raise Refusal("hand_in_progress", f"Hand {hand} is still being played. Wait for its end.")


def _hands_from(parts: Parts, caller: Caller, game: Game, first: int) -> Iterator[FinishedHand]:
    parts.limiter.spend(HISTORY, caller)
    steps = parts.ledger.history_from(game, lambda start: start.table.hand < first)
    return (hand for hand in finished_hands(steps) if hand.number >= first)


def _history(parts: Parts, caller: Caller, game: Game) -> Iterator[Step]:
    parts.limiter.spend(HISTORY, caller)
    return parts.ledger.history(game.id)
