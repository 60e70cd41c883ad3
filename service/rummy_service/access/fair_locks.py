"""Locks that are granted in the order in which they were requested.

With an ordinary lock, the holder who had just released it would take it again.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock


class FairLocks:
    def __init__(self) -> None:
        self._queues: dict[tuple[str, ...], deque[Event]] = {}
        self._lock = Lock()

    @contextmanager
    def holding(self, *name: str) -> Iterator[None]:
        with self._lock:
            queue = self._queues.setdefault(name, deque())
            queue.append(turn := Event())
        try:
            if queue[0] is not turn:
                turn.wait()
            yield
        finally:
            with self._lock:
                queue.remove(turn)
                if queue:
                    queue[0].set()
                else:
                    del self._queues[name]
