"""Caches each stream's head at the end of each section, so that a section can be read by itself."""

from collections.abc import Callable
from threading import Lock
from typing import Final, Generic

from cachetools import LRUCache

from rummy_proof.chain.records import H

_SECTIONS: Final = 5000


class Bookmarks(Generic[H]):
    def __init__(self, section: Callable[[H], int]) -> None:
        self._streams: LRUCache[str, tuple[H, ...]] = LRUCache(_SECTIONS, len)
        self._section, self._lock = section, Lock()

    def of(self, stream: str) -> tuple[H, ...]:
        """The stream's head shortly before each section began, in order."""
        with self._lock:
            return self._streams.get(stream, ())

    def forget(self, stream: str) -> None:
        with self._lock:
            self._streams.pop(stream, None)

    def note(self, before: H | None, after: H) -> None:
        """Keep `before` if a new section began after it."""
        if before and 0 < self._section(before) < self._section(after):
            with self._lock:
                kept = {self._section(x): x for x in (*self._streams.get(before.id, ()), before)}
                self._streams[before.id] = tuple(kept[section] for section in sorted(kept))
