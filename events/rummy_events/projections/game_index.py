"""The lists of games, players' records and series' standings.

Each game has one stored listing. Its entries in the lists and its part of the totals follow from
that listing, and change in its transaction.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Final, NamedTuple

import msgspec
from sqlalchemy import Connection, select, update

from rummy_events.games.aggregate import GameAggregate
from rummy_events.games.metadata import Labels
from rummy_events.projections import lists
from rummy_events.projections.listing import EVERYONE, Listing, changes_listing
from rummy_events.projections.lists import EARLIEST, GAMES, LATEST, LISTS, Place
from rummy_events.projections.search import (
    Search,
    invitations_list,
    lists_of,
    open_games_list,
    ruled_games_list,
    stopped_games_list,
)
from rummy_events.projections.totals import (
    TOTALS,
    Total,
    TotalChanges,
    read_sheets,
    read_sums,
    record_sheet,
    series_sheet,
    standings_sheet,
)
from rummy_events.store.archive import bulk
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.projection import Projection
from rummy_game.results import Effect
from rummy_proof.chain.fold import RecordedGame

_RECOUNT_SECONDS: Final = 3600

_read: Final = msgspec.json.Decoder(Listing).decode


class SeriesTotals(NamedTuple):
    players: dict[str, Total]
    rulesets: set[str]
    """Those of the games that are counted in `players`."""
    is_complete: bool
    """Whether every game that counts is counted."""


class GameIndex(Projection[RecordedGame]):
    follows, kept_in = GameAggregate.name, "archive"

    def __init__(
        self,
        database: Database,
        labels_of: Callable[[str], Labels],
        effect_on: Callable[[RecordedGame], Effect | None],
    ) -> None:
        self._database, self._labels_of, self._effect_on = database, labels_of, effect_on

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return changes_listing(before, after)

    def update(self, head: RecordedGame) -> None:
        self.update_early(head, None)

    def update_early(self, head: RecordedGame, timeout: float | None) -> None:
        # Labels and rulings are read again after each write, which may have overwritten newer ones.
        listed = None
        while (latest := (self._labels_of(head.id), self._effect_on(head))) != listed:
            self.put(Listing.of(head, *latest), timeout)
            listed = latest

    def rebuild(self, head: RecordedGame) -> None:
        self.overwrite([Listing.of(head, self._labels_of(head.id), self._effect_on(head))])
        self.update(head)

    def clear(self) -> None:
        self._database.run(lambda db: bulk.empty(db, GAMES, LISTS, TOTALS))

    def put(self, listing: Listing, timeout: float | None = None) -> None:
        """Store a listing, unless the stored one is of a later event."""
        self._database.run(partial(_write, [listing], False), timeout)

    def overwrite(self, listings: Sequence[Listing]) -> None:
        """Store listings even over later ones, and put back any entry that a list has lost."""
        self._database.run(partial(_write, listings, True))

    def finish_rebuild(self) -> None:
        """Make the totals agree with the listings. Others may go on writing meanwhile."""
        errors = self._database.run(_errors_in_totals, _RECOUNT_SECONDS)
        self._database.run(errors.save, _RECOUNT_SECONDS)

    def listing(self, game: str) -> Listing | None:
        rows = self._database.rows(select(GAMES.c.listing).where(GAMES.c.id == game))
        return _read(rows[0].listing) if rows else None

    def find(
        self, search: Search, after: Place | None = None, *, page: int = 101
    ) -> Iterator[Listing]:
        """The matching games, newest first, from past `after`. They are read `page` at a time."""
        low, high = search.between()
        return self._walk(search.lists(), low, min(high, after or high), False, page)

    def open_games(self, player: str, timeout: float) -> int:
        return self._database.run(partial(lists.length, name=open_games_list(player)), timeout)

    def invitations(self, host: str, player: str, timeout: float) -> int:
        name = invitations_list(host, player)
        return self._database.run(partial(lists.length, name=name), timeout)

    def record(self, player: str) -> dict[str, Total]:
        """The player's totals, by ruleset."""
        return self._database.run(partial(read_sheets, sheets=[record_sheet(player)]))

    def standings(self, host: str, series: str, seen_by: str | None) -> SeriesTotals:
        """The totals of a series' games. `seen_by` is as in a `Search`."""
        groups = (
            [standings_sheet(host, series, x) for x in _viewers(host, seen_by)],
            [series_sheet(host, series, x) for x in _viewers(host, seen_by)],
            [series_sheet(host, series, x) for x in _viewers(host, None)],
        )
        players, seen, whole = self._database.run(partial(read_sums, groups=groups))
        return SeriesTotals(players, set(seen), seen == whole)

    def stopped(self, host: str, series: str, seen_by: str | None, page: int) -> Iterator[Listing]:
        """The games of a series that were stopped, oldest first."""
        names = [stopped_games_list(host, series, x) for x in _viewers(host, seen_by)]
        return self._walk(names, EARLIEST, LATEST, True, page)

    def ruled(self, host: str, series: str, seen_by: str | None, page: int) -> Iterator[Listing]:
        """The games of a series that the operator has ruled on, oldest first."""
        names = [ruled_games_list(host, series, x) for x in _viewers(host, seen_by)]
        return self._walk(names, EARLIEST, LATEST, True, page)

    def _walk(
        self, names: Sequence[bytes], low: Place, high: Place, oldest_first: bool, page: int
    ) -> Iterator[Listing]:
        read = partial(lists.page, names=names, count=page, oldest_first=oldest_first)
        while True:
            rows = self._database.run(partial(read, between=(low, high)))
            yield from (_read(listing) for _, _, listing in rows if listing)
            if len(rows) < page:
                return
            last = rows[-1].created, rows[-1].game
            low, high = (last, high) if oldest_first else (low, last)


