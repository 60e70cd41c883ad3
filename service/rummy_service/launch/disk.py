"""Keeping the private Redis readable while its disk is full.

With `appendfsync always`, Redis exits at the first write that fails. So on a full disk Redis is
told to refuse clients' writes. It is also switched to `everysec`, so that it survives the failure
of its own writes, such as when a key expires.
"""

import logging
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Final

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS

log = logging.getLogger(__name__)

_LEAST_FREE_BYTES: Final = 2**21
_WHEN_FULL: Final = {"min-replicas-to-write": "1", "appendfsync": "everysec"}
_OTHERWISE: Final = {"min-replicas-to-write": "0", "appendfsync": "always"}


class Disk:
    def __init__(self, folder: Path) -> None:
        self._folder, self.is_full = folder, False

    def settings(self) -> dict[str, str]:
        """The settings with which to start Redis, given the free space now."""
        self._note(self._lacks_room())
        return _WHEN_FULL if self.is_full else _OTHERWISE

    def watch(self, redis: Redis) -> None:
        if (is_full := self._lacks_room()) != self.is_full:
            settings = _WHEN_FULL if is_full else _OTHERWISE
            with suppress(*STORE_ERRORS):
                redis.config_set(*(word for pair in settings.items() for word in pair))
                self._note(is_full)

    def _lacks_room(self) -> bool:
        # A full disk needs twice the room to count as free again, so that the state does not flap.
        needed = 2 * _LEAST_FREE_BYTES if self.is_full else _LEAST_FREE_BYTES
        return shutil.disk_usage(self._folder).free < needed

    def _note(self, is_full: bool) -> None:
        if is_full != self.is_full:
            state = "is full: games can be read but not played" if is_full else "has room again"
            log.warning("The disk of %s %s.", self._folder, state)
        self.is_full = is_full
