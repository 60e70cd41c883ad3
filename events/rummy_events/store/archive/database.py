"""Running transactions on the archive: SQLite or PostgreSQL.

Games in Redis must play on while the archive is down. So each transaction has a short timeout, and
after a failure further calls fail at once for a moment.
"""

import logging
import re
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, TypeVar
from urllib.parse import urlsplit

from redis import Redis
from sqlalchemy import URL, Connection, Executable, Table, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from rummy_events.store.archive.backend import Backend, Locked
from rummy_events.store.archive.sqlite import Sqlite
from rummy_events.store.archive.tables import REVISION
from rummy_events.store.errors import ArchiveUnavailable, QueryFailed
from rummy_events.store.redis import keys

log = logging.getLogger(__name__)

_T = TypeVar("_T")

_BACK_OFF_SECONDS: Final = 1
_SEVERAL_HOSTS: Final = re.compile(r"(postgres[\w+]*://(?:[^@]*@)?+)([^/?]*,[^/?]*)(.*)")


def backend_for(text: str) -> Backend:
    try:
        url = _parse_url(text)
        if url.drivername == "sqlite":
            return Sqlite(url)
        # psycopg is slow to import, and a server on SQLite has no use for it.
        from rummy_events.store.archive.postgres import Postgres

        return Postgres(url)
    except (SQLAlchemyError, ValueError):
        # These errors may quote the URL, and with it a password.
        raise ArchiveUnavailable("it is no URL") from None


def _parse_url(text: str) -> URL:
    """SQLAlchemy takes libpq's `h1:5432,h2:5432` only as the options `host` and `port`."""
    if not (found := _SEVERAL_HOSTS.fullmatch(text)):
        return make_url(text)
    start, hosts, rest = found.groups()
    addresses = [urlsplit(f"//{each}") for each in hosts.split(",")]
    return make_url(start + rest).update_query_dict(
        {
            "host": ",".join(each.hostname or "" for each in addresses),
            "port": ",".join(str(each.port or 5432) for each in addresses),
        }
    )


def cause_of(error: Exception) -> str:
    """The error's first line. The rest may quote a row."""
    return str(getattr(error, "orig", error)).partition("\n")[0] or "it does not answer"


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An insert that has `on_conflict_do_…`, which SQLAlchemy keeps apart for each dialect."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


class Database:
    def __init__(self, url: str, store: Redis, timeout: float = 2) -> None:
        self._backend, self._store, self._timeout = backend_for(url), store, timeout
        self._identity: object = None
        self._down_until, self._slow_until = 0.0, 0.0

    def run(self, work: Callable[[Connection], _T], timeout: float | None = None) -> _T:
        """Run `work` in one transaction.

        It may be tried more than once, and may commit even after this call has timed out.
        `timeout` is a timeout in seconds, to use instead of the usual one.
        """
        is_hurried = timeout is not None and timeout < self._timeout
        if time.monotonic() < max(self._down_until, self._slow_until if is_hurried else 0):
            raise ArchiveUnavailable("the archive failed a moment ago")
        self._identity = self._identity or self._store.get(keys.ARCHIVE())
        try:
            return self._backend.transact(partial(self._checked, work), timeout or self._timeout)
        except (SQLAlchemyError, TimeoutError) as error:
            if self._is_a_bug(error):
                failure = QueryFailed(f"{cause_of(error)}, in: {getattr(error, 'statement', '')}")
                log.error("A query of the archive failed: %s", failure)
                raise failure from None
            # A held lock or a missed short timeout does not mean that the archive is down. So only
            # callers with a short timeout are turned away.
            if is_hurried or isinstance(error, Locked):
                self._slow_until = time.monotonic() + _BACK_OFF_SECONDS
            else:
                self._down_until = time.monotonic() + _BACK_OFF_SECONDS
            raise ArchiveUnavailable(f"the archive failed: {cause_of(error)}") from None

    def rows(self, query: Executable, timeout: float | None = None) -> Sequence[Any]:
        return self.run(lambda db: db.execute(query).all(), timeout)

    def check(self) -> None:
        """Raise unless the archive answers."""
        self.run(lambda _: None)

    def close(self) -> None:
        self._backend.close()

    def _is_a_bug(self, error: Exception) -> bool:
        if isinstance(error, DBAPIError) and error.orig:
            return error.statement is not None and self._backend.is_a_bug(error.orig)
        return not isinstance(error, TimeoutError)

    def _checked(self, work: Callable[[Connection], _T], db: Connection) -> _T:
        """Check that this is the store's own archive and has current tables, then run `work`.

        The archive may have been down when this process started, or have been swapped since. Behind
        a pooler it can be swapped on an open connection, so every transaction checks.
        """
        try:
            found = db.exec_driver_sql(
                "SELECT id, version_num FROM identity, alembic_version"
            ).all()
        except DBAPIError as error:
            if not self._is_a_bug(error):
                raise
            found = []
        if [identity.encode() for identity, _ in found] != [self._identity]:
            self._identity = None
            raise ArchiveUnavailable("DATABASE_URL names another archive than this store's own")
        if int(found[0].version_num) < REVISION:
            raise ArchiveUnavailable("the archive's tables are old. A restart upgrades them")
        return work(db)
