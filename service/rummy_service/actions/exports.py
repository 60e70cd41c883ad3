"""The exports of many games, one after another."""

import logging
from collections.abc import Generator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple, TypeAlias

from redis import RedisError

from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_game.refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.limits import HISTORY
from rummy_service.actions.history import ExportFile, export_of
from rummy_service.actions.listings import Filters
from rummy_service.wiring import Parts

log = logging.getLogger(__name__)


class Gap(NamedTuple):
    """It stands in for a `game` that cannot be exported, or with none, for all that are left."""

    code: str
    detail: str
    game: str | None = None


Exports: TypeAlias = Generator[ExportFile | Gap | None, None, None]
"""None is a game that was passed over."""


def stream_exports(parts: Parts, caller: Caller, after: str | None, **filters: Any) -> Exports:
    exports = _exports(parts, caller, after, Filters(**filters))
    # All that can refuse the request comes before the first yield.
    next(exports)
    return exports


def _exports(parts: Parts, caller: Caller, after: str | None, filters: Filters) -> Exports:
    search = filters.search(caller)
    search = replace(search, statuses=search.statuses or ["finished", "cancelled"])
    parts.limiter.spend(HISTORY, caller)
    with parts.downloads.place(caller), parts.waiting.place(caller):
        start = _place_of(parts, caller, after) if after else None
        listings = parts.ledger.catalogue.find(search, start, oldest_first=True)
        first = list(islice(listings, 1))
        yield None
        try:
            for listing in chain(first, listings):
                if caller.name not in listing.members:
                    parts.downloads.wait_for_allowance(caller)
                with parts.downloads.turn():
                    export = _export(parts, listing.id)
                yield export
        except RedisError as error:
            # Redis's own errors may quote a command, and with it hidden cards.
            log.warning("A download was cut short: %s", type(error).__name__)
            detail = "The store failed, and games are missing. Resume with `after`."
            yield Gap("store_unavailable", detail)


def _place_of(parts: Parts, caller: Caller, game_id: str) -> tuple[int, str]:
    game = parts.ledger.catalogue.listing(game_id)
    if game and (caller.is_operator or game.visibility == "public" or caller.name in game.members):
        return game.place
    raise invalid("after", "There is no such game, or it is private.")


def _export(parts: Parts, game_id: str) -> ExportFile | Gap | None:
    try:
        if at_rest := parts.ledger.vault.find(game_id):
            return export_of(parts, at_rest.game, at_rest.records)
        game = parts.ledger.load(game_id)
        records = (step.record for step in parts.ledger.history(game_id))
        # After a restore, a listing can be ahead of its game.
        return export_of(parts, game, records) if game.table.is_over else None
    except DamagedGame as damage:
        log.error("%s", damage)
        return Gap("game_damaged", str(damage), game_id)
    except NoSuchGame:
        return Gap("game_damaged", f"Game {game_id} is listed, but its record is gone.", game_id)
    except Refusal as refusal:
        return Gap(refusal.code, f"Game {game_id} is left out. {refusal.detail}", game_id)
