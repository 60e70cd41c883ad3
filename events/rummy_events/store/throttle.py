"""Hooks that throttle long reads."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")


class ReadThrottle:
    """They do nothing in workers. The API overrides them so that other requests keep moving."""

    def charge(self, events: int) -> None:
        """Called before that many events are read. It may raise to refuse the read."""

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        return iter(items)

    def aside(self, work: Callable[[], _T]) -> _T:
        """Run one long call that releases the GIL."""
        return work()
