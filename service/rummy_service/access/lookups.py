"""Looking up a host name that a caller chose. Its name server may be very slow."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final

from gevent import monkey
from gevent.threadpool import ThreadPool

from rummy_service.access.fair_locks import FairLocks

_THREADS: Final = 16


class Lookups:
    """gevent's own lookups share a few threads with SQLite, so these have threads of their own."""

    def __init__(self, *, has_greenlets: bool) -> None:
        self._pool, self._locks = ThreadPool(_THREADS) if has_greenlets else None, FairLocks()

    def resolve(self, caller: str, *args: Any, **options: Any) -> Sequence[tuple[Any, ...]]:
        """`getaddrinfo`, one at a time for each caller."""
        if self._pool is None:
            return socket.getaddrinfo(*args, **options)
        getaddrinfo, found = monkey.get_original("_socket", "getaddrinfo"), []

        def look_up() -> None:
            # gevent would print the traceback of an error in one of its threads.
            with suppress(OSError, UnicodeError):
                found.extend(getaddrinfo(*args, **options))

        with self._locks.holding(caller):
            self._pool.apply(look_up)
        return found
