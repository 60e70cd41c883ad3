"""Each ended game's figures, for the reports."""

import zlib
from collections.abc import Callable, Iterable
from typing import Final

import msgspec
from sqlalchemy import (
    Column,
    Connection,
    LargeBinary,
    String,
    Table,
    select,
)

from rummy_events.games.aggregate import GameAggregate
from rummy_events.projections import lists
from rummy_events.projections.search import Search
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import SCHEMA
from rummy_events.store.projection import Projection
from rummy_game.events import Fact
from rummy_proof.chain.fold import GameStep, RecordedGame
from rummy_proof.fairness.figures import Figures
from rummy_proof.fairness.measuring import measure

FIGURES: Final = Table(
    "figures",
    SCHEMA,
    Column("game", String, primary_key=True),
    Column("packed", LargeBinary, nullable=False),
)
"""What the reports on luck and partners know of an ended game. `lists` finds a player's."""

_read: Final = msgspec.json.Decoder(Figures).decode


class StoredFigures(Projection[RecordedGame]):
    follows, kept_in = GameAggregate.name, "archive"

    def __init__(self, database: Database, history: Callable[[str], Iterable[GameStep]]) -> None:
        self._database, self._history = database, history

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return after.table.is_over

    def update(self, head: RecordedGame) -> None:
        """An ended game never changes, so it is measured only once."""
        stored = select(FIGURES.c.game).where(FIGURES.c.game == head.id)
        if _counts(head) and not self._database.rows(stored):
            self.rebuild(head)

    def rebuild(self, head: RecordedGame) -> None:
        if not _counts(head):
            return
        history = (
            (before.state, Fact(record.event, record.private))
            for record, before, _ in self._history(head.id)
        )
        values = {"packed": zlib.compress(msgspec.json.encode(measure(head.table, history)))}

        def write(db: Connection) -> None:
            new = upsert(db, FIGURES).values(game=head.id, **values)
            db.execute(new.on_conflict_do_update(index_elements=["game"], set_=values))

        self._database.run(write)

    def newest(self, player: str, count: int, ruleset: str | None = None) -> dict[str, Figures]:
        """The figures of the newest finished games in which the player had a seat, by game id."""
        search = Search(
            opponent=player, statuses=["finished"], ruleset=ruleset, finished_practice=False
        )

        def read(db: Connection) -> dict[str, bytes]:
            games = [game for _, game, _ in lists.page(db, search.lists(), count)]
            rows = db.execute(select(FIGURES).where(FIGURES.c.game.in_(games)))
            found = {row.game: row.packed for row in rows}
            return {game: found[game] for game in games if game in found}

        return {game: _read(zlib.decompress(x)) for game, x in self._database.run(read).items()}


def _counts(game: RecordedGame) -> bool:
    table = game.table
    has_a_person = any(seat.player for seat in table.seats)
    return table.status == "finished" and table.setup.practice is None and has_a_person
