"""The key that each other player last used, so that a change of key is noticed."""

from pathlib import Path

from rummy_client import files
from rummy_game.table import Table


class Opponents:
    """Each has a file, so a game costs the same however many people the player has met."""

    def __init__(self, player: str, folder: Path) -> None:
        self._player, self._folder = player, folder

    def changed_keys(self, table: Table) -> list[int]:
        """The seats whose player last used another key. A plain seat counts as another key."""
        return [
            number
            for number, seat in enumerate(table.seats)
            if seat.player and self._key_of(seat.player) not in (None, seat.key)
        ]

    def remember(self, table: Table, *, may_be_old: bool) -> None:
        """Call this only after a deal. Until a seat has signed, anybody could name its key.

        The keys of a game that `may_be_old` replace none that are known.
        """
        for seat in table.seats:
            if not (seat.player and seat.key) or seat.player == self._player:
                continue
            known = self._key_of(seat.player)
            if known is None or (known != seat.key and not may_be_old):
                files.make_folder(self._folder)
                files.save(self._path_of(seat.player), seat.key)

    def _key_of(self, player: str) -> str | None:
        return files.load(self._path_of(player), str)

    def _path_of(self, player: str) -> Path:
        return self._folder / f"{files.name_for(player)}.json"
