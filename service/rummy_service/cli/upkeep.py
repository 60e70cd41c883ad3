"""Commands that work on the whole store."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import click
import msgspec
from redis import Redis, RedisError

from rummy_events import upgrade
from rummy_events.audits.disputes import Disputes
from rummy_events.games.repository import Ledger
from rummy_events.projections.search import Search
from rummy_events.store import backup
from rummy_events.store.archive.database import Database
from rummy_events.store.archive.pairing import identity_of
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.redis.connection import connect
from rummy_events.store.redis.keys import RESTORED, RESTORING
from rummy_proof.audit import report_on
from rummy_proof.chain.ed25519 import new_private_key
from rummy_proof.chain.export import Unreadable, read_events
from rummy_proof.chain.game_records import GameRecord, exported
from rummy_proof.chain.receipts import Signer
from rummy_refusals import TooNew
from rummy_service.launch import keys
from rummy_service.launch.archive import ready_archive
from rummy_service.launch.checks import answers, check_durable, check_redis
from rummy_service.launch.data_folder import DataFolder, archive_url
from rummy_service.launch.private_redis import private_redis
from rummy_service.launch.supervisor import Child
from rummy_service.settings import CannotStart, environment, is_vouched_for

_T = TypeVar("_T")


def rebuild(data: Path) -> bool:
    with _stores(data) as stores:
        return _rebuild(*stores)


def check(data: Path) -> bool:
    def fault_in(ledger: Ledger, game: str) -> str | None:
        def records() -> Iterator[GameRecord]:
            return (step.record for step in ledger.history(game))

        ledger.archiver.check_against_copy(game, records)
        events = (msgspec.json.decode(msgspec.json.encode(exported(x))) for x in records())
        try:
            findings = report_on(read_events(events, None)).findings
        except Unreadable as error:
            return f"Game {game} cannot be audited: {error}."
        return f"Game {game} is faulty. {findings[0].detail}" if findings else None

    with _stores(data) as (redis, database):
        for dispute in (spoilt := list(Disputes(redis, database).unreadable())):
            click.echo(f"Dispute {dispute} cannot be read.")
        return (
            _for_each_game(Ledger(redis, database, replicas=0), "Checking", fault_in) and not spoilt
        )


def save(data: Path, file: Path) -> None:
    """The file holds live games' secrets, so only its owner may read it."""
    if file.exists():
        raise CannotStart(f"{file} exists already. Name a new file.")
    draft = file.with_name(f"{file.name}.{os.getpid()}.partial")
    with _stores(data) as (redis, database):
        try:
            with os.fdopen(
                os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb"
            ) as out:
                for _ in _with_bar(backup.save(redis, database, identity_of(redis), out), "Saving"):
                    pass
                out.flush()
                os.fsync(out.fileno())
            draft.rename(file)
        except OSError as error:
            raise CannotStart(f"Cannot write {draft}: {error.strerror}.") from None
        finally:
            draft.unlink(missing_ok=True)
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
        if not redis.exists(RESTORING()) and next(backup.keys_to_save(redis), None):
            raise CannotStart(
                "This store already holds players or games. Restore into an empty one."
            )
        with _archive(data, redis, adopt=archive if keeps_archive else None) as database:
            redis.set(RESTORING(), 1)
            for _ in _with_bar(backup.restore(redis, database, file), "Restoring", count):
                pass
            is_whole = _rebuild(redis, database)
        # Only a key made by this restore is known to be unused. Any other key may have signed
        # events that the backup lacks.
        redis.set(RESTORED(), new_key and Signer(new_key).public_key)
        redis.delete(RESTORING())
    click.echo(
        "All that was done since the backup is undone. Moves are gone, tokens that were replaced "
        "or revoked work again, suspensions are lifted, and erased names and revoked shares are "
        "back. Tell your players."
    )
    if new_key:
        click.echo(f"This folder's new public key is {keys.renew(DataFolder(data), new_key)}.")
    else:
        click.echo("The server will take a new signing key by itself, and list it at /v1/keys.")
    return is_whole


def _rebuild(redis: Redis, database: Database) -> bool:
    """Rebuild in place, so that lists never go blank and an interrupted rebuild does no harm."""

    def project(ledger: Ledger, game_id: str) -> None:
        game = ledger.reconcile(game_id)
        ledger.figures.overwrite(game)
        # The game may have ended since it was loaded, and that result must not be lost.
        ledger.ratings.enter(ledger.load(game_id) if ledger.ratings.withdraw(game) else game)

    ledger = Ledger(redis, database, replicas=0)
    ledger.uptime.read()
    upgrade.call_the_archivist(redis, ledger)
    is_whole = _for_each_game(ledger, "Listing", project)
    ledger.game_index.recount()
    click.echo("Rating", err=True)
    ledger.ratings.rate_afresh()
    return is_whole


def _for_each_game(ledger: Ledger, label: str, work: Callable[[Ledger, str], str | None]) -> bool:
    """Run `work` on every game, and print its complaints. Returns True if there were none."""
    # A listing with no record is the only trace of a game that was deleted.
    listed = (each.id for each in ledger.game_index.find(Search(), page=1000))
    games = {*ledger.stored_games(), *(game for game, _ in ledger.archiver.copies.heads()), *listed}
    complaints = []
    for game in _with_bar(games, label, len(games)):
        try:
            complaints.append(work(ledger, game))
        except DamagedGame as damage:
            complaints.append(str(damage))
        except TooNew as newer:
            complaints.append(f"Game {game} is left to a newer release. {newer.detail}")
        except NoSuchGame:
            complaints.append(f"Game {game} is listed, but its record is gone.")
    for complaint in (found := list(filter(None, complaints))):
        click.echo(complaint)
    click.echo(f"{len(games) - len(found)} of {len(games)} games are in order.")
    return not found


def _with_bar(items: Iterable[_T], label: str, length: int | None = None) -> Iterator[_T]:
    with click.progressbar(items, length, label, show_pos=True, file=sys.stderr) as bar:
        yield from bar


@contextmanager
def _stores(data: Path) -> Iterator[tuple[Redis, Database]]:
    with _store(data) as redis, _archive(data, redis) as database:
        yield redis, database


@contextmanager
def _archive(data: Path, redis: Redis, adopt: str | None = None) -> Iterator[Database]:
    """Open the archive that `DATABASE_URL` names, or else the one in the data folder."""
    environ, folder = environment(), data.expanduser().resolve()
    if "DATABASE_URL" not in environ and not (folder / "redis").is_dir():
        raise CannotStart("DATABASE_URL is not set. Set it, or name a data folder with --data.")
    ready_archive(url := environ.get("DATABASE_URL", archive_url(folder)), redis, adopt=adopt)
    with closing(Database(url, redis, patience=60)) as database:
        yield database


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
    except RedisError as error:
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
