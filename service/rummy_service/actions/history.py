"""A game's finished hands, refused commands and export, and the server's public signing keys."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from operator import attrgetter
from typing import Annotated, Final, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound
from rummy_game.schema_types import Hash
from rummy_proof.audit.report import ExportedRuling
from rummy_proof.chain.export import FILE_FORMATS
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord, exported
from rummy_proof.chain.wire import Moment, WireEvent
from rummy_proof.log.checkpoints import LogProof
from rummy_proof.views.hands import FinishedHand, HandRecord, finished_hands
from rummy_proof.views.receipts import ReceiptView, Signature
from rummy_proof.views.refusals import RefusedCommand
from rummy_proof.views.tournaments import TournamentEvent
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.actions.games import read_game
from rummy_service.actions.log import proof_of
from rummy_service.actions.pages import NextCursor, Page, page_of
from rummy_service.wiring import Services

UNREADABLE: Final = (Damaged, NotFound, *STORE_ERRORS, Refusal)
PIECE_BYTES: Final = 2**19
"""An export is sent in pieces of about this size. A game of usual length fits in one."""


class ExportFile(Struct, frozen=True):
    format: Annotated[str, Meta(extra_json_schema={"enum": list(FILE_FORMATS.values())})]
    events: list[WireEvent]
    receipt: ReceiptView
    log: LogProof | UnsetType = UNSET
    """Once the game has ended, unless the log cannot be used just now. The reply then has
    `Retry-After`."""
    rulings: list[ExportedRuling] | UnsetType = UNSET
    """The operator's rulings, if there are any. The last one counts."""


class GameExport(NamedTuple):
    pieces: Iterator[bytes]
    lacks_its_proof: bool


class Key(Struct, frozen=True):
    key: Hash
    current: bool
    lost_history_at: Moment | UnsetType = UNSET
    """Only if the server retired this key because the store may have lost events that it signed."""
    endorsed_by: Hash | UnsetType = UNSET
    """The earlier key that made `endorsement`."""
    endorsement: Signature | UnsetType = UNSET
    """The Ed25519 signature, by `endorsed_by`, of `rummy-endorsement/1:<endorsed_by>:<key>`. If you
    trust that key, and it is not withdrawn, you can trust this one. Keep it with your receipts."""


class KeyList(Struct, frozen=True):
    items: list[Key]
    next: NextCursor
    withdrawn: list[Hash]
    """The keys that were stolen. Trust nothing that they have signed or endorsed."""


def list_hands(
    services: Services, caller: Caller, game_id: str, cursor: int, limit: int
) -> Page[HandRecord]:
    game = read_game(services, caller, game_id)
    finished = game.table.hands_finished
    end = min(cursor + limit, finished)
    hands = _hands(services, caller, game, cursor + 1, end)
    records = [services.throttle.compute(hand.record) for hand in hands]
    return Page(records, str(end) if end < finished else None)


def get_hand(services: Services, caller: Caller, game_id: str, hand: int) -> HandRecord:
    return services.throttle.compute(finished_hand(services, caller, game_id, hand).record)


def finished_hand(services: Services, caller: Caller, game_id: str, hand: int) -> FinishedHand:
    game = read_game(services, caller, game_id)
    if not 1 <= hand <= game.table.hand:
        raise Refusal("not_found", f"That hand was not dealt. This game has {game.table.hand}.")
    check_finished(game, hand)
    return next(_hands(services, caller, game, hand, hand))


def list_refusals(
    services: Services, caller: Caller, game_id: str, cursor: int, limit: int
) -> Page[RefusedCommand]:
    table = read_game(services, caller, game_id).table
    return page_of(services.refusals.seen_by(table, table.seat_of(caller.player)), cursor, limit)


def export_game(services: Services, caller: Caller, game_id: str) -> GameExport:
    game = read_game(services, caller, game_id)
    services.limiter.spend(HISTORY, caller)
    records = (step.record for step in services.games.history(game.id))
    proof = proof_of(services, game)
    return GameExport(export_of(services, game, records, proof), game.table.is_over and not proof)


def export_of(
    services: Services, game: RecordedGame, records: Iterable[GameRecord], proof: LogProof | None
) -> Iterator[bytes]:
    """Encode an `ExportFile` in pieces."""
    services.throttle.charge(game.seq)
    receipt = ReceiptView.of(services.receipt_signer.sign(game))
    label = FILE_FORMATS[game.table.setup.format]
    file = ExportFile(label, [], receipt, proof or UNSET, rulings_on(services, game) or UNSET)
    events = map(exported, services.throttle.paced(islice(records, game.seq)))
    return in_pieces(msgspec.json.encode(file), game.hash, events)


def in_pieces(
    file: bytes, last_hash: str, events: Iterable[WireEvent | TournamentEvent]
) -> Iterator[bytes]:
    """The file, with `events` in place of its empty list.

    The first piece is made at once, so most errors arise while the request can still be refused.
    """
    pieces = _pieces(file, last_hash, events)
    return chain([next(pieces)], pieces)


def rulings_on(services: Services, game: RecordedGame) -> list[ExportedRuling]:
    return [ExportedRuling(each.at, each.event.effect) for each in services.rulings.of(game)]


def list_keys(services: Services, cursor: int, limit: int) -> KeyList:
    signer = services.receipt_signer
    keys, history = signer.keys(), signer.history()

    def described(key: str) -> Key:
        made = history.endorsement_of(key)
        by, signature = (made.old, made.signature) if made else (UNSET, UNSET)
        return Key(key, key == keys[0], signer.lost_history_at(key) or UNSET, by, signature)

    page = page_of(keys, cursor, limit)
    return KeyList(list(map(described, page.items)), page.next, list(history.withdrawn))


def check_finished(game: RecordedGame, hand: int) -> None:
    if hand > game.table.hands_finished:
        raise Refusal("hand_in_progress", f"Hand {hand} is still being played. Wait for its end.")


def _hands(
    services: Services, caller: Caller, game: RecordedGame, first: int, last: int
) -> Iterator[FinishedHand]:
    services.limiter.spend(HISTORY, caller)
    steps = services.games.history_around(game, attrgetter("table.hand"), first, last)
    hands = (hand for hand in finished_hands(steps) if hand.number >= first)
    return islice(hands, max(last - first + 1, 0))


def _pieces(
    file: bytes, last_hash: str, events: Iterable[WireEvent | TournamentEvent]
) -> Iterator[bytes]:
    opening, _, closing = file.partition(b"[]")
    piece = bytearray(opening)
    for event in events:
        piece += b"," if event.seq > 1 else b"["
        piece += msgspec.json.encode(event)
        if event.hash == last_hash:
            yield bytes(piece + b"]" + closing)
            return
        if len(piece) > PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    raise Refusal("stale_view", "The store changed while the record was read. Ask again.")
