"""Ratings for each ruleset. They follow from the public log alone, an entry at a time."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import Connection, bindparam, delete, select, tuple_

from rummy_events.games.aggregate import GameAggregate
from rummy_events.log.storage import LogStorage
from rummy_events.log.tables import LOG, Row
from rummy_events.projections import rating_changes
from rummy_events.projections import rating_tables as tables
from rummy_events.projections.listing import Listing
from rummy_events.projections.lists import GAMES
from rummy_events.projections.rating_changes import PlayerRating
from rummy_events.projections.rating_tables import RATINGS, RESULTS, Cursor, RatingKey
from rummy_events.projections.skill import Placing
from rummy_events.store.base_store import BaseStore
from rummy_events.store.errors import Damaged, NotFound
from rummy_events.store.projection import Projection
from rummy_game.results import Effect, Result
from rummy_proof.chain.fold import RecordedGame
from rummy_refusals import TooNew

# SQLite has one writer at a time, so a transaction is kept short.
_BATCH: Final = 100
_REPLACE_SECONDS: Final = 600

_ENTRIES: Final = (
    select(
        LOG,
        select(RESULTS.c.packed).where(RESULTS.c.hash == LOG.c.hash).scalar_subquery(),
        select(GAMES.c.listing).where(GAMES.c.id == LOG.c.stream).scalar_subquery(),
    )
    .where(LOG.c.position >= bindparam("start"), LOG.c.position < bindparam("end"))
    .order_by(LOG.c.position)
)

_Ratings: TypeAlias = dict[RatingKey, PlayerRating]


class _Rated(NamedTuple):
    """An entry about a rated game."""

    row: Row
    result: Result
    is_stored: bool


class Ratings(Projection[RecordedGame]):
    """It must come after `PublicLog`."""

    follows, kept_in = GameAggregate.name, "archive"

    def __init__(
        self, store: BaseStore, log: LogStorage, load: Callable[[str], RecordedGame]
    ) -> None:
        self._store, self._database, self._log, self._load = store, store.database, log, load

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return after.table.is_over

    def update(self, head: RecordedGame) -> None:
        """`catch_up` does the work, in the log's order."""

    def update_early(self, head: RecordedGame, timeout: float) -> None:
        if _is_rated(head):
            log, cursor = self._log.head(timeout), self._database.run(tables.read_cursor, timeout)
            # A longer way to go is left to the archivist.
            if cursor.log == log.id and 0 < log.size - cursor.size <= _BATCH:
                with suppress(TooNew):
                    self._advance(cursor, log.size, timeout)

    def rebuild(self, head: RecordedGame) -> None:
        if _is_rated(head):
            row = bytes.fromhex(head.hash), msgspec.json.encode(Result.of(head.table))
            self._database.run(lambda db: tables.put(db, RESULTS, [row]))

    def catch_up(self) -> int:
        """A newer release's game stops the ratings, until a newer archivist takes them on."""
        log, cursor = self._log.head(), self._database.run(tables.read_cursor)
        with suppress(TooNew):
            if cursor.log != log.id:
                self._rate_again()
                return 1
            if cursor.size < log.size:
                self._advance(cursor, min(cursor.size + _BATCH, log.size), None)
                return 1
        return 0

    def finish_rebuild(self) -> None:
        with suppress(TooNew):
            self._rate_again()
        while self.catch_up():
            pass

    def of_player(self, player: str) -> dict[str, PlayerRating]:
        """By ruleset."""
        found = self._database.run(partial(tables.read_ratings, players=[player]))
        return {ruleset: rating for (_, ruleset), rating in found.items()}

    def values(self, players: Iterable[str], ruleset: str) -> dict[str, float]:
        """The rating of each player who has one."""
        found = self._database.run(partial(tables.read_ratings, players=list(players)))
        return {player: x.skill.value for (player, rated), x in found.items() if rated == ruleset}

    def best(
        self, ruleset: str, below: tuple[int, str] | None, count: int
    ) -> dict[str, PlayerRating]:
        """A page of the leaderboard. It starts after `below`: a `standing_of`, and its player."""
        order = (RATINGS.c.standing, RATINGS.c.player)
        query = select(RATINGS).filter_by(ruleset=ruleset).where(tables.IN_ORDER_OF_RANK)
        query = query.where(tuple_(*order) < below) if below else query
        rows = self._database.rows(query.order_by(*(each.desc() for each in order)).limit(count))
        return {row.player: tables.rating_in(row) for row in rows}

    def changes(self, game: RecordedGame, ruling: int, timeout: float) -> dict[str, int]:
        """Each player's change in `display`, as of that ruling. Empty unless the game counts."""
        if not _is_rated(game):
            return {}
        read = partial(tables.read_changes, game_hash=bytes.fromhex(game.hash), ruling=ruling)
        changes = self._database.run(read, timeout)
        return {player: changes.display[player] for player in changes.placing.places}

    def _advance(self, cursor: Cursor, end: int, timeout: float | None) -> None:
        entries = self._rated_between(cursor.size, end, timeout)
        players = {seat.player for each in entries for seat in each.result.seats if seat.player}

        def write(db: Connection) -> None:
            if tables.move_cursor(db, cursor, cursor._replace(size=end)) and entries:
                tables.write_ratings(db, _rate(entries, tables.read_ratings(db, players), db))

        self._database.run(write, timeout)

    def _rate_again(self) -> None:
        """Rate from the first entry, in memory. The stored ratings stay until these replace them.

        Others may go on rating meanwhile. This never gets ahead of them, so its rows are the last
        to be written.
        """
        ratings: _Ratings = {}
        done = Cursor("", 0)
        while True:
            stored, log = self._database.run(tables.read_cursor), self._log.head()
            if done.log != log.id:
                ratings, done = {}, Cursor(log.id, 0)
            end = min(stored.size, log.size) if stored.log == log.id else log.size
            for start in range(done.size, end, _BATCH):
                done = Cursor(log.id, min(start + _BATCH, end))
                if entries := self._rated_between(start, done.size, None):
                    ratings |= self._database.run(partial(_rate, entries, ratings))
            if self._database.run(partial(_replace, ratings, stored, done), _REPLACE_SECONDS):
                return

    def _rated_between(self, start: int, end: int, timeout: float | None) -> list[_Rated]:
        rows = self._database.rows(_ENTRIES.params(start=start, end=end), timeout)
        return list(filter(None, (self._rated(Row(*x[1:-2]), *x[-2:]) for x in rows)))

    def _rated(self, row: Row, result: bytes | None, listing: bytes | None) -> _Rated | None:
        if result:
            return _Rated(row, msgspec.json.decode(result, type=Result), is_stored=True)
        if row.is_a_tournaments:
            return None
        if listing and not msgspec.json.decode(listing, type=Listing).rated:
            return None
        try:
            game = self._load(row.subject)
        except (Damaged, NotFound):
            return None
        except TooNew:
            # A game that was rewritten can look too new. No release will ever read that one.
            if row.effect or self._store.has_event(row.stream, row.seq, row.hash.hex()):
                raise
            return None
        if _is_rated(game) and game.hash == row.hash.hex():
            return _Rated(row, Result.of(game.table), is_stored=False)
        return None


