"""Finds the games that match a search, in the order of the public log.

The lists are in order of creation, and a second set of them would be larger than the log itself. So
a short list is read whole and sorted. If it is long, the log is read and each game is tested, which
is then no dearer than exporting the games that match.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Final

import msgspec
from sqlalchemy import select

from rummy_events.log.storage import LogStorage
from rummy_events.log.tables import LOG
from rummy_events.projections.game_index import GameIndex
from rummy_events.projections.listing import Listing
from rummy_events.projections.lists import GAMES
from rummy_events.projections.search import Search, lists_of
from rummy_events.store.archive.database import Database
from rummy_events.store.throttle import ReadThrottle

_SHORT: Final = 20_000
_PAGE: Final = 100

_LISTED: Final = select(
    LOG.c.position, select(GAMES.c.listing).where(GAMES.c.id == LOG.c.stream).scalar_subquery()
).order_by(LOG.c.position)


class LogOrder:
    def __init__(
        self, database: Database, log: LogStorage, game_index: GameIndex, throttle: ReadThrottle
    ) -> None:
        self._database, self._log, self._game_index = database, log, game_index
        self._throttle = throttle

    def find(self, search: Search, start: int, end: int) -> Iterator[tuple[int, str]]:
        """The position and the id of each game that matches, from `start` and before `end`."""
        most, games = min(max(end - start, 0), _SHORT), list[str]()
        listed = self._throttle.paced(islice(self._game_index.find(search), most))
        while page := [listing.id for listing in islice(listed, _PAGE)]:
            self._throttle.charge(len(page))
            games += page
        if len(games) < most:
            yield from self._sorted(games, start, end)
        else:
            yield from self._tested(search, start, end)

    def _sorted(self, games: list[str], start: int, end: int) -> list[tuple[int, str]]:
        found = []
        for first in self._throttle.paced(range(0, len(games), _PAGE)):
            positions = self._log.positions(games[first : first + _PAGE]).items()
            found += [(position, game) for (game, _), position in positions]
        return sorted(each for each in found if start <= each[0] < end)

    def _tested(self, search: Search, start: int, end: int) -> Iterator[tuple[int, str]]:
        names, (low, high) = set(search.lists()), search.between()
        for first in range(start, end, _PAGE):
            last = min(first + _PAGE, end) - 1
            rows = self._database.rows(_LISTED.where(LOG.c.position.between(first, last)))
            self._throttle.charge(len(rows))
            for position, text in self._throttle.paced(rows):
                game = msgspec.json.decode(text, type=Listing) if text else None
                if game and low < game.place < high and not names.isdisjoint(lists_of(game)):
                    yield position, game.id
