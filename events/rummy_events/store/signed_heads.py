"""Keeps the latest signed head outside Redis, to detect that Redis has lost writes.

Redis loses only its most recent writes. So if it has that head, it has every earlier one.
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

from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import SIGNED_HEADS
from rummy_events.store.errors import ArchiveUnavailable, QueryFailed
from rummy_proof import times
from rummy_proof.chain.succession import Succession
from rummy_proof.times import Moment

_TIMEOUT_SECONDS: Final = 0.25


class SignedHead(Struct, frozen=True):
    key: str
    game: str
    """The stream's id."""
    seq: int
    hash: str
    at: Moment
    """The time of that event."""
    run: str
    """Redis's run id at the time. An event that vanishes within one run is damage, not a loss."""
    successions: list[Succession]
    """The changes of key so far, which Redis can lose too."""


class SignedHeads:
    """Writes each head at once to memory and a file in `folder`, and later to the archive."""

    def __init__(self, database: Database, folder: Path | None) -> None:
        self._database, self._folder = database, folder
        self._latest: SignedHead | None = None
        self._saved: SignedHead | None = None
        self._file: int | None = None

    def note(self, head: SignedHead) -> None:
        was = self._latest
        if was and was.key == head.key and (was == head or head.at < was.at <= times.now()):
            return
        self._latest = head
        if self._folder:
            # The file needs no fsync, since a power cut loses nothing that Redis has acknowledged.
            with suppress(OSError):
                if self._file is None:
                    name = self._folder / str(os.getpid())
                    self._file = os.open(name, os.O_WRONLY | os.O_CREAT, 0o600)
                os.pwrite(self._file, msgspec.json.encode(head) + b"\n", 0)

    def save(self) -> None:
        if (head := self._latest) and head != self._saved:
            self._database.run(partial(_write, head), _TIMEOUT_SECONDS)
            self._saved = head

    def put_away(self) -> None:
        """Move the heads in `folder` to the archive. The processes that wrote them must be gone."""
        for file, head in list(heads_in(self._folder)):
            self._database.run(partial(_write, head))
            file.unlink()

    def all(self) -> list[SignedHead]:
        found = [
            *filter(None, [self._latest]),
            *(head for _, head in heads_in(self._folder)),
        ]
        with suppress(ArchiveUnavailable, QueryFailed):
            rows = self._database.rows(select(SIGNED_HEADS.c.seen), _TIMEOUT_SECONDS)
            found += [msgspec.json.decode(row.seen, type=SignedHead) for row in rows]
        return found


def heads_in(folder: Path | None) -> Iterator[tuple[Path, SignedHead]]:
    for file in folder.iterdir() if folder else ():
        with suppress(OSError, msgspec.DecodeError):
            yield file, msgspec.json.decode(file.read_bytes().partition(b"\n")[0], type=SignedHead)


def _write(head: SignedHead, db: Connection) -> None:
    values = {"at": head.at, "seen": msgspec.json.encode(head)}
    # A time in the future is from before the clock was put back.
    is_later = or_(SIGNED_HEADS.c.at <= head.at, SIGNED_HEADS.c.at > times.now())
    new = upsert(db, SIGNED_HEADS).values(key=head.key, **values)
    db.execute(new.on_conflict_do_update(index_elements=["key"], set_=values, where=is_later))
