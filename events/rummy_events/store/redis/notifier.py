"""Waking whoever waits on a stream. One subscription serves a whole process.

A message only says "look again". The stream is the truth, so a lost message loses nothing.
"""

import logging
import time
from collections.abc import Iterator
from math import inf
from threading import Event, Lock, Thread
from typing import Final

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS

log = logging.getLogger(__name__)

CHANNEL: Final = "games"
_QUIET_SECONDS: Final = 2


class Notifier:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._wakeups: dict[bytes, set[Event]] = {}
        self._lock = Lock()
        self._subscriber: Thread | None = None
        self._closed = Event()

    def watch(self, stream: str, every: float, seconds: float = inf) -> Iterator[bool]:
        """Yield whenever the caller should read the stream: at once, whenever it may have moved,
        and after `every` seconds of quiet. The value says whether it was quiet.

        This ends after `seconds`, or when the process is stopping.
        """
        stop, is_quiet = time.monotonic() + seconds, False
        wakeup, name = Event(), stream.encode()
        with self._lock:
            self._wakeups.setdefault(name, set()).add(wakeup)
            if self._subscriber is None:
                self._subscriber = Thread(target=self._subscribe, daemon=True)
                self._subscriber.start()
        try:
            while True:
                wakeup.clear()
                yield is_quiet
                if (left := stop - time.monotonic()) <= 0 or self._closed.is_set():
                    return
                is_quiet = not wakeup.wait(min(left, every))
        finally:
            with self._lock:
                self._wakeups[name].remove(wakeup)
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
                    self._wake(message["data"])
                elif message["type"] == "subscribe":
                    # Anything may have happened while there was no subscription.
                    self._wake(*self._wakeups)

    def _wake(self, *streams: bytes) -> None:
        with self._lock:
            for stream in streams:
                for wakeup in self._wakeups.get(stream, ()):
                    wakeup.set()
