"""Looking up a receiver's host within a deadline. `getaddrinfo` cannot be given one, or stopped."""

import socket
import time
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, Final, TypeAlias

from rummy_workers.webhooks.guard import Endpoint
from rummy_workers.webhooks.posting import NotAnswered

_Answers: TypeAlias = Sequence[tuple[Any, ...]]

# Deliveries share a lookup that is under way, so a silent name server holds only one thread.
_under_way: Final[dict[Endpoint, Future[_Answers]]] = {}
_lock: Final = Lock()


def resolve(deadline: float, host: str, port: int, **options: Any) -> _Answers:
    """`getaddrinfo`, on a thread that is left behind at the deadline."""
    with _lock:
        if not (lookup := _under_way.get((host, port))):
            lookup = Future()
            Thread(target=_look_up, args=(lookup, host, port, options), daemon=True).start()
            _under_way[host, port] = lookup
    try:
        return lookup.result(max(0, deadline - time.monotonic()))
    except TimeoutError:
        raise NotAnswered("Looking up the URL's host took too long.") from None


def _look_up(lookup: Future[_Answers], host: str, port: int, options: dict[str, Any]) -> None:
    answers: _Answers = ()
    try:
        with suppress(OSError, UnicodeError):
            answers = socket.getaddrinfo(host, port, **options)
    finally:
        with _lock:
            del _under_way[host, port]
        lookup.set_result(answers)
