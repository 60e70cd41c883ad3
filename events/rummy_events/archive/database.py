"""Connecting to the archive: SQLite or PostgreSQL.

Games in Redis must play on while it is down. So nobody waits for it for long, and after a failure
it is left alone for a moment.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, TypeVar

from redis import Redis
from sqlalchemy import (
    URL,
    Connection,
    Engine,
    Executable,
    Table,
    create_engine,
    event,
    make_url,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from rummy_events.archive.tables import IDENTITY
from rummy_events.store import keys
from rummy_events.store.errors import ArchiveUnavailable

_T = TypeVar("_T")

_CONNECTIONS: Final = 8
_REST_SECONDS: Final = 1


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (SQLAlchemyError, ValueError):
        # Their own text may quote the URL, and with it a password.
        raise ArchiveUnavailable("it is no URL") from None
    return url if url.drivername == "sqlite" else url.set(drivername="postgresql+psycopg")


def engine_for(url: URL, busy_seconds: float) -> Engine:
    # Errors are logged, and a statement's parameters may be a game's secret.
    shared: dict[str, Any] = {"pool_size": _CONNECTIONS, "hide_parameters": True}
    if url.drivername != "sqlite":
        timeouts = {"connect_timeout": 2, "tcp_user_timeout": 10_000}
        return create_engine(url, pool_pre_ping=True, connect_args=timeouts, **shared)
    engine = create_engine(url, connect_args={"timeout": busy_seconds}, **shared)

    @event.listens_for(engine, "connect")
    def sync_each_commit(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that has `on_conflict_do_…`, which SQLAlchemy keeps apart for each dialect."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


class Database:
    def __init__(self, url: str, store: Redis, patience: float = 2) -> None:
        self._engine, self._store = engine_for(parse_url(url), patience), store
        self._patience, self._rests_until, self._is_slow_until = patience, 0.0, 0.0
        self._callers = ThreadPoolExecutor(_CONNECTIONS)
        event.listen(self._engine, "connect", self._check_is_ours)

    def run(self, work: Callable[[Connection], _T], patience: float | None = None) -> _T:
        """One transaction. It may still commit after this has given up on it."""
        if time.monotonic() < max(self._rests_until, self._is_slow_until if patience else 0):
            raise ArchiveUnavailable("the archive failed a moment ago")
        try:
            if self._engine.dialect.name == "sqlite":
                return self._transact(work)
            # No driver's timeout covers a server that keeps its socket open and says nothing.
            pending = self._callers.submit(self._transact, work)
            try:
                return pending.result(patience or self._patience)
            finally:
                pending.cancel()
        except (SQLAlchemyError, TimeoutError) as error:
            # Being too slow for those in a hurry is no reason to turn away those who can wait.
            if patience and isinstance(error, TimeoutError):
                self._is_slow_until = time.monotonic() + _REST_SECONDS
            else:
                self._rests_until = time.monotonic() + _REST_SECONDS
            cause = str(getattr(error, "orig", error)).partition("\n")[0] or "it does not answer"
            raise ArchiveUnavailable(f"the archive failed: {cause}") from None

    def rows(self, query: Executable, patience: float | None = None) -> Sequence[Any]:
        return self.run(lambda db: db.execute(query).all(), patience)

    def check(self) -> None:
        """Raise unless it answers."""
        self.rows(select(IDENTITY))

    def close(self) -> None:
        self._callers.shutdown(wait=False)
        self._engine.dispose()

    def _transact(self, work: Callable[[Connection], _T]) -> _T:
        with self._engine.begin() as connection:
            return work(connection)

    def _check_is_ours(self, connection: Any, _: object) -> None:
        """It may have been down when this process started, or have been swapped since."""
        found = connection.execute("SELECT id FROM identity").fetchall()
        connection.rollback()
        if [each.encode() for (each,) in found] != [self._store.get(keys.ARCHIVE())]:
            raise ArchiveUnavailable("DATABASE_URL names another archive than this store's own")
