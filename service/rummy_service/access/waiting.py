"""The limit on long polls and streams. Each holds a connection, so it is counted by process."""

import resource
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from rummy_service.access.caller import Caller
from rummy_service.access.limits import TooFast
from rummy_service.settings import MAX_CONNECTIONS

_WAITS_A_CALLER: Final = 100


class WaitingRoom:
    def __init__(self, *, limited: bool) -> None:
        # A fifth of the process's connections is always left free for commands.
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        self._room = int(0.8 * (files if 0 < files < MAX_CONNECTIONS else MAX_CONNECTIONS))
        self._room_each = _WAITS_A_CALLER if limited else self._room
        self._waiting: dict[str, dict[object, Caller]] = {}
        self._total = 0

    @contextmanager
    def place(self, caller: Caller) -> Iterator[None]:
        # A stream notices a hang-up only when it next writes, so those are not held against anyone.
        others = list(self._waiting.get(caller.account, {}).values())
        is_greedy = self._room_each <= len(others) and self._room_each <= sum(
            not each.has_hung_up() for each in others
        )
        if is_greedy or self._total >= self._room:
            raise TooFast("Too many streams and long polls are open. Close one.", seconds=5)
        place, own = object(), self._waiting.setdefault(caller.account, {})
        own[place] = caller
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            del own[place]
            if not own:
                del self._waiting[caller.account]
