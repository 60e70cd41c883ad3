"""Long reads in an API process. Their caller pays first, and they make way for other requests."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Final, TypeVar

import gevent

from rummy_events.ledger.effort import Effort
from rummy_service.access.caller import Caller
from rummy_service.access.limits import READ, Limiter, TooFast

_T = TypeVar("_T")

# So all long reads together take about half of a process, and a move waits for one slice at most.
_SLICE_SECONDS: Final = 0.001
_REST_SECONDS: Final = 0.0005

_PAYER: Final = ContextVar[tuple[Caller, bool] | None]("payer", default=None)


class SharedEffort(Effort):
    def __init__(self, limiter: Limiter) -> None:
        self._limiter, self._turn, self._rested_at = limiter, Lock(), 0.0

    @contextmanager
    def paid_by(self, caller: Caller) -> Iterator[None]:
        """Inside this the caller can be refused. A reply that streams on after it is slowed."""
        _PAYER.set((caller, True))
        try:
            yield
        finally:
            _PAYER.set((caller, False))

    def charge(self, events: int) -> None:
        while payer := _PAYER.get():
            caller, can_be_refused = payer
            try:
                self._limiter.charge(READ, caller, events)
                return
            except TooFast as refusal:
                if can_be_refused:
                    raise
                time.sleep(refusal.seconds)

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        began = time.monotonic()
        for item in items:
            if time.monotonic() - max(began, self._rested_at) > _SLICE_SECONDS:
                # They rest one after another, so that many together are no worse than one.
                with self._turn:
                    time.sleep(_REST_SECONDS)
                self._rested_at = time.monotonic()
            yield item

    def aside(self, work: Callable[[], _T]) -> _T:
        return gevent.get_hub().threadpool.apply(work)
