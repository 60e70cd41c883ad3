"""The archive on PostgreSQL, directly or through a pooler.

A pooler may give each transaction another session. So no statement is prepared, and every setting
is made inside the transaction that needs it.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final, TypeVar

import psycopg
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from rummy_events.store.archive.backend import (
    LONGEST_LOCK_WAIT_SECONDS,
    Backend,
    Locked,
    Unsuitable,
)

_T = TypeVar("_T")

_CONNECTIONS: Final = 4
_GRACE_SECONDS: Final = 2
"""How much longer than its own timeout the server may stay silent before it counts as gone."""
_DEFAULTS: Final = {
    "application_name": "rummy",
    "connect_timeout": "2",
    "tcp_user_timeout": "10000",
    # A standby may lack a game that has already left Redis.
    "target_session_attrs": "primary",
}
_SETTINGS: Final = {
    # A game is deleted from Redis after a commit, so every commit must be durable.
    "synchronous_commit": "on",
    # A process that is paused inside a transaction loses its locks.
    "idle_in_transaction_session_timeout": "'5s'",
    # Every query follows an index. Without these, missing or old statistics could change that.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_sort": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    "jit": "off",
}
# Classes of SQLSTATE: unsupported feature, cardinality, bad data, constraint, and syntax or name.
_BUGS: Final = ("0A", "21", "22", "23", "42")


class _Connection(psycopg.Connection[Any]):
    """Times out if the server stays connected but silent. libpq has no option for that."""

    longest_silence: float = _GRACE_SECONDS

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.longest_silence)
        except psycopg.errors._WaitTimeout:
            self.close()
            raise psycopg.OperationalError("it does not answer") from None


class Postgres(Backend):
    def __init__(self, url: URL) -> None:
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query}),
            connect_args={"prepare_threshold": None, "client_encoding": "utf8"},
            isolation_level="READ COMMITTED",
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=True,
            use_native_hstore=False,
            # Errors are logged, and a statement's parameters may be a game's secret.
            hide_parameters=True,
        )
        event.listen(self.engine, "do_connect", _connect)
        self._threads = ThreadPoolExecutor(_CONNECTIONS)

    def transact(self, work: Callable[[Connection], _T], seconds: float) -> _T:
        # The work runs in a thread so that the caller can stop waiting on time. The server's
        # timeouts then free the connection.
        pending = self._threads.submit(self._transact, work, seconds)
        try:
            return pending.result(seconds)
        except OperationalError as error:
            if isinstance(error.orig, psycopg.errors.LockNotAvailable):
                raise Locked from None
            raise
        finally:
            pending.cancel()

    def is_a_bug(self, error: BaseException) -> bool:
        if state := getattr(error, "sqlstate", None):
            is_forbidden = isinstance(error, psycopg.errors.InsufficientPrivilege)
            return state.startswith(_BUGS) and not is_forbidden
        return not isinstance(error, psycopg.OperationalError | psycopg.InterfaceError)

    def check_settings(self, db: Connection) -> None:
        if (encoding := db.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
            raise Unsuitable(f"its encoding is {encoding}. Use a database with ENCODING 'UTF8'")
        if db.exec_driver_sql("SHOW fsync").scalar() != "on":
            raise Unsuitable("it has `fsync = off`, so a power cut can lose games. Turn it on")

    def lock_schema(self, db: Connection) -> None:
        # An upgrade works through many rows between one statement and the next.
        db.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
        db.exec_driver_sql("SELECT pg_advisory_xact_lock(7)")

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        super().close()

    def _transact(self, work: Callable[[Connection], _T], seconds: float) -> _T:
        settings = {
            **_SETTINGS,
            "statement_timeout": round(1000 * seconds),
            # The lock timeout is the shorter, so that a locked row is not mistaken for an outage.
            "lock_timeout": round(1000 * min(seconds / 2, LONGEST_LOCK_WAIT_SECONDS)),
        }
        with self.engine.connect() as db:
            driver: Any = db.connection.driver_connection
            db.exec_driver_sql(";".join(f"SET LOCAL {k} = {v}" for k, v in settings.items()))
            driver.longest_silence = seconds + _GRACE_SECONDS
            try:
                result = work(db)
                db.commit()
            finally:
                driver.longest_silence = _GRACE_SECONDS
            return result


def _connect(dialect: object, record: object, args: Any, options: Any) -> _Connection:
    return _Connection.connect(*args, **options)
