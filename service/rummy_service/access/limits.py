"""Rate limits, allowances and quotas. The counts are in Redis, so they hold across processes."""

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple, TypeVar

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis import keys, scripts
from rummy_events.store.redis.allowances import Account, Allowances, Budget
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.settings import Rate

_T = TypeVar("_T")

OPEN_GAMES: Final = 50
OPEN_GAMES_OF_AN_APP: Final = 10_000
OPEN_TOURNAMENTS: Final = 20
OPEN_TOURNAMENTS_OF_AN_APP: Final = 1000
TOKENS: Final = 20
SHARES: Final = 20
SERIES_SHARES_OF_A_HOST: Final = 10_000
INVITATIONS: Final = 3
"""How many one host may have open to one player."""
DISPUTES_A_GAME: Final = 20
LOBBY_EVENTS: Final = 500
"""Bounds the events in a lobby, so that every export is small enough to upload.

The rules already bound the rest of a game.
"""


class TooFast(Refusal):
    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__("rate_limited", detail)
        self.seconds = seconds


class Limit(NamedTuple):
    name: str
    rate: Rate

    def key(self, account: str) -> str:
        return keys.RATE(self.name, account.replace(":", "."))


NEW_PLAYERS: Final = Limit("new players from one address", Rate(100, "hour"))
WRONG_CODES: Final = Limit("wrong recovery codes from one address", Rate(20, "hour"))
NEW_GAMES: Final = Limit("new games", Rate(120, "minute"))
APP_PLAYERS: Final = Limit("new players of an app", Rate(50000, "hour"))
APP_GAMES: Final = Limit("new games of an app", Rate(6000, "minute"))
HISTORY: Final = Limit("reads of a game's past", Rate(1200, "minute"))
REPLAYS: Final = Limit("replays", Rate(120, "hour"))
DISPUTES: Final = Limit("disputes", Rate(120, "hour"))

# Each budget is large enough for the longest game. A player gets less than their address does, so
# some is left for others at that address.
READ: Final = Budget("events read", 250_000, 330_000, 20)
KEPT: Final = Budget("bytes stored", 50_000_000, 100_000_000, 3600)
UPLOADED: Final = Budget("bytes uploaded", 256 * 2**20, 384 * 2**20, 3600)
DISPUTED: Final = Budget("events disputed", 400_000, 800_000, 3600)
CPU_TIME: Final = Budget("seconds of CPU time", 6, 9, 60)

# The bytes that each thing takes in Redis, besides the body of its request.
BYTES_A_WRITE: Final = 300
BYTES_A_TABLE: Final = 4000
BYTES_A_FRAME: Final = 150


class Limiter:
    """Enforces rate limits and allowances. With no `rate`, nothing is limited."""

    def __init__(self, redis: Redis, rate: Rate | None) -> None:
        self.is_on = rate is not None
        if rate:
            tenfold = rate._replace(amount=10 * rate.amount)
            self._requests = Limit("requests without a move", rate)
            self._app_requests = Limit("requests of an app", tenfold)
            self._address_requests = Limit("requests from one address", tenfold)
        self._redis, self._count = redis, scripts.load(redis, "rate_count")
        self._allowances, self._rests_until = Allowances(redis), 0.0

    def count_request(self, caller: Caller) -> None:
        own = self._app_requests if caller.app else self._requests, caller.account
        shared = [(self._address_requests, caller.address)] * caller.shares_its_address
        self._count_all(own, *shared)

    def forgive(self, account: str) -> None:
        """Reset the request count after a move. A program may play at any speed, but not spin."""
        self._if_reachable(lambda: self._redis.delete(self._requests.key(account)))

    def spend(self, limit: Limit, caller: Caller) -> None:
        if not caller.is_operator:
            self.count(limit, caller.account)

    def count(self, limit: Limit, account: str) -> None:
        self._count_all((limit, account))

    def take_back(self, limit: Limit, account: str) -> None:
        """Undo one `count`."""
        self._if_reachable(lambda: self._redis.decr(limit.key(account)))

    def has_allowances(self, caller: Caller) -> bool:
        """Whether allowances limit this caller. The operator and its apps are exempt."""
        return self.is_on and not (caller.is_operator or caller.app)

    def charge(self, budget: Budget, caller: Caller, cost: int) -> None:
        """Charge for work before it is done. A caller who cannot pay is refused and not charged."""
        if wait := self._take(budget, caller, cost, on_credit=False):
            raise too_costly(budget, wait)

    def charge_on_credit(self, budget: Budget, caller: Caller, cost: float) -> float:
        """Charge for work that is already done. Returns the seconds until any debt is paid off."""
        return self._take(budget, caller, cost, on_credit=True)

    def _take(self, budget: Budget, caller: Caller, cost: float, *, on_credit: bool) -> float:
        if not self.has_allowances(caller):
            return 0
        take = partial(self._allowances.take, _accounts(budget, caller), cost, on_credit=on_credit)
        return self._if_reachable(take) or 0

    def _count_all(self, *counts: tuple[Limit, str]) -> None:
        names = [limit.key(account) for limit, account in counts]
        bounds = [x for (_, rate), _ in counts for x in (rate.amount, rate.seconds)]
        if over := self._if_reachable(lambda: self._count(names, bounds)):
            limit, _ = counts[over[0] - 1]
            raise _too_fast(limit.name, limit.rate, max(1, over[1]))

    def _if_reachable(self, ask: Callable[[], _T]) -> _T | None:
        """Call `ask` if limits are on. While Redis is unreachable, games go on without limits."""
        if self.is_on and time.monotonic() >= self._rests_until:
            try:
                return ask()
            except STORE_ERRORS:
                # Stop asking for a while. Otherwise every request would wait for this timeout as
                # well as its own.
                self._rests_until = time.monotonic() + 5
        return None


def _accounts(budget: Budget, caller: Caller) -> list[Account]:
    if caller.shares_its_address:
        return [budget.of_caller(caller.account), budget.of_address(caller.address)]
    return [budget.of_caller(caller.account)]


def too_costly(budget: Budget, wait: float) -> TooFast:
    name, own, shared, period = budget
    limit = f"{own:,} for a player or visitor and {shared:,} for their address, in {period} s"
    return _too_fast(name, limit, math.ceil(wait))


def _too_fast(name: str, limit: object, seconds: int) -> TooFast:
    return TooFast(f"The limit on {name} is {limit}. Try again in {seconds} s.", seconds)
