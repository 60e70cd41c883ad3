"""Rewrites the data folder's files after an erasure, since they still hold what was deleted.

`serve` runs this as a process. Its argument is the private Redis's folder, or "" if there is none.
"""

import logging
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Final, NoReturn

from redis import Redis

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_service import settings
from rummy_service.launch import logs

log = logging.getLogger(__name__)

# SQLite takes no other write while it is compacted, so compaction gets a small share of the time.
_PAUSE_FOR_EACH_SECOND: Final = 200
_SHORTEST_PAUSE_SECONDS: Final = 5
_LONGEST_PAUSE_SECONDS: Final = 12 * 3600


def main(redis_folder: str) -> NoReturn:
    logs.configure(settings.log_level(environ := settings.environment()))
    redis, archive = connect(settings.redis_urls(environ)[0]), settings.database_url(environ)
    while True:
        began = time.monotonic()
        try:
            if erasures := int(redis.get(keys.ERASURES()) or 0):
                if archive.startswith("sqlite"):
                    _vacuum(archive)
                if redis_folder:
                    _rewrite(redis, Path(redis_folder))
                # Any erasure since the count was read is left for the next round.
                redis.decrby(keys.ERASURES(), erasures)
        except STORE_ERRORS:
            began = time.monotonic()
        except (OSError, sqlite3.Error) as error:
            log.warning("Erased text is still in the data folder: %s", error)
            time.sleep(60)
            continue
        pause = _PAUSE_FOR_EACH_SECOND * (time.monotonic() - began)
        time.sleep(min(max(pause, _SHORTEST_PAUSE_SECONDS), _LONGEST_PAUSE_SECONDS))


def _vacuum(url: str) -> None:
    # SQLAlchemy is slow to import, and most of the time this process has nothing to do.
    from sqlalchemy import make_url

    archive = Path(make_url(url).database or "")
    _check_room(archive, archive.stat().st_size)
    with closing(sqlite3.connect(archive, timeout=30, isolation_level=None)) as db:
        # Only a checkpoint that holds the write lock is safe: see `archive/sqlite.py`.
        db.execute("PRAGMA wal_autocheckpoint = 0")
        db.execute("VACUUM")
        is_busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_busy:
        raise TimeoutError("another connection is using the archive's log")


def _rewrite(redis: Redis, folder: Path) -> None:
    _check_room(folder, redis.info("persistence")["aof_current_size"])
    # Redis refuses this while a rewrite is running, which may have begun before the erasure.
    redis.bgrewriteaof()
    while (state := redis.info("persistence"))["aof_rewrite_in_progress"] or (
        state["aof_rewrite_scheduled"]
    ):
        time.sleep(0.01)
    if state["aof_last_bgrewrite_status"] != "ok":
        raise OSError(f"Redis could not rewrite its file. See {folder / 'redis.log'}")


def _check_room(place: Path, size: int) -> None:
    """A full disk would stop all play."""
    if shutil.disk_usage(place).free < 2 * size:
        raise OSError(f"compacting it needs {2 * size // 2**20} MB of free disk")


if __name__ == "__main__":
    main(*sys.argv[1:])
