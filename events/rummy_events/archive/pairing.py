"""Making sure at each start that an archive is this store's own, and has today's tables."""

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

from rummy_events.archive.database import backend_for, cause_of
from rummy_events.archive.sqlite import Sqlite
from rummy_events.archive.tables import IDENTITY, REVISION
from rummy_events.store import keys
from rummy_events.store.errors import ArchiveUnavailable

_PENDING: Final = "pending:"
_FIRST_LOOK_SECONDS: Final = 10
_UPGRADE_SECONDS: Final = 6 * 3600


class WrongArchive(Exception):
    """The text says what is wrong with it."""


def pair(
    url: str,
    store: Redis,
    *,
    adopt: str | None = None,
    after_upgrade: Callable[[Connection], None] = lambda _: None,
) -> None:
    """A new store and an empty database become each other's. Any number of processes may race.

    A new store may also `adopt` the archive of that id, as when it is restored from a backup.
    `after_upgrade` is run in the transaction that has upgraded an older release's tables.
    """

    def look(db: Connection) -> str | None:
        """An archive that needs no change is only read, so no lock can hold up the start."""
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
    """That of its archive, once it has one."""
    own = cast("bytes", store.get(keys.ARCHIVE()) or b"").decode()
    return own if own and not own.startswith(_PENDING) else None


def _make_file(backend: Sqlite, store: Redis) -> None:
    # The store is asked first, since it is paired only once the file exists.
    if identity_of(store) and not backend.path.exists():
        raise WrongArchive(f"{backend.path} does not exist, and this store already has an archive")
    backend.make_file()


def _is_current(db: Connection) -> bool:
    return MigrationContext.configure(db).get_current_revision() == str(REVISION)


def _identity(connection: Connection) -> str | None:
    has_one = inspect(connection).has_table(IDENTITY.name)
    return connection.scalar(select(IDENTITY.c.id)) if has_one else None


def _claim(store: Redis, found: str | None, adopt: str | None) -> str:
    """The store is written first, so that a crash in between leaves neither one orphaned."""
    if found is None or found == adopt:
        store.set(keys.ARCHIVE(), _PENDING + (found or secrets.token_hex(16)), nx=True)
    stored = cast("bytes", store.get(keys.ARCHIVE()) or b"").decode()
    own = stored.removeprefix(_PENDING)
    if found is None and own == stored:
        raise WrongArchive("it is empty, and this store already has an archive")
    if found is not None and found != own:
        raise WrongArchive("it is the archive of another store")
    return own


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", f"{__package__}:migrations")
    try:
        command.upgrade(config, str(REVISION))
    except CommandError:
        raise WrongArchive("a newer release has changed its tables") from None
