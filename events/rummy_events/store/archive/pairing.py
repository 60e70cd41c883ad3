"""Checks at each start that the archive belongs to this store, and upgrades its tables."""

import secrets
from collections.abc import Callable
from contextlib import closing
from typing import Final, cast

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.util import CommandError
from redis import Redis
from sqlalchemy import Connection, insert, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from rummy_events.store.archive.database import backend_for, cause_of
from rummy_events.store.archive.sqlite import Sqlite
from rummy_events.store.archive.tables import IDENTITY, REVISION
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.store.redis import keys

_PENDING: Final = "pending:"
_FIRST_LOOK_SECONDS: Final = 10
_UPGRADE_SECONDS: Final = 6 * 3600


class WrongArchive(Exception):
    """The archive cannot be used with this store. The message says why."""


def pair(
    url: str,
    store: Redis,
    *,
    adopt: str | None = None,
    after_upgrade: Callable[[Connection], None] = lambda _: None,
) -> None:
    """Pair a new store with an empty database, or check an existing pair.

    Any number of processes may do this at once.

    A new store may also `adopt` the archive of that id, as when it is restored from a backup.
    `after_upgrade` is run in the transaction that has upgraded an older release's tables.
    """

    def look(db: Connection) -> str | None:
        """The archive's id, if its tables are current. This only reads, so waits for no lock."""
        backend.check_settings(db)
        return _identity(db) if _is_current(db) else None

    def set_up(db: Connection) -> str:
        backend.lock_schema(db)
        own = _claim(store, found := _identity(db), adopt)
        if not _is_current(db):
            _migrate(db)
            if found is None:
                db.execute(insert(IDENTITY).values(id=own))
            else:
                after_upgrade(db)
        return own

    with closing(backend_for(url)) as backend:
        try:
            if isinstance(backend, Sqlite):
                _make_file(backend, store)
            if found := backend.transact(look, _FIRST_LOOK_SECONDS):
                own = _claim(store, found, adopt)
            else:
                own = backend.transact(set_up, _UPGRADE_SECONDS)
        except (SQLAlchemyError, OSError, backend.engine.dialect.loaded_dbapi.Error) as error:
            raise ArchiveUnavailable(cause_of(error)) from None
    if identity_of(store) != own:  # A store that is full or read-only can still be used.
        store.set(keys.ARCHIVE(), own)


def identity_of(store: Redis) -> str | None:
    """The id of the store's archive, or None until they are paired."""
    own = cast("bytes", store.get(keys.ARCHIVE()) or b"").decode()
    return own if own and not own.startswith(_PENDING) else None


def _make_file(backend: Sqlite, store: Redis) -> None:
    # Read the store first. Another process may be pairing, and it makes the file before it pairs.
    if identity_of(store) and not backend.path.exists():
        raise WrongArchive(f"{backend.path} does not exist, and this store already has an archive")
    backend.make_file()


def _is_current(db: Connection) -> bool:
    return MigrationContext.configure(db).get_current_revision() == str(REVISION)


def _identity(connection: Connection) -> str | None:
    has_one = inspect(connection).has_table(IDENTITY.name)
    return connection.scalar(select(IDENTITY.c.id)) if has_one else None


def _claim(store: Redis, found: str | None, adopt: str | None) -> str:
    """Return the id that the store and the archive share, or raise `WrongArchive`.

    A new id goes to the store first, so that a crash between the two writes orphans neither.
    """
    if found is None or found == adopt:
        store.set(keys.ARCHIVE(), _PENDING + (found or secrets.token_hex(16)), nx=True)
    stored = cast("bytes", store.get(keys.ARCHIVE()) or b"").decode()
    own = stored.removeprefix(_PENDING)
    if found is None and own == stored:
        raise WrongArchive("it is empty, and this store already has an archive")
    if found is not None and not own and adopt is None:
        raise WrongArchive(
            "it is the archive of another store. If that store's Redis data is lost for good, "
            "run `rummy restore BACKUP --keep-archive`"
        )
    if found is not None and found != own:
        raise WrongArchive("it is the archive of another store")
    return own


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "rummy_events:migrations")
    try:
        command.upgrade(config, str(REVISION))
    except CommandError:
        raise WrongArchive("a newer release has changed its tables") from None
