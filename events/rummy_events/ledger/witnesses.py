"""The latest head that was signed, kept outside Redis. If Redis lacks it, Redis has gone back.

Redis loses only the end of what it was given, so if it has that head it has all before it.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, or_, select

from rummy_events.archive.database import Database, upsert
from rummy_events.archive.tables import WITNESSED
from rummy_events.store.errors import ArchiveUnavailable, QueryFailed
from rummy_proof import times
from rummy_proof.chain.succession import Succession
from rummy_proof.times import Moment

_PATIENCE_SECONDS: Final = 0.25


class Seen(Struct, frozen=True):
    key: str
    game: str
    seq: int
    hash: str
    at: Moment
    """Of that event."""
    run: str
    """Of Redis at the time. Within one run nothing is lost by accident: it is damage."""
    successions: list[Succession]
    """These can be lost too."""


class Witnesses:
    """This process's memory, the archive a moment later, and at once a file in `folder`."""

    def __init__(self, database: Database, folder: Path | None) -> None:
        self._database, self._folder = database, folder
        self._latest: Seen | None = None
        self._saved: Seen | None = None
        self._file: int | None = None

    def note(self, seen: Seen) -> None:
        was = self._latest
        if was and was.key == seen.key and (was == seen or seen.at < was.at <= times.now()):
            return
        self._latest = seen
        if self._folder:
            # It need not be synced. A power cut takes nothing that Redis has acknowledged.
            with suppress(OSError):
                if self._file is None:
                    name = self._folder / str(os.getpid())
                    self._file = os.open(name, os.O_WRONLY | os.O_CREAT, 0o600)
                os.pwrite(self._file, msgspec.json.encode(seen) + b"\n", 0)

    def save(self) -> None:
        if (seen := self._latest) and seen != self._saved:
            self._database.run(partial(_write, seen), _PATIENCE_SECONDS)
            self._saved = seen

    def put_away(self) -> None:
        """Move what earlier processes left in the folder to the archive. None may be running."""
        for file, seen in list(self._in_files()):
            self._database.run(partial(_write, seen))
            file.unlink()

    def all(self) -> list[Seen]:
        found = [*filter(None, [self._latest]), *(seen for _, seen in self._in_files())]
        with suppress(ArchiveUnavailable, QueryFailed):
            rows = self._database.rows(select(WITNESSED.c.seen), _PATIENCE_SECONDS)
            found += [msgspec.json.decode(row.seen, type=Seen) for row in rows]
        return found

    def _in_files(self) -> Iterator[tuple[Path, Seen]]:
        for file in self._folder.iterdir() if self._folder else ():
            with suppress(OSError, msgspec.DecodeError):
                yield file, msgspec.json.decode(file.read_bytes().partition(b"\n")[0], type=Seen)


def _write(seen: Seen, db: Connection) -> None:
    values = {"at": seen.at, "seen": msgspec.json.encode(seen)}
    # A time in the future is from before the clock was put back.
    is_later = or_(WITNESSED.c.at <= seen.at, WITNESSED.c.at > times.now())
    new = upsert(db, WITNESSED).values(key=seen.key, **values)
    db.execute(new.on_conflict_do_update(index_elements=["key"], set_=values, where=is_later))
