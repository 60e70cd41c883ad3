"""The mirror's folder. A kill at any moment leaves it fit for the next run."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Final

from rummy_cli.files import (
    MIRROR_DATABASE,
    MIRRORED_PRIVATE,
    MIRRORED_PUBLIC,
    MIRRORED_TOURNAMENTS,
)
from rummy_cli.mirror.messages import Unfinished
from rummy_cli.mirror.subjects import id_of, is_tournament
from rummy_client.files import sync_folder

GAME_ID: Final = r"^[A-Za-z0-9_-][A-Za-z0-9_.-]{0,63}\Z"
"""The ids that a log can hold. They are safe in a file's name and in a URL."""

_VERSION: Final = 1
_SCHEMA: Final = f"""
BEGIN;
-- A log for each id that the server has used. `note` is the checkpoint up to which it is copied.
CREATE TABLE logs (number INTEGER PRIMARY KEY, origin TEXT UNIQUE, note TEXT, is_replaced INTEGER);
CREATE TABLE entries (
    log INTEGER, position INTEGER, text BLOB, game TEXT, is_unread INTEGER,
    PRIMARY KEY (log, position)
) WITHOUT ROWID;
CREATE INDEX entries_by_text ON entries (log, text);
CREATE INDEX entries_by_game ON entries (log, game) WHERE game IS NOT NULL;
CREATE INDEX unread_entries ON entries (log, is_unread) WHERE is_unread = 1;
-- The hashes in the tiles of level 1 and above.
CREATE TABLE hashes (
    log INTEGER, level INTEGER, position INTEGER, hash BLOB, PRIMARY KEY (log, level, position)
) WITHOUT ROWID;
-- Genuine checkpoints that the copy has not yet been shown to extend.
CREATE TABLE checkpoints (note TEXT PRIMARY KEY, origin TEXT);
-- The `private` entries that a known game could have, each with the text that it stands for.
CREATE TABLE digests (text BLOB PRIMARY KEY, game TEXT, meaning BLOB) WITHOUT ROWID;
CREATE INDEX digests_by_game ON digests (game);
-- `player` is whose token opens a private game. `checked` names the entries that the kept file
-- was checked against. A game is due while it has to be looked at.
CREATE TABLE games (
    id TEXT PRIMARY KEY, player TEXT, is_due INTEGER, checked TEXT, ended_at TEXT
);
CREATE INDEX due_games ON games (is_due) WHERE is_due = 1;
-- Games that are known to have ended, and whose entries have not been seen.
CREATE TABLE awaited (game TEXT PRIMARY KEY, entry BLOB, ended_at TEXT, key TEXT, export BLOB);
CREATE TABLE lists (player TEXT PRIMARY KEY, note TEXT);
CREATE TABLE findings (name TEXT PRIMARY KEY, label TEXT, text TEXT, status TEXT);
PRAGMA user_version = {_VERSION};
COMMIT;
"""


class Folder:
    """Changes to the database last only once they are committed. Files are written before that."""

    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self.db = path, database

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        row = self.db.execute(query, values).fetchone()
        return row[0] if row else None

    def export_file(self, subject: str, *, is_public: bool) -> Path:
        public, kind = (
            (MIRRORED_TOURNAMENTS, "ndjson")
            if is_tournament(subject)
            else (MIRRORED_PUBLIC, "json")
        )
        return self.path / (public if is_public else MIRRORED_PRIVATE) / f"{id_of(subject)}.{kind}"

    def download(self) -> Path:
        """Where a file is saved while it is not yet known to be sound, or to be public."""
        _make_folder_of(file := self.path / ".download" / "export")
        return file

    def write(self, file: Path, content: bytes) -> None:
        """Replace a file whole."""
        _make_folder_of(file)
        draft = file.with_name(".draft")
        with draft.open("wb") as out:
            out.write(content)
            out.flush()
            os.fsync(out.fileno())
        self.move(draft, file)

    def move(self, draft: Path, file: Path) -> None:
        _make_folder_of(file)
        draft.replace(file)
        sync_folder(file.parent)


@contextmanager
def opened(path: Path) -> Iterator[Folder]:
    """Open and lock the folder, or make it. A failure of the disk becomes `Unfinished`."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        # One listing decides, since another run may be making the mirror just now.
        if MIRROR_DATABASE not in (names := {each.name for each in path.iterdir()}):
            if any(map(_is_content, names)):
                raise Unfinished(f"{path} holds other files, and is not a mirror. Name a new one.")
            (path / MIRROR_DATABASE).touch(0o600)
        with closing(sqlite3.connect(path / MIRROR_DATABASE, timeout=1)) as database:
            _prepare(path, database)
            yield Folder(path, database)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise Unfinished(f"{path} is locked by another run of rummy mirror.") from None
        raise Unfinished(f"Cannot use {path / MIRROR_DATABASE}: {error}.") from None
    except OSError as error:
        raise Unfinished(f"Cannot use {error.filename or path}: {error.strerror}.") from None


def _make_folder_of(file: Path) -> None:
    """Only the owner may read a folder that can hold private games."""
    is_public = file.parent.name in (MIRRORED_PUBLIC, MIRRORED_TOURNAMENTS)
    file.parent.mkdir(0o777 if is_public else 0o700, exist_ok=True)


def _is_content(name: str) -> bool:
    """Whether a person put it there. Systems leave things in folders that look empty."""
    return not name.startswith(".") and name != "lost+found"


def _prepare(path: Path, database: sqlite3.Connection) -> None:
    # In this mode SQLite holds its lock until the process ends, so it also locks the folder.
    database.executescript(
        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "BEGIN EXCLUSIVE; COMMIT;"
    )
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if version > _VERSION:
        raise Unfinished(f"{path} was written by a newer release. Upgrade rummy.")
    if not version:
        database.executescript(_SCHEMA)
