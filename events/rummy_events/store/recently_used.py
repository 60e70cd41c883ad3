"""A cache for the path of a move.

cachetools' own needs a lock, and under gevent both are written in Python. A move uses this cache
about ten times, so that showed in the `throughput` benchmark.
"""

from collections import OrderedDict
from typing import Generic, TypeVar

_T = TypeVar("_T")


class RecentlyUsed(Generic[_T]):
    """Each call on the dictionary is atomic, so a race between threads costs at worst a miss."""

    def __init__(self, size: int) -> None:
        self._size, self._items = size, OrderedDict[str, _T]()

    def get(self, key: str) -> _T | None:
        try:
            self._items.move_to_end(key)
            return self._items[key]
        except KeyError:
            return None

    def put(self, key: str, value: _T) -> None:
        self._items[key] = value
        if len(self._items) > self._size:
            self._items.popitem(last=False)
