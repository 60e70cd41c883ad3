"""Prepares the archive before a server or a command uses it."""

import re
from contextlib import closing
from typing import Final

import click
from redis import Redis
from sqlalchemy import Connection

from rummy_events import upgrade
from rummy_events.projections.game_index import fill_after_upgrade
from rummy_events.projections.search import Search
from rummy_events.store.archive.backend import Unsuitable
from rummy_events.store.archive.database import Database
from rummy_events.store.archive.pairing import WrongArchive, identity_of, pair
from rummy_events.store.errors import ArchiveUnavailable
from rummy_events.wiring import Stores
from rummy_service.settings import CannotStart

# The errors that a running PostgreSQL or pooler gives for a wrong URL. Waiting would not help.
_REFUSALS: Final = re.compile(
    "does not exist|no such (database|user)|authentication failed|no password supplied"
    "|pg_hba.conf|permission denied|invalid connection option|it is no URL"
)


def ready_archive(
    url: str,
    store: Redis,
    *,
    may_be_down: bool = False,
    adopt: str | None = None,
    is_restoring: bool = False,
) -> None:
    """Pair the archive with the store, and upgrade it if needed.

    A server passes `may_be_down` to start even though the archive is unreachable. That works once
    the two have been paired and upgraded, because games in Redis can be played without the archive.
    """
    try:
        pair(url, store, adopt=adopt, after_upgrade=_fill_lists)
        with closing(Database(url, store, timeout=60)) as database:
            stores = Stores(store, database, replicas=0)
            if upgrade.has_old_lists(store):
                click.echo("Moving the lists of games to the archive.", err=True)
                upgrade.move_lists(stores)
            # A restore does this itself, once it has marked the store as incomplete.
            if not is_restoring and (old := upgrade.old_disputes(stores)):
                click.echo(f"Upgrading {len(old):,} disputes.", err=True)
                upgrade.move_disputes(stores)
            if not is_restoring and not stores.log.storage.head().is_complete:
                _fill_log(stores)
    except WrongArchive as error:
        raise CannotStart(
            f"DATABASE_URL must name this store's own archive, but {error}."
        ) from None
    except Unsuitable as error:
        raise CannotStart(f"Cannot use the archive that DATABASE_URL names: {error}.") from None
    except ArchiveUnavailable as error:
        is_refused = url.startswith("sqlite") or _REFUSALS.search(str(error))
        if is_refused or not (
            may_be_down and identity_of(store) and not upgrade.has_old_lists(store)
        ):
            raise CannotStart(
                f"Cannot use the archive that DATABASE_URL names: {error}"[:300]
            ) from None
        click.echo(
            f"Only games in Redis can be played until the archive answers: {error}",
            err=True,
        )


def _fill_lists(db: Connection) -> None:
    click.echo("Upgrading the archive. A million games take a few minutes.", err=True)
    fill_after_upgrade(db)


def _fill_log(stores: Stores) -> None:
    """Enter the games that ended before there was a log, ahead of any that end from now on."""
    if next(stores.game_index.find(Search(), page=1), None):
        click.echo("Entering the games that have ended in the public log.", err=True)
    stores.log.enter_missing()
    while stores.ratings.catch_up():
        pass
