"""Measuring the CPU time of each request, and charging it to the caller.

The cost is known only afterwards, so a caller can go into debt. A process learns of the debt when
it makes a charge, and remembers it. So checking for debt needs no call to Redis.
"""

import time
from dataclasses import dataclass
from threading import Lock
from typing import Final

from cachetools import TTLCache

from rummy_service.access.caller import Caller
from rummy_service.access.limits import CPU_TIME, Limiter, too_costly

# This much of each request is free, because the rate limit on requests already bounds it.
_FREE_SECONDS: Final = 0.003
# This much is free for each event read or uploaded, because those have allowances of their own.
_FREE_SECONDS_AN_EVENT: Final = 0.0001
# Smaller costs add up in this process before they are charged. So a caller who costs little is
# never stopped by the debt of others at the same address.
_LEAST_CHARGE_SECONDS: Final = 0.05
_REMEMBERED_CALLERS: Final = 10_000


class Meter:
    """The CPU time of one request. It must be paused while other requests have the thread."""

    def __init__(self) -> None:
        self._unpaid, self._since = -_FREE_SECONDS, time.thread_time()

    def pause(self) -> None:
        self._unpaid += time.thread_time() - self._since

    def resume(self) -> None:
        self._since = time.thread_time()

    def allow_for_an_event(self) -> None:
        self._unpaid -= _FREE_SECONDS_AN_EVENT

    def collect(self) -> float:
        """Return the CPU seconds used since the last call, less those that are free."""
        self.pause()
        self.resume()
        due = max(self._unpaid, 0)
        self._unpaid -= due
        return due


@dataclass
class _Balance:
    saved_up: float = 0
    in_debt_until: float = 0


class CpuAccounts:
    def __init__(self, limiter: Limiter) -> None:
        self._limiter, self._lock = limiter, Lock()
        self._balances = TTLCache[str, _Balance](_REMEMBERED_CALLERS, ttl=CPU_TIME.seconds)

    def charge(self, caller: Caller, seconds: float) -> None:
        if not (seconds and self._limiter.is_on):
            return
        with self._lock:
            balance = self._balances.setdefault(caller.account, _Balance())
        balance.saved_up += seconds
        if balance.saved_up >= _LEAST_CHARGE_SECONDS:
            due, balance.saved_up = balance.saved_up, 0
            wait = self._limiter.charge_on_credit(CPU_TIME, caller, due)
            balance.in_debt_until = time.monotonic() + wait
            with self._lock:
                self._balances[caller.account] = balance

    def seconds_in_debt(self, caller: Caller) -> float:
        """How long until the caller's debt is paid off, or 0."""
        with self._lock:
            balance = self._balances.get(caller.account)
        return max(balance.in_debt_until - time.monotonic(), 0) if balance else 0

    def check(self, caller: Caller) -> None:
        if wait := self.seconds_in_debt(caller):
            raise too_costly(CPU_TIME, wait)
