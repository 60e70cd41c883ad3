"""Charges the workers' time to whoever created the game. Past their allowance, games slow down.

Each slice of time is booked before it is played, on credit if need be. The game then waits until
the debt is paid off. So a payer's games take turns, and all of them make progress.
"""

import time
from contextlib import suppress
from typing import Final, NamedTuple, cast

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis import keys
from rummy_events.store.redis.allowances import Allowance, Allowances

# Long enough that RQ's cost per job is small, short enough that other games barely wait.
SLICE_SECONDS: Final = 0.025

ALLOWANCE: Final = Allowance("seconds of bots' time", 300, 3600)
_REMEMBERED_SECONDS: Final = 24 * 3600


class Slice(NamedTuple):
    payer: str = ""
    wait: float = 0
    """Seconds until it may be played."""


class BotTime:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._allowances = redis, Allowances(redis)

    def bill(self, game: str, payer: str) -> None:
        """Record who pays for a game. A game with no payer is not limited."""
        with suppress(*STORE_ERRORS):
            together = self._redis.pipeline(transaction=True)
            together.hset(keys.PAYER(game), "payer", payer)
            together.expire(keys.PAYER(game), _REMEMBERED_SECONDS)
            together.execute()

    def book(self, game: str) -> Slice:
        key = keys.PAYER(game)
        stored, booked = cast("list[bytes | None]", self._redis.hmget(key, ["payer", "booked"]))
        if not stored:
            return Slice()
        payer = stored.decode()
        self._redis.expire(key, _REMEMBERED_SECONDS)
        if not booked:
            wait = self._allowances.take([(ALLOWANCE, payer)], SLICE_SECONDS, on_credit=True)
            if wait:
                self._redis.hset(key, "booked", str(time.time() + wait))
        # A longer wait was booked before the clock was put back.
        elif not 0 < (wait := float(booked) - time.time()) < ALLOWANCE.seconds:
            self._redis.hdel(key, "booked")
            wait = 0
        return Slice(payer, wait)

    def settle(self, booked: Slice, seconds_used: float) -> None:
        if booked.payer:
            rest = seconds_used - SLICE_SECONDS
            self._allowances.take([(ALLOWANCE, booked.payer)], rest, on_credit=True)
