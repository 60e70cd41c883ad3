"""The archive in a SQLite file, which several processes on one host share."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final, TypeVar

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from rummy_events.store.archive.backend import (
    LONGEST_LOCK_WAIT_SECONDS,
    Backend,
    Locked,
    Unsuitable,
)

_T = TypeVar("_T")

_OLDEST: Final = (3, 35)
"""The first version with `RETURNING`."""
_LOG_BYTES: Final = 8_000_000
_LONGEST_PAUSE_SECONDS: Final = 0.02
_STEPS_BETWEEN_LOOKS_AT_THE_CLOCK: Final = 100_000
_BUGS: Final = (
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_MISUSE,
    sqlite3.SQLITE_RANGE,
    sqlite3.SQLITE_TOOBIG,
)


class Sqlite(Backend):
    def __init__(self, url: URL) -> None:
        self.path = Path(url.database or "")
        self.engine = create_engine(
            url,
            # SQLite's own wait for a lock would stop every request in the process.
            connect_args={"timeout": 0},
            max_overflow=-1,
            # Errors are logged, and a statement's parameters may be a game's secret.
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _configure)

    def make_file(self) -> None:
        """Create the file. It holds the secrets of games in play, so only its owner may read it."""
        # Closing a file drops this process's locks on it, so one that exists is left alone.
        with suppress(FileExistsError):
            os.close(os.open(self.path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600))

    def transact(self, work: Callable[[Connection], _T], seconds: float) -> _T:
        began, pause = time.monotonic(), 0.001
        while True:
            try:
                return self._try(work, began + seconds)
            except OperationalError as error:
                if _code(error.orig) != sqlite3.SQLITE_BUSY:
                    raise
                if time.monotonic() + pause > began + min(seconds, LONGEST_LOCK_WAIT_SECONDS):
                    raise Locked from None
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    def is_a_bug(self, error: BaseException) -> bool:
        return _code(error) in _BUGS

    def check_settings(self, db: Connection) -> None:
        if sqlite3.sqlite_version_info < _OLDEST:
            has, needs = (".".join(map(str, x)) for x in (sqlite3.sqlite_version_info, _OLDEST))
            raise Unsuitable(f"this Python has SQLite {has}, and {needs} or later is needed")
        if not os.access(self.path, os.W_OK):
            raise Unsuitable(f"this user may not write to {self.path}")
        # This takes no lock unless the file is new, or is a copy that was made in another mode.
        if db.exec_driver_sql("PRAGMA journal_mode = WAL").scalar() != "wal":
            raise Unsuitable("its file system does not support SQLite's write-ahead log")

    def lock_schema(self, db: Connection) -> None:
        db.exec_driver_sql("BEGIN IMMEDIATE")

    def _try(self, work: Callable[[Connection], _T], deadline: float) -> _T:
        with self.engine.connect() as db:
            driver: Any = db.connection.driver_connection
            driver.set_progress_handler(
                lambda: time.monotonic() > deadline, _STEPS_BETWEEN_LOOKS_AT_THE_CLOCK
            )
            try:
                result, has_written = work(db), driver.in_transaction
            finally:
                driver.set_progress_handler(None, 0)
            db.commit()
            if has_written:
                # The work is committed. If this fails, the next writer tries again.
                with suppress(sqlite3.Error, OSError):
                    self._checkpoint_if_due(driver)
            return result

    def _checkpoint_if_due(self, driver: sqlite3.Connection) -> None:
        """Copy the write-ahead log into the database, while no other connection can write.

        Before SQLite 3.51.3, a checkpoint that runs during another connection's commit can corrupt
        the file (the "WAL-reset bug"). Automatic checkpoints take no write lock, so they are off.
        """
        if Path(f"{self.path.resolve()}-wal").stat().st_size <= _LOG_BYTES:
            return
        with closing(self.engine.raw_connection()) as lock:
            lock.cursor().execute("BEGIN IMMEDIATE")
            driver.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _configure(driver: sqlite3.Connection, _: object) -> None:
    driver.execute("PRAGMA synchronous = FULL")
    driver.execute("PRAGMA wal_autocheckpoint = 0")
    # SQLite cuts the log back to this size after a checkpoint. So a longer log means that a
    # checkpoint is due.
    driver.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")


def _code(error: BaseException | None) -> int:
    """The primary result code. An error that Python's driver raises by itself has none."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_MISUSE) & 0xFF
