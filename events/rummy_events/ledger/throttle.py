"""Hooks that throttle long reads."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")


class ReadThrottle:
    """They do nothing in workers. The API overrides them so that other requests keep moving."""

    def charge(self, events: int) -> None:
        """Called before that many are read. It may refuse."""

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        return iter(items)

    def aside(self, work: Callable[[], _T]) -> _T:
        """For one long call that lets go of the interpreter's lock."""
        return work()
