"""Counting the tables that were cancelled after this player had revealed.

The server can work out a table's deals once all have revealed. If it could cancel unnoticed, it
could go on until it liked one. So a deal that follows such a table is not proved.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from msgspec import Struct

from rummy_client import files
from rummy_client.api import Api
from rummy_client.errors import Refused, SignedOut
from rummy_proof import times

_COUNTED_SECONDS: Final = 60 * 60


class _Reveal(Struct, frozen=True):
    at: times.Moment
    is_cancelled: bool = False


class Reveals:
    """The last hour's reveals that no deal has followed, by game. They are saved to disk."""

    def __init__(self, api: Api, folder: Path) -> None:
        self._api, self._folder = api, folder

    def note(self, game_id: str) -> None:
        """Record a reveal. Call this before sending it."""
        with self._saved() as reveals:
            reveals.setdefault(game_id, _Reveal(times.now()))

    def note_cancelled(self, game_id: str) -> None:
        """Count the table as cancelled. `note_dealt` undoes this if the table deals after all."""
        with self._saved() as reveals:
            if game_id in reveals:
                reveals[game_id] = _Reveal(reveals[game_id].at, is_cancelled=True)

    def note_dealt(self, game_id: str) -> list[str]:
        """Returns the cancelled tables that this deal follows. The count then starts again."""
        with self._saved() as reveals:
            if not reveals.pop(game_id, None):
                return []
            cancelled = [game for game, reveal in reveals.items() if reveal.is_cancelled]
            for game in cancelled:
                del reveals[game]
            return cancelled

    def cancelled(self) -> list[str]:
        """The tables that were cancelled after a reveal.

        The server is asked about any table whose outcome was not seen, as after a crash.
        """
        for game in [game for game, reveal in self._load().items() if not reveal.is_cancelled]:
            if (status := self._status(game)) in ("playing", "finished"):
                with self._saved() as reveals:
                    reveals.pop(game, None)
            elif status != "waiting":
                self.note_cancelled(game)
        return [game for game, reveal in self._load().items() if reveal.is_cancelled]

    def _status(self, game_id: str) -> object:
        try:
            view = self._api.get(f"/v1/games/{game_id}")
        except SignedOut:
            raise
        except Refused:
            return None
        return view.get("status") if isinstance(view, dict) else None

    def _load(self) -> dict[str, _Reveal]:
        saved = files.load(self._folder / "reveals.json", dict[str, _Reveal]) or {}
        oldest = times.later(times.now(), -_COUNTED_SECONDS)
        return {game: reveal for game, reveal in saved.items() if reveal.at > oldest}

    @contextmanager
    def _saved(self) -> Iterator[dict[str, _Reveal]]:
        with files.lock(self._folder, wait=True):
            before = dict(reveals := self._load())
            yield reveals
            if reveals != before:
                files.save(self._folder / "reveals.json", reveals)
