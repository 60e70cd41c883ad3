"""Making sure at each start that an archive is this store's own, and has today's tables."""

import os
import secrets
from pathlib import Path
from typing import Final, cast

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from redis import Redis
from sqlalchemy import Connection, Engine, insert, inspect, select, text
from sqlalchemy.exc import SQLAlchemyError

from rummy_events.archive.database import engine_for, parse_url
from rummy_events.archive.tables import IDENTITY
from rummy_events.store import keys
from rummy_events.store.errors import ArchiveUnavailable

_PENDING: Final = "pending:"


class WrongArchive(Exception):
    """The text says what is wrong with it."""


def pair(url: str, store: Redis, *, adopt: str | None = None) -> None:
    """A new store and an empty database become each other's. Any number of processes may race.

    A new store may also `adopt` the archive of that id, as when it is restored from a backup.
    """
    parsed = parse_url(url)
    engine = engine_for(parsed, busy_seconds=60)
    try:
        if parsed.drivername == "sqlite":
            _make_file(Path(parsed.database or ""), engine, store)
        with engine.begin() as connection:
            _lock(connection)
            own = _claim(store, found := _identity(connection), adopt)
            _migrate(connection)
            if found is None:
                connection.execute(insert(IDENTITY).values(id=own))
        if identity_of(store) != own:  # A store that is full or read-only can still be used.
            store.set(keys.ARCHIVE(), own)
    except (SQLAlchemyError, OSError) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        raise ArchiveUnavailable(cause) from None
    finally:
        engine.dispose()


def identity_of(store: Redis) -> str | None:
    """That of its archive, once it has one."""
    own = cast("bytes", store.get(keys.ARCHIVE()) or b"").decode()
    return own if own and not own.startswith(_PENDING) else None


def _make_file(path: Path, engine: Engine, store: Redis) -> None:
    """It holds the secrets of games in play, so only its owner may read it."""
    if not path.exists() and identity_of(store):
        raise WrongArchive(f"{path} does not exist, and this store already has an archive")
    os.close(os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
    with engine.connect() as connection:
        connection.execute(text("PRAGMA journal_mode = WAL"))


def _lock(connection: Connection) -> None:
    is_sqlite = connection.dialect.name == "sqlite"
    connection.execute(text("BEGIN IMMEDIATE" if is_sqlite else "SELECT pg_advisory_xact_lock(7)"))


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
        command.upgrade(config, "head")
    except CommandError:
        raise WrongArchive("a newer release has changed its tables") from None
