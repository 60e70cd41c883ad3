"""Rate limits and quotas. The counts are in Redis, so they hold across processes."""

import time
from contextlib import suppress
from typing import Final, NamedTuple

from limits import RateLimitItem, parse
from redis import Redis, RedisError

from rummy_events.store import keys, scripts
from rummy_game.refusals import Refusal
from rummy_service.access.caller import Caller

OPEN_GAMES: Final = 50
OPEN_GAMES_OF_AN_APP: Final = 10_000
TOKENS: Final = 20
DOWNLOADS_A_CALLER: Final = 2
SHARES: Final = 20
DISPUTES_A_GAME: Final = 20
LOBBY_EVENTS: Final = 500
"""The rules bound the rest of a game. This bounds its lobby, so that any export can be uploaded."""


class TooFast(Refusal):
    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__("rate_limited", detail)
        self.seconds = seconds


class Limit(NamedTuple):
    name: str
    rate: RateLimitItem

    def key(self, account: str) -> str:
        return keys.RATE(self.name, account.replace(":", "."))


NEW_PLAYERS: Final = Limit("new players from one address", parse("100/hour"))
NEW_GAMES: Final = Limit("new games", parse("120/minute"))
APP_PLAYERS: Final = Limit("new players of an app", parse("50000/hour"))
APP_GAMES: Final = Limit("new games of an app", parse("6000/minute"))
HISTORY: Final = Limit("reads of a whole game", parse("1200/minute"))
OTHERS_GAMES: Final = Limit("downloads of other people's games", parse("100/10 seconds"))
REPLAYS: Final = Limit("replays", parse("120/hour"))
DISPUTES: Final = Limit("disputes", parse("120/hour"))
UPLOADS: Final = Limit("uploaded megabytes", parse("256/hour"))


class Limiter:
    """With no `rate`, nothing is limited.

    The counting is done here, since the Redis storage of `limits` does not support this redis-py.
    """

    def __init__(self, redis: Redis, rate: RateLimitItem | None) -> None:
        self._requests = Limit("requests without a move", rate) if rate else None
        self._app_requests = None
        if rate:
            tenfold = type(rate)(10 * rate.amount, rate.multiples)
            self._app_requests = Limit("requests of an app", tenfold)
        self._redis, self._count = redis, scripts.load(redis, "rate_count")
        self._rests_until = 0.0

    @property
    def is_on(self) -> bool:
        return self._requests is not None

    def count_request(self, caller: Caller) -> None:
        if limit := self._app_requests if caller.app else self._requests:
            self.count(limit, caller.account)

    def forgive(self, account: str) -> None:
        """A move starts the count afresh: a program may play as fast as it can, but not spin."""
        if self._requests and time.monotonic() >= self._rests_until:
            with suppress(RedisError):
                self._redis.delete(self._requests.key(account))

    def spend(self, limit: Limit, caller: Caller, cost: int = 1) -> None:
        if not caller.is_operator:
            self.count(limit, caller.account, cost)

    def count(self, limit: Limit, account: str, cost: int = 1) -> None:
        """Games go on unthrottled while the counts cannot be reached."""
        if not self.is_on or time.monotonic() < self._rests_until:
            return
        try:
            count, left = self._count((limit.key(account),), (cost, limit.rate.get_expiry()))
            if count > limit.rate.amount:
                seconds = max(1, left)
                detail = f"The limit on {limit.name} is {limit.rate}. Try again in {seconds} s."
                raise TooFast(detail, seconds)
        except RedisError:
            # Or each request would wait for this timeout as well as its own.
            self._rests_until = time.monotonic() + 5
