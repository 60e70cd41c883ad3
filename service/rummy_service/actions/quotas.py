"""Limits on the games and tournaments that a caller creates, and who pays for workers' time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress

from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis import keys
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import (
    APP_GAMES,
    BYTES_A_TABLE,
    INVITATIONS,
    KEPT,
    NEW_GAMES,
    OPEN_GAMES,
    OPEN_GAMES_OF_AN_APP,
    OPEN_TOURNAMENTS,
    OPEN_TOURNAMENTS_OF_AN_APP,
)
from rummy_service.wiring import Services
from rummy_workers.audit_queue import BUDGETS, Payer
from rummy_workers.tasks import Kind


def check_may_set_a_table(services: Services, caller: Caller) -> None:
    check_room_for_a_game(services, caller)
    _pay_to_create(services, caller)


def check_may_hold_a_tournament(services: Services, caller: Caller) -> None:
    most = OPEN_TOURNAMENTS_OF_AN_APP if caller.app else OPEN_TOURNAMENTS
    if _count(services, caller, services.tournament_index.unfinished_of) >= most:
        raise Refusal("quota_reached", f"You direct {most} tournaments. Finish or cancel one.")
    _pay_to_create(services, caller)


def check_room_for_a_game(services: Services, caller: Caller) -> None:
    most = OPEN_GAMES_OF_AN_APP if caller.app else OPEN_GAMES
    if _count(services, caller, services.game_index.open_games) >= most:
        detail = f"You have {most} open games. Finish, resign, leave or cancel one first."
        raise Refusal("quota_reached", detail)


def _count(services: Services, caller: Caller, count: Callable[[str, float], int]) -> int:
    """While the archive is down nothing can be counted, so nobody is refused."""
    if services.limiter.is_on:
        with suppress(ArchiveUnavailable):
            return count(caller.name, 0.25)
    return 0


def _pay_to_create(services: Services, caller: Caller) -> None:
    services.limiter.spend(APP_GAMES if caller.app else NEW_GAMES, caller)
    services.limiter.charge(KEPT, caller, BYTES_A_TABLE)


@contextmanager
def inviting(
    services: Services, host: str, players: Iterable[str | None]
) -> Iterator[Callable[[], None]]:
    """Yields a check that refuses one invitation too many. Create the table inside this block.

    An app may invite its own players as often as it likes.
    """
    others = [each for each in players if each and each != host]
    accounts = services.players.accounts(others) if services.limiter.is_on else {}
    guests = [player for player, account in accounts.items() if account.app != host]

    def check() -> None:
        with suppress(ArchiveUnavailable):
            if any(services.game_index.invitations(host, x, 0.25) >= INVITATIONS for x in guests):
                detail = f"The host already has {INVITATIONS} invitations open to that player."
                raise Refusal("quota_reached", detail)

    # The lock keeps requests that come together from all passing the check.
    lock = services.redis.lock(keys.INVITING(host), timeout=10, sleep=0.01, blocking_timeout=5)
    with lock if guests else nullcontext():
        yield check


def payer_of_audit(services: Services, caller: Caller, kind: Kind) -> Payer:
    """Who pays for an audit. A caller in debt is refused here; the worker charges the real cost."""
    services.limiter.charge(BUDGETS[kind], caller, 0)
    return Payer(caller.account, caller.payer, services.limiter.has_allowances(caller))


def bill_for_bots(services: Services, caller: Caller, game_id: str) -> None:
    if services.limiter.is_on and not caller.app:
        services.queues.bot_time.bill(game_id, caller.payer)
