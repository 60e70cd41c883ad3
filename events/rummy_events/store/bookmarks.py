"""Caches each game's state at the start of each hand, so that a hand can be read by itself."""

from collections.abc import Iterable, Iterator
from threading import Lock
from typing import Final

from cachetools import LRUCache

from rummy_game.events import HandDealt
from rummy_proof.chain.fold import GameStep, RecordedGame

_HANDS: Final = 5000


class Bookmarks:
    def __init__(self) -> None:
        self._games: LRUCache[str, tuple[RecordedGame, ...]] = LRUCache(_HANDS, len)
        self._lock = Lock()

    def of(self, game_id: str) -> tuple[RecordedGame, ...]:
        """The game's state shortly before each deal, in order."""
        with self._lock:
            return self._games.get(game_id, ())

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._games.pop(game_id, None)

    def note(self, game: RecordedGame) -> None:
        with self._lock:
            kept = {each.table.hand: each for each in (*self._games.get(game.id, ()), game)}
            self._games[game.id] = tuple(kept[hand] for hand in sorted(kept))

    def noting(self, steps: Iterable[GameStep]) -> Iterator[GameStep]:
        for step in steps:
            if isinstance(step.record.event, HandDealt) and step.before.table.hand:
                self.note(step.before)
            yield step
