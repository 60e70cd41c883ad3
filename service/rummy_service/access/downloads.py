"""The limits on downloading many games. A download is slowed down, and never cut short."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Final

from rummy_service.access.caller import Caller
from rummy_service.access.limits import DOWNLOADS_A_CALLER, OTHERS_GAMES, Limiter, TooFast

_LONGEST_REST_SECONDS: Final = 0.25


class Downloads:
    def __init__(self, limiter: Limiter) -> None:
        self._limiter, self._turn = limiter, Lock()
        self._open = Counter[str]()

    @contextmanager
    def place(self, caller: Caller) -> Iterator[None]:
        if self._limiter.is_on and self._open[caller.account] >= DOWNLOADS_A_CALLER:
            detail = f"You have {DOWNLOADS_A_CALLER} downloads open. Let one finish."
            raise TooFast(detail, seconds=5)
        self._open[caller.account] += 1
        try:
            yield
        finally:
            self._open -= Counter([caller.account])

    def wait_for_allowance(self, caller: Caller) -> None:
        """For a game that is not the caller's own."""
        while True:
            try:
                return self._limiter.spend(OTHERS_GAMES, caller)
            except TooFast as refusal:
                time.sleep(refusal.seconds)

    @contextmanager
    def turn(self) -> Iterator[None]:
        """For reading one game. All downloads together get half of this process's time."""
        with self._turn:
            began = time.monotonic()
            try:
                yield
            finally:
                time.sleep(min(time.monotonic() - began, _LONGEST_REST_SECONDS))