def fill_after_upgrade(db: Connection) -> None:
    """Work out the lists and the totals from the listings, where a revision has left them empty."""

    def entries() -> Iterator[tuple[bytes, int, str]]:
        for listing in _all_listings(db):
            created, game = listing.place
            yield from ((name, created, game) for name in lists_of(listing))

    if not db.execute(select(LISTS).limit(1)).first():
        bulk.replace_rows(db, LISTS, entries())
    if not db.execute(select(TOTALS).limit(1)).first():
        totals = TotalChanges()
        for listing in _all_listings(db):
            totals.add_game(listing)
        bulk.replace_rows(db, TOTALS, totals.rows())


def _viewers(host: str, seen_by: str | None) -> set[str]:
    """A host sees all their own games, so the operator sees a series as its host does."""
    return {EVERYONE, host if seen_by is None else seen_by or EVERYONE}


def _all_listings(db: Connection) -> Iterator[Listing]:
    return map(_read, db.scalars(select(GAMES.c.listing).execution_options(yield_per=1000)))


def _errors_in_totals(db: Connection) -> TotalChanges:
    bulk.begin_snapshot(db)
    errors = TotalChanges()
    for listing in _all_listings(db):
        errors.add_game(listing)
    errors.subtract_stored(db)
    return errors


def _write(listings: Iterable[Listing], always: bool, db: Connection) -> None:
    totals = TotalChanges()
    for listing in listings:
        text, is_it = msgspec.json.encode(listing), GAMES.c.id == listing.id
        stored = select(GAMES.c.listing).where(is_it)
        if not always and db.scalar(stored) == text:
            continue
        was_in: set[bytes] = set()
        # The insert comes first, since it takes the lock that orders two writers.
        new = upsert(db, GAMES).values(id=listing.id, listing=text).on_conflict_do_nothing()
        if not db.scalar(new.returning(GAMES.c.id)):
            old = _read(db.scalars(stored.with_for_update()).one())
            if old.seq > listing.seq and not always:
                continue
            db.execute(update(GAMES).where(is_it).values(listing=text))
            was_in = lists_of(old)
            totals.add_game(old, -1)
        is_in = lists_of(listing)
        lists.remove(db, was_in - is_in, listing.place)
        lists.add(db, is_in if always else is_in - was_in, listing.place)
        totals.add_game(listing)
    totals.save(db)
