"""How a process goes about a long read."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_T = TypeVar("_T")


class Effort:
    """A worker does one thing at a time, so it just gets on with it. The API overrides each."""

    def charge(self, events: int) -> None:
        """Called before that many are read. It may refuse."""

    def paced(self, items: Iterable[_T]) -> Iterator[_T]:
        return iter(items)

    def aside(self, work: Callable[[], _T]) -> _T:
        """For one long call that lets go of the interpreter's lock."""
        return work()
