"""Where each hand of a game began, so that reading about one hand costs one hand's fold."""

from collections.abc import Callable, Iterable, Iterator
from threading import Lock
from typing import Final

from cachetools import LRUCache

from rummy_events.chain.fold import Game, Step
from rummy_game.events import HandDealt

_HANDS: Final = 5000


class Bookmarks:
    def __init__(self) -> None:
        self._games: LRUCache[str, tuple[Game, ...]] = LRUCache(_HANDS, len)
        self._lock = Lock()

    def last(self, game_id: str, fits: Callable[[Game], bool]) -> Game | None:
        """Each is the game just before a deal."""
        with self._lock:
            return next(filter(fits, reversed(self._games.get(game_id, ()))), None)

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._games.pop(game_id, None)

    def noting(self, steps: Iterable[Step]) -> Iterator[Step]:
        for step in steps:
            if isinstance(step.record.event, HandDealt):
                with self._lock:
                    kept = self._games.get(step.before.id, ())
                    if not kept or kept[-1].seq < step.before.seq:
                        self._games[step.before.id] = (*kept, step.before)
            yield step