def _is_rated(game: RecordedGame) -> bool:
    return game.table.setup.rated and game.table.status == "finished"


def _rate(
    entries: Sequence[_Rated], before: Mapping[RatingKey, PlayerRating], db: Connection
) -> _Ratings:
    """Store what each entry changes. Returns the new ratings, for the caller to store."""
    changed: _Ratings = {}
    ratings = ChainMap[RatingKey, PlayerRating](changed, before)  # type: ignore[arg-type]
    for row, result, is_stored in entries:
        effect, ruling = Effect.read(row.effect) if row.effect else None, row.key[1]
        earlier = tables.read_changes(db, row.hash, ruling - 1) if ruling else None
        people = (seat.player for seat in result.seats if seat.player)
        new, changes = rating_changes.apply(
            {player: ratings.get((player, result.ruleset), PlayerRating()) for player in people},
            Placing.of(result.ruled(effect)),
            earlier or rating_changes.Changes(),
        )
        changed |= {(player, result.ruleset): rating for player, rating in new.items()}
        tables.put(db, tables.RATING_CHANGES, [(row.hash, ruling, msgspec.json.encode(changes))])
        if not is_stored:
            tables.put(db, RESULTS, [(row.hash, msgspec.json.encode(result))])
    return changed


def _replace(ratings: _Ratings, was: Cursor, to: Cursor, db: Connection) -> bool:
    if not tables.move_cursor(db, was, to):
        return False
    db.execute(delete(RATINGS))
    tables.write_ratings(db, ratings)
    return True
