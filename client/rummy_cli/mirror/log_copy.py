"""The mirror's copy of a log. It is all on disk, so memory does not grow with it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

from rummy_cli.mirror.folder import Folder
from rummy_cli.mirror.subjects import subject_of
from rummy_cli.mirror.trees import Tree, hash_of_tile
from rummy_proof.log.checkpoints import Note
from rummy_proof.log.entries import EndEntry, PrivateEntry, RulingEntry, as_published, read_entry
from rummy_proof.log.tiles import WIDTH, Tile


class Entered(NamedTuple):
    """An entry about a game or tournament. A private one is given as what it stands for."""

    position: int
    entry: EndEntry | RulingEntry
    is_public: bool


class LogCopy(Tree):
    """If a run was cut short, the copy has more entries than its `note` covers."""

    def __init__(self, folder: Folder, origin: str) -> None:
        self._folder, self._db, self.origin = folder, folder.db, origin
        self._db.execute("INSERT OR IGNORE INTO logs VALUES (NULL, ?, NULL, 0)", [origin])
        found = self._db.execute("SELECT number, note FROM logs WHERE origin = ?", [origin])
        self._log, self.note = found.fetchone()
        self.size = folder.value(
            "SELECT coalesce(max(position) + 1, 0) FROM entries WHERE log = ?", self._log
        )

    @classmethod
    def kept(cls, folder: Folder, origin: str) -> Self | None:
        is_kept = folder.value("SELECT 1 FROM logs WHERE origin = ?", origin)
        return cls(folder, origin) if is_kept else None

    @property
    def signed_size(self) -> int:
        return Note.read(self.note).checkpoint.size if self.note else 0

    def entries(self, tile: Tile) -> Sequence[bytes]:
        query = "SELECT text FROM entries WHERE log = ? AND position >= ? ORDER BY position LIMIT ?"
        return [text for (text,) in self._db.execute(query, (self._log, tile.first, tile.width))]

    def upper_hashes(self, tile: Tile) -> Sequence[bytes]:
        rows = self._db.execute(
            "SELECT hash FROM hashes WHERE log = ? AND level = ? AND position >= ?"
            " ORDER BY position LIMIT ?",
            (self._log, tile.level, tile.first, tile.width),
        )
        return [each for (each,) in rows]

    def append(self, texts: Sequence[bytes]) -> list[str]:
        """Add entries, up to the end of a tile at most. Returns the games that they are about."""
        rows = [
            (self._log, position, text, *self._subject_of(text))
            for position, text in enumerate(texts, self.size)
        ]
        self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", rows)
        self.size += len(texts)
        level, count = 0, self.size
        while count and not count % WIDTH:
            level, count = level + 1, count // WIDTH
            digest = hash_of_tile(self.hashes(Tile(level - 1, count - 1)))
            row = self._log, level, count - 1, digest
            self._db.execute("INSERT INTO hashes VALUES (?, ?, ?, ?)", row)
        return [game for *_, game, _ in rows if game]

    def reach(self, note: str) -> None:
        """Record that the copy is now the log of this checkpoint."""
        self.note = note
        self._db.execute(
            "UPDATE logs SET note = ?, is_replaced = 0 WHERE number = ?", (note, self._log)
        )

    def recognise(self, game: str, entries: Sequence[EndEntry | RulingEntry]) -> None:
        """From now on, know these entries of a game when they are in the log as private ones."""
        rows = [(as_published(x, is_public=False), game, str(x).encode()) for x in entries]
        self._db.executemany("INSERT OR IGNORE INTO digests VALUES (?, ?, ?)", rows)

    def about(self, game: str) -> list[Entered]:
        """The game's entries, in order. Only those private ones are found that it recognises."""
        rows = self._db.execute(
            "SELECT position, text, 1 FROM entries INDEXED BY entries_by_game"
            " WHERE log = :log AND game = :game"
            " UNION ALL SELECT position, meaning, 0 FROM digests"
            " CROSS JOIN entries INDEXED BY entries_by_text"
            " ON log = :log AND entries.text = digests.text WHERE digests.game = :game",
            {"log": self._log, "game": game},
        )
        read = ((position, read_entry(text), is_public) for position, text, is_public in rows)
        found = [
            Entered(n, x, bool(p)) for n, x, p in read if isinstance(x, EndEntry | RulingEntry)
        ]
        return sorted(found, key=lambda each: each.position)

    def has(self, text: bytes) -> bool:
        query = "SELECT 1 FROM entries INDEXED BY entries_by_text WHERE log = ? AND text = ?"
        return bool(self._folder.value(query, self._log, text))

    def latest_game(self, since: int) -> str | None:
        """The game of the latest entry from that index on, as far as entries name their games."""
        return self._folder.value(  # type: ignore[no-any-return]
            "SELECT game FROM entries WHERE log = ? AND position >= ? AND game IS NOT NULL"
            " ORDER BY position DESC",
            self._log,
            since,
        )

    def unread(self) -> tuple[int, int | None]:
        """How many entries this release cannot follow up, and the index of the first."""
        count, first = self._db.execute(
            "SELECT count(*), min(position) FROM entries INDEXED BY unread_entries"
            " WHERE log = ? AND is_unread = 1",
            [self._log],
        ).fetchone()
        return count, first

    def missing_from(self, other: Self) -> Iterator[tuple[int, bytes]]:
        """Each entry that `other` lacks, with its index. A repeated text counts each time."""
        copies = "SELECT count(*) FROM entries INDEXED BY entries_by_text WHERE text = lost.text"
        return self._db.execute(
            f"SELECT position, text FROM entries AS lost WHERE log = :old"
            f" AND ({copies} AND log = :old AND position <= lost.position)"
            f" > ({copies} AND log = :new) ORDER BY position",
            {"old": self._log, "new": other._log},
        )

    def game_of(self, text: bytes) -> str | None:
        return self._subject_of(text)[0]

    def in_words(self, text: bytes) -> str:
        meaning = self._folder.value("SELECT meaning FROM digests WHERE text = ?", text)
        told = (meaning or text)[:200].decode(errors="replace")
        return f'"{told}", entered as private' if meaning else f'"{told}"'

    def _subject_of(self, text: bytes) -> tuple[str | None, bool]:
        """What an entry is known to be about, and whether it needs a newer release."""
        match read_entry(text):
            case EndEntry() as entry:
                return subject_of(entry), False
            case RulingEntry(game=game):
                return game, False
            case PrivateEntry():
                return self._folder.value("SELECT game FROM digests WHERE text = ?", text), False
            case _:
                return None, True
