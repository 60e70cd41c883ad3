"""Reading the public log, and proving that a game is in it."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Final

from rummy_events.log.signing import Tree
from rummy_events.log.storage import LogDamaged
from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound
from rummy_game.events import GameCancelled, GameEnded
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.log import tiles
from rummy_proof.log.checkpoints import LogProof
from rummy_proof.log.tiles import Tile
from rummy_refusals import Refusal, TooNew
from rummy_service.wiring import Services

log = logging.getLogger(__name__)

_CATCH_UP_SECONDS: Final = 2
_MOST_LOOKED_AT: Final = 1000


def read_checkpoint(services: Services) -> str:
    return services.receipt_signer.sign_checkpoint(services.log.signed.to_sign().checkpoint)


def read_tile(services: Services, path: str) -> bytes:
    storage = services.log.storage
    if not (tile := Tile.at(path)):
        raise Refusal("not_found", "That is no tile's path. One looks like tile/0/x001/234.p/56.")
    if not tile.is_within((head := storage.head()).size):
        raise Refusal("not_found", f"The log has only {head.size} entries.")
    if tile.level is None:
        return tiles.bundle(storage.entries(head, tile))
    return b"".join(storage.hashes(head, tile))


def proof_of(services: Services, game: RecordedGame) -> LogProof | None:
    """None for a game in play, and while the log cannot be used. A game is exported even so."""
    if not game.table.is_over:
        return None
    return proof_at(services, lambda: services.log.position_of(game))


def proof_at(services: Services, find_position: Callable[[], int | None]) -> LogProof | None:
    with suppress(*STORE_ERRORS):
        log_id, position = services.log.storage.head().id, find_position()
        tree = services.log.signed.to_sign()
        # Under a new id the position may be that of another entry.
        if position is not None and tree.head.id == log_id and position < tree.head.size:
            return proof_in(services, tree, position)
    return None


def proof_in(services: Services, tree: Tree, position: int) -> LogProof | None:
    try:
        proof = tree.proof(position)
    except LogDamaged as damage:
        log.error("A game is exported with no proof, because %s. Run `rummy rebuild`.", damage)
        return None
    return LogProof(position, proof, services.receipt_signer.sign_checkpoint(tree.checkpoint))


def enter_recent_ends(services: Services) -> None:
    """Enter the games that have ended and are waiting for the archivist, for a moment at most."""
    store, stop = services.store, time.monotonic() + _CATCH_UP_SECONDS
    due = store.archivist_schedule.pressing(times.now(), _MOST_LOOKED_AT)
    last_events = zip(due, store.streams.last_types(due), strict=True)
    ended = [x for x, kind in last_events if kind in (GameEnded.type, GameCancelled.type)]
    entered = {game for game, _ in services.log.storage.positions(ended)}
    for game in ended:
        if game not in entered and time.monotonic() < stop:
            with suppress(Damaged, NotFound, TooNew):
                services.log.position_of(services.games.load(game))
