"""The interface that each kind of database implements for the archive."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Final, TypeVar

from sqlalchemy import Connection, Engine

_T = TypeVar("_T")

LONGEST_LOCK_WAIT_SECONDS: Final = 60


class Unsuitable(Exception):
    """The database is not set up to store the archive safely. The message says why."""


class Locked(TimeoutError):
    """The database answers, but another connection has held a lock for too long."""

    def __init__(self) -> None:
        super().__init__("it is locked")


class Backend(ABC):
    engine: Engine

    @abstractmethod
    def transact(self, work: Callable[[Connection], _T], seconds: float) -> _T:
        """Run `work` in one durable transaction, or give up after `seconds`.

        `work` may be run again after a rollback. Other requests are served while this waits.
        """

    @abstractmethod
    def is_a_bug(self, error: BaseException) -> bool:
        """Whether the driver's error blames the statement, rather than the database's state."""

    @abstractmethod
    def check_settings(self, db: Connection) -> None:
        """Raise `Unsuitable` unless the database is set up as the archive needs."""

    @abstractmethod
    def lock_schema(self, db: Connection) -> None:
        """Keep other starting processes out until this transaction ends."""

    def close(self) -> None:
        self.engine.dispose()
