"""The lists of games, and players' records. A projection: the games can rebuild all of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import Any, Final, NamedTuple

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Table,
    delete,
    exists,
    false,
    func,
    insert,
    or_,
    select,
    true,
    tuple_,
    update,
)

from rummy_events import times
from rummy_events.archive.database import Database, upsert
from rummy_events.archive.tables import GAMES, MEMBERS
from rummy_events.projections.listing import Listing
from rummy_events.times import Moment
from rummy_game.table import Status

_MANY: Final = 3000

_read: Final = msgspec.json.Decoder(Listing).decode


@dataclass(frozen=True)
class Search:
    """`seen_by` is a player or an app, "" for a stranger, or None to see every game."""

    seen_by: str | None = None
    member: str | None = None
    opponent: str | None = None
    """Somebody who has a seat."""
    statuses: Sequence[Status] = ()
    ruleset: str | None = None
    host: str | None = None
    series: str | None = None
    since: Moment | None = None
    until: Moment | None = None
    """Games that were created at `since` or later, and before `until`."""


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    resigned: int = 0


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def update(self, listing: Listing, patience: float | None = None) -> None:
        """Never backwards: of two writers, the one who saw more of the game wins."""
        self._database.run(partial(_write, [listing], False), patience)

    def overwrite(self, listings: Sequence[Listing]) -> None:
        """Also a later listing, and one that is right already, whose members' rows may not be."""
        self._database.run(partial(_write, listings, True))

    def listing(self, game: str) -> Listing | None:
        rows = self._database.rows(select(GAMES.c.listing).where(GAMES.c.id == game))
        return _read(rows[0].listing) if rows else None

    def find(
        self,
        search: Search,
        after: tuple[int, str] | None = None,
        *,
        oldest_first: bool = False,
        page: int = 101,
    ) -> Iterator[Listing]:
        """From just past the place `after`. The archive is asked for `page` games at a time."""
        lead = self._with_fewest_games(list(filter(None, (search.member, search.opponent))))
        ways = [self._pages(*way, after, oldest_first, page) for way in _ways(search, lead)]
        merged = merge(*ways, key=itemgetter(0), reverse=not oldest_first)
        return (_read(next(same)[1]) for _, same in groupby(merged, itemgetter(0)))

    def open_games(self, player: str, patience: float) -> int:
        is_open = MEMBERS.c.status.in_(("waiting", "playing")) & MEMBERS.c.is_busy
        query = select(func.count()).where(MEMBERS.c.player == player, is_open)
        return int(self._database.rows(query, patience)[0][0])

    def record(self, player: str) -> dict[str, Tally]:
        """By ruleset."""
        counts = (func.count(), *(func.count().filter(MEMBERS.c[x]) for x in ("won", "resigned")))
        query = select(MEMBERS.c.ruleset, *counts).where(
            MEMBERS.c.player == player, MEMBERS.c.counts
        )
        rows = self._database.rows(query.group_by(MEMBERS.c.ruleset))
        return {ruleset: Tally(*tally) for ruleset, *tally in rows}

    def _with_fewest_games(self, players: list[str]) -> str | None:
        """The games that two people share are soonest found among that one's."""
        if len(players) < 2:
            return next(iter(players), None)
        some = (select(MEMBERS.c.game).where(MEMBERS.c.player == x).limit(_MANY) for x in players)
        counts = (select(func.count()).select_from(x.subquery()).scalar_subquery() for x in some)
        return str(min(zip(self._database.rows(select(*counts))[0], players, strict=True))[1])

    def _pages(
        self,
        query: Select[Any],
        place: Sequence[ColumnElement[Any]],
        after: tuple[int, str] | None,
        oldest_first: bool,
        page: int,
    ) -> Iterator[tuple[tuple[int, str], bytes]]:
        order = place if oldest_first else [each.desc() for each in place]
        query = query.add_columns(*place).order_by(*order).limit(page)
        while True:
            beyond = after and (tuple_(*place) > after if oldest_first else tuple_(*place) < after)
            rows = self._database.rows(query if beyond is None else query.where(beyond))
            yield from (((created, game), listing) for listing, created, game in rows)
            if len(rows) < page:
                return
            after = rows[-1][1], rows[-1][2]


