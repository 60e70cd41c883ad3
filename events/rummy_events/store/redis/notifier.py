"""Waking whoever waits on a stream. One subscription serves a whole process.

A message only says "look again", and for an append how far. The stream is the truth, so a lost
message loses nothing.
"""

import logging
import time
from collections.abc import Iterator
from math import inf
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import Final, NamedTuple, TypeAlias

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS

log = logging.getLogger(__name__)

CHANNEL: Final = "games"
_QUIET_SECONDS: Final = 2


class Look(NamedTuple):
    is_quiet: bool = False
    """Whether nothing has been heard for a while."""
    seq: int | None = None
    """The stream's last event, if all that has been heard since the last look is appends."""


_Waiter: TypeAlias = "SimpleQueue[int | None]"
"""What a waiter has yet to hear: the seq of each append, or None for anything else."""


class Notifier:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._wakeups: dict[bytes, set[_Waiter]] = {}
        self._lock = Lock()
        self._subscriber: Thread | None = None
        self._closed = Event()

    def watch(self, stream: str, every: float, seconds: float = inf) -> Iterator[Look]:
        """Yield whenever the caller should read the stream: at once, whenever it may have moved,
        and after `every` seconds of quiet.

        This ends after `seconds`, or when the process is stopping.
        """
        stop, look = time.monotonic() + seconds, Look()
        waiter: _Waiter = SimpleQueue()
        name = stream.encode()
        with self._lock:
            self._wakeups.setdefault(name, set()).add(waiter)
            if self._subscriber is None:
                self._subscriber = Thread(target=self._subscribe, daemon=True)
                self._subscriber.start()
        try:
            while True:
                yield look
                if (left := stop - time.monotonic()) <= 0 or self._closed.is_set():
                    return
                look = _next_look(waiter, min(left, every))
        finally:
            with self._lock:
                self._wakeups[name].remove(waiter)
                if not self._wakeups[name]:
                    del self._wakeups[name]

    def close(self) -> None:
        """Wake every waiter for the last time, so that the process can stop."""
        self._closed.set()
        self._wake(*self._wakeups)

    def _subscribe(self) -> None:
        while not self._closed.is_set():
            try:
                self._listen()
            except STORE_ERRORS as error:
                log.warning("The subscriber is waiting for Redis: %s", error)
                self._closed.wait(0.5)

    def _listen(self) -> None:
        with self._redis.pubsub() as subscription:
            subscription.subscribe(CHANNEL)
            is_pinged = False
            while not self._closed.is_set():
                message = subscription.get_message(timeout=_QUIET_SECONDS)
                if message is None and is_pinged:
                    return
                if is_pinged := message is None:
                    subscription.ping()
                elif message["type"] == "message":
                    stream, _, seq = message["data"].partition(b" ")
                    self._wake(stream, seq=int(seq) if seq.isdigit() else None)
                elif message["type"] == "subscribe":
                    # Anything may have happened while there was no subscription.
                    self._wake(*self._wakeups)

    def _wake(self, *streams: bytes, seq: int | None = None) -> None:
        for stream in streams:
            for waiter in tuple(self._wakeups.get(stream, ())):
                waiter.put(seq)


def _next_look(waiter: _Waiter, seconds: float) -> Look:
    try:
        seq = waiter.get(timeout=seconds)
    except Empty:
        return Look(is_quiet=True)
    while not waiter.empty():
        later = waiter.get()
        seq = seq and later
    return Look(seq=seq)
