"""Limits on how many games a caller may create and have open, and who pays for workers' time."""

from contextlib import suppress

from rummy_events.store.errors import ArchiveUnavailable
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import (
    APP_GAMES,
    BYTES_A_TABLE,
    KEPT,
    NEW_GAMES,
    OPEN_GAMES,
    OPEN_GAMES_OF_AN_APP,
)
from rummy_service.wiring import Services
from rummy_workers.audit_queue import BUDGETS, Payer
from rummy_workers.tasks import Kind


def check_may_set_a_table(services: Services, caller: Caller) -> None:
    check_room_for_a_game(services, caller)
    services.limiter.spend(APP_GAMES if caller.app else NEW_GAMES, caller)
    services.limiter.charge(KEPT, caller, BYTES_A_TABLE)


def check_room_for_a_game(services: Services, caller: Caller) -> None:
    """Refuse a caller who has too many open games.

    While the archive is down the games cannot be counted, so nobody is refused.
    """
    most, count = OPEN_GAMES_OF_AN_APP if caller.app else OPEN_GAMES, 0
    if services.limiter.is_on:
        with suppress(ArchiveUnavailable):
            count = services.game_index.open_games(caller.name, timeout=0.25)
    if count >= most:
        detail = f"You have {most} open games. Finish, resign, leave or cancel one first."
        raise Refusal("quota_reached", detail)


def payer_of_audit(services: Services, caller: Caller, kind: Kind) -> Payer:
    """Who pays for an audit. A caller in debt is refused here; the worker charges the real cost."""
    services.limiter.charge(BUDGETS[kind], caller, 0)
    return Payer(caller.account, caller.payer, services.limiter.has_allowances(caller))


def bill_for_bots(services: Services, caller: Caller, game_id: str) -> None:
    if services.limiter.is_on and not caller.app:
        services.queues.bot_time.bill(game_id, caller.payer)
