"""Long work in an API process. Its caller pays for it, and it gives way to other requests."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Final, NamedTuple, ParamSpec, TypeVar

import gevent
import greenlet

from rummy_events.ledger.effort import Effort
from rummy_service.access.caller import Caller
from rummy_service.access.cpu_time import CpuAccounts, Meter
from rummy_service.access.fair_locks import FairLocks
from rummy_service.access.limits import CPU_TIME, READ, Limiter, TooFast
from rummy_service.access.preemption import Preemption

_T = TypeVar("_T")
_P = ParamSpec("_P")

_SLICE_SECONDS: Final = 0.001
# In slices. One long read gets half of a process, and a crowd of them a fifth.
_LONGEST_REST: Final = 4
# What a move reads never waits behind a long read.
_FREE_ITEMS: Final = 20


class _Payer(NamedTuple):
    caller: Caller
    meter: Meter | None
    """None once the reply has begun, and so can no longer be a refusal."""


_PAYER: Final = ContextVar[_Payer | None]("payer", default=None)


class SharedEffort(Effort):
    def __init__(self, limiter: Limiter, *, has_greenlets: bool) -> None:
        """Without greenlets each request has a thread, which Python interrupts by itself."""
        self._limiter, self.cpu = limiter, CpuAccounts(limiter)
        self._locks, self._resting, self._rested_at = FairLocks(), 0, 0.0
        self._preemption = Preemption(self._rest, _SLICE_SECONDS) if has_greenlets else None
        self._running: Meter | None = None
        if has_greenlets and limiter.is_on:
            greenlet.settrace(self._switch_meters)

    @contextmanager
    def paid_by(self, caller: Caller) -> Iterator[None]:
        """Inside this the caller can be refused. A reply that streams on after it is slowed."""
        self._running = meter = Meter()
        _PAYER.set(_Payer(caller, meter))
        try:
            yield
        finally:
            _PAYER.set(_Payer(caller, None))
            self.cpu.charge(caller, meter.collect())

    def charge(self, events: int) -> None:
        while payer := _PAYER.get():
            try:
                self._limiter.charge(READ, payer.caller, events)
                break
            except TooFast as refusal:
                if payer.meter:
                    raise
                time.sleep(refusal.seconds)
        self.wait_for_turn()

    def wait_for_turn(self) -> None:
        """Before work that no move needs. Many short pieces of it are as bad as a long one."""
        if self._resting:
            self._rest()

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        began, payer = time.monotonic(), _PAYER.get()
        for count, item in enumerate(items):
            if payer and payer.meter:
                payer.meter.allow_for_an_event()
            now = time.monotonic()
            if count > _FREE_ITEMS and now - max(began, self._rested_at) > _SLICE_SECONDS:
                self._rest()
            yield item

    def compute(self, work: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Call a pure function. If it takes long, other requests are served in the meantime."""
        call = partial(work, *args, **kwargs)
        return self._preemption.run(call) if self._preemption else call()

    def aside(self, work: Callable[[], _T]) -> _T:
        return gevent.get_hub().threadpool.apply(work)

    def _rest(self) -> None:
        """Wait for the next slice. Addresses take turns, and so do the tokens at each address."""
        caller, meter = _PAYER.get() or _Payer(Caller(), None)
        self._resting += 1
        try:
            if meter:
                self.cpu.charge(caller, meter.collect())
            with self._locks.holding("token", caller.account):
                if self.cpu.seconds_in_debt(caller):
                    # Work that has begun, or is never refused, slows to the allowance's own rate.
                    with self._locks.holding("debtors", caller.payer):
                        time.sleep(_SLICE_SECONDS * CPU_TIME.seconds / CPU_TIME.by_token)
                with self._locks.holding("address", caller.payer), self._locks.holding("process"):
                    time.sleep(_SLICE_SECONDS * min(self._resting, _LONGEST_REST))
        finally:
            self._resting -= 1
        self._rested_at = time.monotonic()

    def _switch_meters(self, *_: object) -> None:
        """greenlet calls this after each switch, in the greenlet that now runs."""
        if self._running:
            self._running.pause()
        self._running = payer.meter if (payer := _PAYER.get()) else None
        if self._running:
            self._running.resume()
