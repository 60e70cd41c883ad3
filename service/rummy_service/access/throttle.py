"""Throttles long work in an API process. The caller is charged, and other requests keep moving."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Final, NamedTuple, ParamSpec, TypeVar

import gevent
import greenlet

from rummy_events.store.throttle import ReadThrottle
from rummy_service.access.caller import Caller
from rummy_service.access.cpu_time import CpuAccounts, Meter
from rummy_service.access.fair_locks import FairLocks
from rummy_service.access.limits import CPU_TIME, READ, Limiter, TooFast
from rummy_service.access.preemption import Preemption

_T = TypeVar("_T")
_P = ParamSpec("_P")

_SLICE_SECONDS: Final = 0.001
# The longest pauses between slices of work, measured in slices. One long read gets half of the
# process's time. Reads from many addresses get a fifth together, and many from one address a tenth.
_LONGEST_PAUSE: Final = 4
_LONGEST_PAUSE_OF_AN_ADDRESS: Final = 8
# This many items are read without a pause, so a move's reads never queue behind a long read.
_FREE_ITEMS: Final = 20
# Long work waits up to this long for moves to finish. A move calls Redis several times, and would
# otherwise wait for a slice after each call.
_LONGEST_WAIT_FOR_MOVES_SECONDS: Final = 0.025


class _Payer(NamedTuple):
    caller: Caller
    meter: Meter | None
    """None once the reply has begun, when the request can no longer be refused."""


_PAYER: Final = ContextVar[_Payer | None]("payer", default=None)


class SharedThrottle(ReadThrottle):
    def __init__(self, limiter: Limiter, *, has_greenlets: bool) -> None:
        """Without greenlets each request has a thread, which Python interrupts by itself."""
        self._limiter, self.cpu = limiter, CpuAccounts(limiter)
        self._locks, self._rested_at = FairLocks(), 0.0
        self._pausing = Counter[str]()
        self._preemption = Preemption(self._give_way, _SLICE_SECONDS) if has_greenlets else None
        self._running: Meter | None = None
        self._moves = set[object]()
        if has_greenlets and limiter.is_on:
            greenlet.settrace(self._switch_meters)

    @contextmanager
    def paid_by(self, caller: Caller) -> Iterator[None]:
        """Charge the work in this block to the caller, who is refused if over an allowance.

        A reply that goes on streaming after the block is slowed instead.
        """
        self._running = meter = Meter()
        _PAYER.set(_Payer(caller, meter))
        try:
            yield
        finally:
            _PAYER.set(_Payer(caller, None))
            self.cpu.charge(caller, meter.collect())

    @contextmanager
    def free_of_charge(self) -> Iterator[None]:
        """For work that must finish whatever it costs. It still gives way to other requests."""
        paying = _PAYER.set(None)
        try:
            yield
        finally:
            _PAYER.reset(paying)

    @contextmanager
    def moving(self) -> Iterator[None]:
        """Give a move priority over long work, until the move itself runs long."""
        self._moves.add(current := greenlet.getcurrent())
        try:
            yield
        finally:
            self._moves.discard(current)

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
        """Queue behind any paused long work. Call this before work that no move needs.

        Many short pieces of such work delay moves as much as one long piece does.
        """
        if self._pausing:
            self._give_way()

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        began, payer = time.monotonic(), _PAYER.get()
        for count, item in enumerate(items):
            if payer and payer.meter:
                payer.meter.allow_for_an_event()
            now = time.monotonic()
            if count > _FREE_ITEMS and now - max(began, self._rested_at) > _SLICE_SECONDS:
                self._give_way()
            yield item

    def compute(self, work: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Call a pure function. If it takes long, other requests are served in the meantime."""
        call = partial(work, *args, **kwargs)
        return self._preemption.run(call) if self._preemption else call()

    def aside(self, work: Callable[[], _T]) -> _T:
        return gevent.get_hub().threadpool.apply(work)

    def _give_way(self) -> None:
        """Wait for the next slice. Addresses take turns, and so do the tokens at each address."""
        caller, meter = _PAYER.get() or _Payer(Caller(), None)
        address, holding = caller.payer, self._locks.holding
        self._moves.discard(greenlet.getcurrent())
        self._pausing[address] += 1
        try:
            if meter:
                self.cpu.charge(caller, meter.collect())
            with holding("token", caller.account):
                if self.cpu.seconds_in_debt(caller):
                    # A caller in debt is slowed to the rate at which the allowance refills. This
                    # covers work that has already begun, and work that is never refused.
                    with holding("debtors", address):
                        time.sleep(_SLICE_SECONDS * CPU_TIME.seconds / CPU_TIME.by_caller)
                with holding("address", address):
                    if others := min(self._pausing[address] - 1, _LONGEST_PAUSE_OF_AN_ADDRESS):
                        time.sleep(_SLICE_SECONDS * others)
                    with holding("process"):
                        time.sleep(_SLICE_SECONDS * min(len(self._pausing), _LONGEST_PAUSE))
                        self._wait_for_moves()
        finally:
            self._pausing[address] -= 1
            if not self._pausing[address]:
                del self._pausing[address]
        self._rested_at = time.monotonic()

    def _wait_for_moves(self) -> None:
        stop = time.monotonic() + _LONGEST_WAIT_FOR_MOVES_SECONDS
        while self._moves and time.monotonic() < stop:
            time.sleep(2 * _SLICE_SECONDS)

    def _switch_meters(self, *_: object) -> None:
        """greenlet calls this after each switch, in the greenlet that now runs."""
        if self._running:
            self._running.pause()
        self._running = payer.meter if (payer := _PAYER.get()) else None
        if self._running:
            self._running.resume()
