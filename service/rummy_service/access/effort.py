"""Long reads in an API process. Their caller pays first, and they make way for other requests."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Event
from typing import Final, TypeVar

import gevent

from rummy_events.ledger.effort import Effort
from rummy_service.access.caller import Caller
from rummy_service.access.limits import READ, Limiter, TooFast

_T = TypeVar("_T")

_SLICE_SECONDS: Final = 0.001
# In slices. One long read gets half of a process, and a crowd of them a fifth.
_LONGEST_REST: Final = 4
# What a move reads never waits behind a long read.
_FREE_ITEMS: Final = 20

_PAYER: Final = ContextVar[tuple[Caller, bool] | None]("payer", default=None)


class SharedEffort(Effort):
    def __init__(self, limiter: Limiter) -> None:
        self._limiter, self._line, self._rested_at = limiter, deque[Event](), 0.0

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
                break
            except TooFast as refusal:
                if can_be_refused:
                    raise
                time.sleep(refusal.seconds)
        # Many short reads together are as bad as a long one.
        if self._line:
            self._rest()

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        began = time.monotonic()
        for count, item in enumerate(items):
            now = time.monotonic()
            if count > _FREE_ITEMS and now - max(began, self._rested_at) > _SLICE_SECONDS:
                self._rest()
            yield item

    def aside(self, work: Callable[[], _T]) -> _T:
        return gevent.get_hub().threadpool.apply(work)

    def _rest(self) -> None:
        """One after another, so that many together are no worse than one. Under a lock, whoever
        had just let go of it would take it again."""
        self._line.append(turn := Event())
        try:
            if self._line[0] is not turn:
                turn.wait()
            time.sleep(_SLICE_SECONDS * min(len(self._line), _LONGEST_REST))
        finally:
            self._line.remove(turn)
            with suppress(IndexError):
                self._line[0].set()
        self._rested_at = time.monotonic()