def _ways(
    search: Search, lead: str | None
) -> Iterator[tuple[Select[Any], Sequence[ColumnElement[Any]]]]:
    """Queries that together find the games. Each follows one index in order, so none is sorted."""
    viewer = search.seen_by
    if lead:
        is_theirs = viewer in (None, search.member, search.opponent)
        visible = [] if is_theirs else [or_(GAMES.c.is_public, _has(viewer or ""))]
        also = [_has(search.member)] if search.member and search.member != lead else []
        starts = [(lead, visible + also)]
    else:
        # No index serves `!=`, so SQLite follows the series, which has far fewer games.
        is_public = GAMES.c.is_public != false() if search.series else GAMES.c.is_public == true()
        starts = [
            ("", [] if viewer is None else [is_public]),
            *[(viewer or "", [])] * bool(viewer),
        ]
    for player, visible in starts:
        rows, query = MEMBERS if player else GAMES, select(GAMES.c.listing).where(*visible)
        if player:
            query = query.join_from(MEMBERS, GAMES, MEMBERS.c.game == GAMES.c.id).where(
                MEMBERS.c.player == player
            )
        query = query.where(*_conditions(search, rows))
        place = (rows.c.created, MEMBERS.c.game if player else GAMES.c.id)
        yield from [(query.where(rows.c.status == x), place) for x in search.statuses] or [
            (query, place)
        ]


def _conditions(search: Search, rows: Table) -> Iterator[ColumnElement[bool]]:
    for column, value in (
        (rows.c.ruleset, search.ruleset),
        (GAMES.c.host, search.host),
        (GAMES.c.series, search.series),
    ):
        if value is not None:
            yield column == value
    if search.opponent:
        yield _has(search.opponent, seated=True)
    if search.since:
        yield rows.c.created >= times.epoch_milliseconds(search.since)
    if search.until:
        yield rows.c.created < times.epoch_milliseconds(search.until)


def _has(player: str, *, seated: bool = False) -> ColumnElement[bool]:
    other = MEMBERS.alias()
    is_it = (
        other.c.player == player,
        other.c.created == GAMES.c.created,
        other.c.game == GAMES.c.id,
    )
    return exists().where(*is_it, *[other.c.seat.is_not(None)] * seated)


def _write(listings: Iterable[Listing], always: bool, db: Connection) -> None:
    for listing in listings:
        text, (created, game) = msgspec.json.encode(listing), listing.place
        if not always and db.scalar(select(GAMES.c.listing).where(GAMES.c.id == game)) == text:
            continue
        shared = {"created": created, "status": listing.status, "ruleset": listing.ruleset}
        values = {
            **shared,
            "seq": listing.seq,
            "is_public": listing.visibility == "public",
            "host": listing.host,
            "series": listing.series,
            "listing": text,
        }
        # The insert comes first, since it takes the lock that orders two writers.
        new = upsert(db, GAMES).values(id=game, **values).on_conflict_do_nothing()
        members = listing.members
        if not db.scalar(new.returning(GAMES.c.id)):
            locked = select(GAMES.c.listing).where(GAMES.c.id == game).with_for_update()
            old = _read(db.scalars(locked).one())
            if old.seq > listing.seq and not always:
                continue
            db.execute(update(GAMES).where(GAMES.c.id == game).values(values))
            members |= old.members
        of_it = (MEMBERS.c.created == created, MEMBERS.c.game == game)
        db.execute(delete(MEMBERS).where(MEMBERS.c.player.in_(members), *of_it))
        db.execute(
            insert(MEMBERS),
            [{**shared, "game": game, **_member(listing, x)} for x in listing.members],
        )


def _member(listing: Listing, player: str) -> dict[str, object]:
    seat = next((n for n, each in enumerate(listing.seats) if each.player == player), None)
    return {
        "player": player,
        "seat": seat,
        "is_busy": player in listing.busy,
        "counts": listing.has_a_result and seat is not None,
        "won": seat in listing.winners,
        "resigned": seat is not None and listing.seats[seat].resigned,
    }
