"""Reading the public log, and proving that a game is in it."""

import logging
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Final

from rummy_events.log.signing import Tree
from rummy_events.log.storage import LogDamaged
from rummy_events.store.errors import STORE_ERRORS
from rummy_game.events import GameCancelled, GameEnded
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.log import tiles
from rummy_proof.log.checkpoints import LogProof
from rummy_proof.log.tiles import Tile
from rummy_refusals import Refusal
from rummy_service.wiring import Services

log = logging.getLogger(__name__)

_WAIT_SECONDS: Final = 2
_PAUSE_SECONDS: Final = 0.05
_MOST_AWAITED: Final = 200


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
    """None for a game in play, and while the log cannot be read. A game is exported even so."""
    with suppress(*STORE_ERRORS):
        if game.table.is_over and (found := _positions(services, [game.id])):
            return proof_in(services, services.log.signed.to_sign(), found[game.id])
    return None


def proof_in(services: Services, tree: Tree, position: int) -> LogProof | None:
    if position >= tree.head.size:  # The log has taken a new id since the position was read.
        return None
    try:
        proof = tree.proof(position)
    except LogDamaged as damage:
        log.error("A game is exported with no proof, because %s. Run `rummy rebuild`.", damage)
        return None
    return LogProof(position, proof, services.receipt_signer.sign_checkpoint(tree.checkpoint))


def wait_for_entries(services: Services) -> None:
    """Give the archivist a moment to enter the games that have ended and that it still has to."""
    store = services.store
    due = store.archivist_schedule.pressing(times.now(), _MOST_AWAITED)
    last_events = zip(due, store.streams.last_types(due), strict=True)
    _positions(
        services, [x for x, kind in last_events if kind in (GameEnded.type, GameCancelled.type)]
    )


def _positions(services: Services, games: Collection[str]) -> dict[str, int]:
    """Where these ended games are in the log. This waits a little for any that is not there yet."""
    give_up = time.monotonic() + _WAIT_SECONDS
    while games:
        found = {game: at for (game, _), at in services.log.storage.positions(games).items()}
        if len(found) == len(games) or time.monotonic() > give_up:
            return found
        time.sleep(_PAUSE_SECONDS)
    return {}
