"""The games and tournaments that the mirror keeps, and those that it has yet to look at."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Final, NamedTuple

from rummy_cli.mirror.folder import Folder
from rummy_cli.mirror.subjects import is_tournament
from rummy_proof.tournament_audit.export import STREAM_PREFIX

_DUE: Final = (
    "FROM games WHERE is_due = 1 AND (player IS NULL OR player = ?) AND id NOT IN postponed"
)


class Due(NamedTuple):
    game: str
    is_private: bool
    checked: str | None
    """Names the entries that the kept export was checked against."""


class Shelf:
    """A private game is looked at only in a run that has its `player`'s token."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._db = folder, folder.db
        self.player: str | None = None
        self.saved = 0
        """How many exports this run has saved."""
        self._db.execute("CREATE TEMPORARY TABLE postponed (id TEXT PRIMARY KEY)")

    def mark_due(self, games: Iterable[str]) -> None:
        self._db.executemany(
            "INSERT INTO games (id, is_due) VALUES (?, 1) ON CONFLICT DO UPDATE SET is_due = 1",
            ([game] for game in games),
        )

    def add_own(self, game: str) -> None:
        """Mark one of the player's private games as due, unless it is kept already."""
        self._db.execute(
            "INSERT INTO games (id, player, is_due) VALUES (?, ?, 1) ON CONFLICT DO UPDATE"
            " SET player = excluded.player, is_due = is_due OR checked IS NULL",
            (game, self.player),
        )

    def add_private(self, game: str) -> None:
        """Note that a game is private, so that it is never asked for without a token."""
        self._db.execute(
            "INSERT OR IGNORE INTO games (id, player, is_due) VALUES (?, '', 0)", [game]
        )

    def listed_at(self) -> str | None:
        """The checkpoint that was the latest when the player's games were last listed."""
        note: str | None = self._folder.value(
            "SELECT note FROM lists WHERE player = ?", self.player
        )
        return note

    def set_listed_at(self, note: str | None) -> None:
        self._db.execute("REPLACE INTO lists VALUES (?, ?)", (self.player, note))
        self._db.commit()

    def mark_all_due(self) -> None:
        self._db.execute(
            "UPDATE games SET is_due = 1, checked = NULL WHERE player IS NULL OR player = ?",
            [self.player],
        )
        self._db.commit()

    def count_due(self) -> int:
        return int(self._folder.value(f"SELECT count(*) {_DUE}", self.player))

    def due(self) -> Iterator[Due]:
        """Each is read when its turn comes, since the caller changes the table meanwhile."""
        query = f"SELECT rowid, id, player, checked {_DUE} AND rowid > ? ORDER BY rowid LIMIT 1"
        after = 0
        while row := self._db.execute(query, (self.player, after)).fetchone():
            after, game, player, checked = row
            yield Due(game, player is not None, checked)

    def keep(
        self, game: str, export: bytes | Path, checked: str, ended_at: str, *, is_public: bool
    ) -> None:
        file = self._folder.export_file(game, is_public=is_public)
        if isinstance(export, Path):
            self._folder.move(export, file)
        else:
            self._folder.write(file, export + b"\n")
        self._db.execute(
            "UPDATE games SET checked = ?, ended_at = ? WHERE id = ?", (checked, ended_at, game)
        )
        self.saved += 1

    def uncheck(self, game: str) -> None:
        self._db.execute("UPDATE games SET checked = NULL WHERE id = ?", [game])

    def postpone(self, game: str) -> None:
        """Leave a game that is still due to the next run."""
        self._db.execute("INSERT INTO postponed VALUES (?)", [game])

    def settle(self, game: str) -> None:
        self._db.execute("UPDATE games SET is_due = 0 WHERE id = ?", [game])
        self._db.commit()

    def export_of(self, game: str) -> bytes | None:
        """A game's kept export, or the first line of a tournament's."""
        for is_public in (True, False):
            if (file := self._folder.export_file(game, is_public=is_public)).exists():
                with file.open("rb") as saved:
                    return (saved.readline() if is_tournament(game) else saved.read()).strip()
        return None

    def ended_at(self, game: str) -> str | None:
        """When a kept game ended."""
        moment: str | None = self._folder.value("SELECT ended_at FROM games WHERE id = ?", game)
        return moment

    def count_kept(self) -> tuple[int, int]:
        """The games, and the tournaments."""
        query = "SELECT count(ended_at) FROM games WHERE (id LIKE ?) = ?"
        games, tournaments = (self._folder.value(query, f"{STREAM_PREFIX}%", x) for x in (0, 1))
        return games, tournaments
