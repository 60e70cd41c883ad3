"""Commands that work on the whole store."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import click
from redis import Redis

from rummy_events import upgrade
from rummy_events.projections.search import Search
from rummy_events.store import backup, stream_ids
from rummy_events.store.archive.database import Database
from rummy_events.store.archive.pairing import identity_of
from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.keys import RESTORED, RESTORING
from rummy_events.wiring import Stores
from rummy_proof.chain.ed25519 import new_private_key
from rummy_proof.chain.receipts import Signer
from rummy_refusals import TooNew
from rummy_service.cli.checking import fault_in
from rummy_service.launch.archive import ready_archive
from rummy_service.launch.checks import answers, check_durable, check_redis
from rummy_service.launch.data_folder import DataFolder, archive_url, writing
from rummy_service.launch.key_files import KeyFiles
from rummy_service.launch.private_redis import private_redis
from rummy_service.launch.supervisor import Child
from rummy_service.settings import CannotStart, environment, is_vouched_for

_T = TypeVar("_T")


def rebuild(data: Path) -> bool:
    with _stores(data) as stores:
        return _rebuild(stores)


def check(data: Path) -> bool:
    with _stores(data) as stores:
        # Any that the upgrade could read have been turned into streams by now.
        for dispute in (unreadable := upgrade.old_disputes(stores)):
            click.echo(f"Dispute {dispute} cannot be read.")
        if not (is_log_intact := stores.log.storage.is_intact()):
            click.echo("The public log is damaged. `rummy rebuild` starts it again under a new id.")
        is_whole = _for_each_stream(stores, "Checking", partial(fault_in, stores))
        return is_whole and is_log_intact and not unreadable


def save(data: Path, file: Path) -> None:
    """The file holds live games' secrets, so only its owner may read it."""
    with writing(file):
        if file.exists():
            raise CannotStart(f"{file} exists already. Name a new file.")
        if not file.parent.is_dir():
            raise CannotStart(f"Cannot write {file}: there is no folder {file.parent}.")
    draft = file.with_name(f"{file.name}.{os.getpid()}.partial")
    with _stores(data) as stores, writing(file):
        try:
            with os.fdopen(
                os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb"
            ) as out:
                lines = backup.save(stores.store, identity_of(stores.redis), out)
                for _ in _with_bar(lines, "Saving"):
                    pass
                out.flush()
                os.fsync(out.fileno())
            draft.rename(file)
        finally:
            with suppress(OSError):
                draft.unlink()
    click.echo(f"Saved to {file}. It holds no signing key and no operator token.")


def restore(data: Path, file: Path, *, keeps_archive: bool) -> bool:
    try:
        count, archive = backup.contents(file)
    except backup.BadBackup as error:
        raise CannotStart(f"Cannot restore {file}: {error}.") from None
    new_key = ""
    if not environment().keys() & {"REDIS_URL", "RUMMY_SIGNING_KEY"}:
        new_key = new_private_key()
    with _store(data, alone=True) as redis:
        if not redis.exists(RESTORING()) and backup.holds_anything(redis):
            raise CannotStart(
                "This store already holds players or games. Restore into an empty one."
            )
        adopt = archive if keeps_archive else None
        with _archive(data, redis, adopt, is_restoring=True) as stores:
            redis.set(RESTORING(), 1)
            for _ in _with_bar(backup.restore(stores.store, file), "Restoring", count):
                pass
            upgrade.move_disputes(stores)
            stores.log.start_again()
            webhooks = stores.webhooks.pause_after_restore()
            is_whole = _rebuild(stores)
        # Only a key made by this restore is known to be unused. Any other key may have signed
        # events that the backup lacks.
        redis.set(RESTORED(), new_key and Signer(new_key).public_key)
        redis.delete(RESTORING())
    click.echo(
        "All that was done since the backup is undone. Moves are gone, tokens that were replaced "
        "or revoked work again, suspensions are lifted, and erased names, erased players and "
        "revoked shares are back. Tell your players."
    )
    if webhooks:
        click.echo(
            "Apps' webhooks are paused, so that a trial copy posts nothing. With the operator's "
            "token, check them at GET /v1/webhooks, and resume them with POST /v1/webhooks/resume."
        )
    if new_key:
        click.echo(f"This folder's new public key is {KeyFiles(DataFolder(data)).renew(new_key)}.")
    else:
        click.echo("The server will take a new signing key by itself, and list it at /v1/keys.")
    return is_whole


