"""Players' records and series' standings, kept as running totals so that no read counts games.

Totals are grouped in sheets, with one total to a line. A player's record is a sheet with a line for
each ruleset. A series' standings are a sheet with a line for each player, and its games are
counted in one with a line for each ruleset.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Integer,
    LargeBinary,
    String,
    Table,
    bindparam,
    delete,
    select,
)

from rummy_events.projections.listing import Listing
from rummy_events.projections.lists import name_of
from rummy_events.store.archive.database import upsert
from rummy_events.store.archive.tables import SCHEMA

TOTALS: Final = Table(
    "totals",
    SCHEMA,
    Column("sheet", LargeBinary, primary_key=True),
    Column("line", String, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("resigned", Integer, nullable=False),
    Column("points", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
"""Players' records and series' standings."""


class Total(NamedTuple):
    played: int = 0
    won: int = 0
    resigned: int = 0
    points: int = 0

    def plus(self, other: Iterable[int], times: int = 1) -> "Total":
        return Total(*(mine + times * its for mine, its in zip(self, other, strict=True)))


def record_sheet(player: str) -> bytes:
    return name_of("record", player)


def standings_sheet(host: str, series: str, viewer: str) -> bytes:
    """`viewer` is one of `Listing.viewers`."""
    return name_of("standings", host, series, viewer)


def series_sheet(host: str, series: str, viewer: str) -> bytes:
    """Only `played` is used. `viewer` is one of `Listing.viewers`."""
    return name_of("series", host, series, viewer)


def read_sheets(db: Connection, sheets: Sequence[bytes]) -> dict[str, Total]:
    """These sheets added together, by line."""
    return read_sums(db, [sheets])[0]


def read_sums(db: Connection, groups: Sequence[Sequence[bytes]]) -> list[dict[str, Total]]:
    """`read_sheets` for each group. It is one query, so all are as of the same moment."""
    sums: list[dict[str, Total]] = [{} for _ in groups]
    wanted = sorted({sheet for group in groups for sheet in group})
    for sheet, line, *total in db.execute(select(TOTALS).where(TOTALS.c.sheet.in_(wanted))):
        for group, lines in zip(groups, sums, strict=True):
            if sheet in group:
                lines[line] = lines.get(line, Total()).plus(total)
    return sums


class TotalChanges:
    """Amounts to add to the stored totals. Writers only add, so their order does not matter."""

    def __init__(self) -> None:
        self._changes: dict[tuple[bytes, str], Total] = {}

    def add_game(self, game: Listing, times: int = 1) -> None:
        for sheet, line, total in _totals_of(game):
            self._add(sheet, line, total, times)

    def subtract_stored(self, db: Connection) -> None:
        for sheet, line, *total in db.execute(select(TOTALS).execution_options(yield_per=10_000)):
            self._add(sheet, line, total, -1)

    def rows(self) -> list[tuple[Any, ...]]:
        """The changes in primary key order, so that writers lock rows alike and cannot deadlock."""
        return [(*key, *change) for key, change in sorted(self._changes.items()) if any(change)]

    def save(self, db: Connection) -> None:
        if not (rows := [dict(zip(TOTALS.c.keys(), x, strict=True)) for x in self.rows()]):
            return
        new = upsert(db, TOTALS)
        sums = {name: TOTALS.c[name] + new.excluded[name] for name in Total._fields}
        db.execute(new.on_conflict_do_update(index_elements=["sheet", "line"], set_=sums), rows)
        if lowered := [row for row in rows if row["played"] < 0]:
            is_it = (TOTALS.c[name] == bindparam(name) for name in ("sheet", "line"))
            db.execute(delete(TOTALS).where(*is_it, TOTALS.c.played == 0), lowered)

    def _add(self, sheet: bytes, line: str, total: Iterable[int], times: int) -> None:
        self._changes[sheet, line] = self._changes.get((sheet, line), Total()).plus(total, times)


def _totals_of(game: Listing) -> Iterator[tuple[bytes, str, Total]]:
    if not game.has_a_result:
        return
    series = game.series
    standings = [standings_sheet(game.host, series, x) for x in game.viewers] if series else []
    if series and game.players:
        for viewer in game.viewers:
            yield series_sheet(game.host, series, viewer), game.ruleset, Total(played=1)
    for number, seat in enumerate(game.seats):
        if seat.player:
            won = number in (game.ruled or game).winners
            resigned = number in game.ruled.resigned if game.ruled else seat.resigned
            total = Total(1, won, resigned, seat.score)
            yield record_sheet(seat.player), game.ruleset, total
            yield from ((sheet, seat.player, total) for sheet in standings)
