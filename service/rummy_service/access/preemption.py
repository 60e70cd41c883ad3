"""Interrupting a long computation, so that other requests can be served in the middle of it.

The rules and the bots are pure, and never yield. So a timer's signal interrupts them. Python runs
the handler in the greenlet that is computing, and there it can wait as any other code does.
"""

import signal
import time
from collections.abc import Callable
from typing import Final, TypeVar

_T = TypeVar("_T")

# Nearly every move and view is done within this, and so is never interrupted.
_FIRST_SLICE_SECONDS: Final = 0.002


class Preemption:
    """Only for the main thread of a process that gevent has patched."""

    def __init__(self, give_way: Callable[[], None], slice_seconds: float) -> None:
        self._give_way, self._slice_seconds = give_way, slice_seconds
        self._slice_ends: float | None = None
        signal.signal(signal.SIGALRM, self._interrupt)
        # Each signal writes a byte to gunicorn's wake-up pipe, which its gevent worker never reads.
        signal.set_wakeup_fd(signal.set_wakeup_fd(-1), warn_on_full_buffer=False)

    def run(self, work: Callable[[], _T]) -> _T:
        """`work` must do no I/O and hold no lock, since it can be stopped at any line."""
        self._start(_FIRST_SLICE_SECONDS)
        try:
            return work()
        finally:
            self._slice_ends = None
            signal.setitimer(signal.ITIMER_REAL, 0)

    def _start(self, seconds: float) -> None:
        self._slice_ends = time.thread_time() + seconds
        signal.setitimer(signal.ITIMER_REAL, seconds)

    def _interrupt(self, *_: object) -> None:
        if self._slice_ends is None:
            return
        # The timer measures wall time, because CPU timers are too coarse. It also runs while the
        # process is off the CPU, so restart it if much of the slice is unused.
        if (left := self._slice_ends - time.thread_time()) > self._slice_seconds / 4:
            self._start(left)
            return
        self._slice_ends = None
        self._give_way()
        self._start(self._slice_seconds)
