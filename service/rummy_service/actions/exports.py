"""The exports of many games, one after another."""

import logging
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Any, Final, NamedTuple, TypeAlias

from redis import RedisError

from rummy_events.log.signing import Tree
from rummy_events.projections.listing import EVERYONE
from rummy_events.store.errors import STORE_ERRORS, ArchiveUnavailable, Damaged, NotFound
from rummy_proof.log.checkpoints import LogProof
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.actions.history import PIECE_BYTES, export_of
from rummy_service.actions.listings import Filters
from rummy_service.actions.log import enter_recent_ends, proof_in
from rummy_service.wiring import Services

log = logging.getLogger(__name__)


class Gap(NamedTuple):
    """Takes the place of a `game` that cannot be exported.

    If `game` is None, the gap stands for all the remaining games.
    """

    code: str
    detail: str
    game: str | None = None


Exports: TypeAlias = Generator[bytes | Gap, None, None]
"""Yields the pieces of each export, followed by a newline."""

_LEAST_EVENTS: Final = 50
"""Finding a game is charged as reading this many events."""


def stream_exports(
    services: Services, caller: Caller, after: str | None, **filters: Any
) -> Exports:
    exports = _exports(services, caller, after, Filters(**filters))
    # Run to the first yield now. Every check that can refuse the request comes before it.
    next(exports)
    return exports


def _exports(services: Services, caller: Caller, after: str | None, filters: Filters) -> Exports:
    search = filters.search(caller)
    search = replace(search, statuses=search.statuses or ["finished", "cancelled"])
    services.limiter.spend(HISTORY, caller)
    with (
        services.transfers.download(caller),
        services.transfers.buffer(caller, PIECE_BYTES),
        services.waiting.place(caller),
    ):
        enter_recent_ends(services)
        tree, end = _log_to_read(services)
        start = _position_of(services, caller, after) + 1 if after else 0
        if tree and services.log.storage.head().id != tree.head.id:
            raise ArchiveUnavailable("the log has just taken a new id")
        yield b""
        try:
            for position, game in services.throttle.paced(
                services.log_order.find(search, start, end)
            ):
                services.throttle.charge(_LEAST_EVENTS)
                proof = proof_in(services, tree, position) if tree else None
                yield from or_a_gap(game, _export(services, game, proof))
        except STORE_ERRORS as error:
            # Redis's own errors may quote a command, and with it hidden cards.
            log.warning("A download was cut short: %s", type(error).__name__)
            detail = "The store failed, and games are missing. Resume with `after`."
            yield Gap("store_unavailable", detail)


def _log_to_read(services: Services) -> tuple[Tree | None, int]:
    """The tree to prove games in, and its size. There may be none while Redis is read-only."""
    try:
        return (tree := services.log.signed.to_sign()), tree.head.size
    except RedisError:
        return None, services.log.storage.head().size


def _position_of(services: Services, caller: Caller, game_id: str) -> int:
    game = services.game_index.listing(game_id)
    if not game or not (caller.is_operator or game.viewers & {EVERYONE, caller.name}):
        raise invalid("after", "There is no such game, or it is private.")
    if not (found := services.log.storage.positions([game_id])):
        raise invalid("after", "That game has not ended, so it was in no download.")
    return min(found.values())


def _export(services: Services, game_id: str, proof: LogProof | None) -> Iterator[bytes]:
    if archived := services.games.archiver.find(game_id):
        game, records = archived.head, archived.records()
    else:
        game, steps = services.games.load(game_id), services.games.history(game_id)
        records = (step.record for step in steps)
    # For a moment after history was lost, an entry can be ahead of its game.
    if game.table.is_over:
        yield from export_of(services, game, records, proof)
        yield b"\n"


def or_a_gap(game_id: str, line: Iterator[bytes]) -> Iterator[bytes | Gap]:
    try:
        yield from line
    except Damaged as damage:
        log.error("%s", damage)
        yield Gap("game_damaged", str(damage), game_id)
    except NotFound:
        yield Gap("game_damaged", f"Game {game_id} is listed, but its record is gone.", game_id)
    except Refusal as refusal:
        yield Gap(refusal.code, f"Game {game_id} is left out. {refusal.detail}", game_id)
