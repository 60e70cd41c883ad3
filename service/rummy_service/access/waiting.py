"""Limits on long polls and streams. Each holds a connection, so each process counts its own."""

import resource
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from rummy_service.access.caller import Caller
from rummy_service.access.limits import TooFast
from rummy_service.settings import MAX_CONNECTIONS

_WAITS_A_CALLER: Final = 100
_WAITS_AN_ADDRESS: Final = 1000


class WaitingRoom:
    def __init__(self, *, limited: bool) -> None:
        # A fifth of the process's connections is always left free for commands.
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        self._room = int(0.8 * (files if 0 < files < MAX_CONNECTIONS else MAX_CONNECTIONS))
        self._is_limited = limited
        self._waiting: dict[tuple[int, str], dict[object, Caller]] = {}
        self._total = 0

    @contextmanager
    def place(self, caller: Caller) -> Iterator[None]:
        groups = [(_WAITS_A_CALLER, caller.account), (_WAITS_AN_ADDRESS, caller.payer)]
        if self._total >= self._room or (self._is_limited and any(map(self._is_full, groups))):
            raise TooFast("Too many streams and long polls are open. Close one.", seconds=5)
        place = object()
        for group in groups:
            self._waiting.setdefault(group, {})[place] = caller
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            for group in groups:
                del self._waiting[group][place]
                if not self._waiting[group]:
                    del self._waiting[group]

    def _is_full(self, group: tuple[int, str]) -> bool:
        # A stream notices a hang-up only at its next write, so skip callers who have hung up.
        most, callers = group[0], self._waiting.get(group, {}).values()
        return most <= len(callers) and most <= sum(not x.has_hung_up() for x in list(callers))