def _rebuild(stores: Stores) -> bool:
    """Rebuild in place, so that lists never go blank and an interrupted rebuild does no harm."""
    store = stores.store
    store.uptime.read()
    store.schedule_all()
    is_whole = _for_each_stream(stores, "Listing", lambda x: store.repository_of(x).rebuild(x))
    click.echo("Rating", err=True)
    for projection in store.projections:
        projection.finish_rebuild()
    return is_whole


def _for_each_stream(stores: Stores, label: str, work: Callable[[str], str | None]) -> bool:
    """Run `work` on every stream, and print its complaints. Returns True if there were none."""
    # A listing or an entry in the log is the only trace of a game that was deleted.
    logged = (row.stream for _, row in stores.log.storage.rows())
    listed = (each.id for each in stores.game_index.find(Search(), page=1000))
    streams = {*stores.store.all_streams(), *listed, *logged}
    complaints: dict[str, str | None] = {}
    for stream in _with_bar(streams, label, len(streams)):
        name = " ".join(stream_ids.split(stream)).capitalize()
        try:
            complaints[stream] = work(stream)
        except Damaged as damage:
            complaints[stream] = str(damage)
        except TooNew as newer:
            complaints[stream] = f"{name} is left to a newer release. {newer.detail}"
        except NotFound:
            complaints[stream] = f"{name} is listed, but its record is gone."
    for complaint in filter(None, complaints.values()):
        click.echo(complaint)
    games = [x for x in streams if stream_ids.split(x)[0] == stores.games.aggregate.name]
    click.echo(f"{sum(not complaints[x] for x in games)} of {len(games)} games are in order.")
    return not any(complaints.values())


def _with_bar(items: Iterable[_T], label: str, length: int | None = None) -> Iterator[_T]:
    with click.progressbar(items, length, label, show_pos=True, file=sys.stderr) as bar:
        yield from bar


@contextmanager
def _stores(data: Path) -> Iterator[Stores]:
    with _store(data) as redis, _archive(data, redis) as stores:
        yield stores


@contextmanager
def _archive(
    data: Path, redis: Redis, adopt: str | None = None, *, is_restoring: bool = False
) -> Iterator[Stores]:
    """Open the archive that `DATABASE_URL` names, or else the one in the data folder."""
    environ, folder = environment(), data.expanduser().resolve()
    if "DATABASE_URL" not in environ and not (folder / "redis").is_dir():
        raise CannotStart("DATABASE_URL is not set. Set it, or name a data folder with --data.")
    url = environ.get("DATABASE_URL", archive_url(folder))
    ready_archive(url, redis, adopt=adopt, is_restoring=is_restoring)
    with closing(Database(url, redis, timeout=60)) as database:
        yield Stores(redis, database, replicas=0)


@contextmanager
def _store(data: Path, *, alone: bool = False) -> Iterator[Redis]:
    """Connect to `REDIS_URL`, or else to the Redis of the server that is running on `data`.

    If there is neither, start a Redis for the duration of the command.
    """
    running = f"unix://{(data.expanduser() / 'redis.sock').resolve()}"
    try:
        if url := environment().get("REDIS_URL"):
            check_redis("REDIS_URL", url)
            if alone:
                check_durable(url, vouched_for=is_vouched_for(environment()))
            yield connect(url)
        elif not alone and answers(running):
            yield connect(running)
        elif alone or (data.expanduser() / "redis").is_dir():
            with _started(DataFolder(data)) as url:
                yield connect(url)
        else:
            raise CannotStart(f"{data} is no data folder. Name one with --data, or set REDIS_URL.")
    except STORE_ERRORS as error:
        raise CannotStart(f"The store failed, and the work is not complete: {error}") from None


@contextmanager
def _started(folder: DataFolder) -> Iterator[str]:
    with closing(folder), private_redis(folder) as (program, url):
        child = Child(program, os.environ)
        try:
            while not answers(url):
                if child.is_dead:
                    raise CannotStart(f"The store could not start: see {program.log}.")
                time.sleep(0.05)
            yield url
        finally:
            child.process.terminate()
            child.finish(10)
