"""Enters each end of a game or tournament, and each ruling, in the public log, and mends the log
after a loss.

The log follows the games like any projection. But its order cannot be worked out again, so it is
primary data, and a rebuild only appends to it unless it is damaged.
"""

import logging
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

import msgspec
from sqlalchemy import exists, select

from rummy_events.games import rulings
from rummy_events.games.aggregate import GameAggregate
from rummy_events.games.repository import Games
from rummy_events.log.signing import SignedLog
from rummy_events.log.storage import PAGE, LogStorage
from rummy_events.log.tables import LOG, LogHead, Row
from rummy_events.projections.game_index import GameIndex
from rummy_events.projections.listing import Listing
from rummy_events.projections.lists import GAMES
from rummy_events.store import stream_ids
from rummy_events.store.archive.tables import COPIES
from rummy_events.store.base_store import BaseStore
from rummy_events.store.errors import Damaged, NotFound
from rummy_events.store.projection import Projection
from rummy_events.store.redis.connection import run_of
from rummy_events.tournaments.aggregate import RecordedTournament, TournamentAggregate
from rummy_events.tournaments.repository import Tournaments
from rummy_game.sealing import HEX_32_BYTES
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment
from rummy_refusals import TooNew

log = logging.getLogger(__name__)

_CHECK_SECONDS: Final = 1
# Redis loses only its latest writes, so only so many of the last entries are checked after it
# restarts.
_RECENT: Final = 1000
_ENTERED: Final = (GameAggregate.name, rulings.RulingAggregate.name)

_read_listing: Final = msgspec.json.Decoder(Listing).decode


class _Missing(NamedTuple):
    ended: Moment
    number: int
    """0 for a game's own entry, which so comes before its rulings."""
    row: Row


class PublicLog(Projection[RecordedGame]):
    """It must come after `GameIndex`, since a download expects each entered game to be listed."""

    follows, kept_in, primary_tables = GameAggregate.name, "archive", (LOG,)

    def __init__(
        self,
        store: BaseStore,
        games: Games,
        ruled: rulings.Rulings,
        tournaments: Tournaments,
        game_index: GameIndex,
    ) -> None:
        self._store, self._games, self._rulings, self._game_index = store, games, ruled, game_index
        self._tournaments, self.storage = tournaments, LogStorage(store.database)
        self.signed = SignedLog(self.storage, store.redis)
        self._check_at = 0.0

    def is_changed_by(self, before: RecordedGame, after: RecordedGame) -> bool:
        return after.table.is_over

    def update(self, head: RecordedGame) -> None:
        self.update_early(head, None)

    def update_early(self, head: RecordedGame, timeout: float | None) -> None:
        if rows := self.rows_for(head):
            self.storage.append(rows, timeout)

    def rebuild(self, head: RecordedGame) -> None:
        """A rebuild visits games in no order, so they are entered in `finish_rebuild`."""

    def finish_rebuild(self) -> None:
        if not self.storage.is_intact():
            self.start_again()
            log.error("The public log was damaged, so it goes on under a new id.")
        self.enter_missing()

    def catch_up(self) -> int:
        if time.monotonic() >= self._check_at:
            self.mend()
            self._check_at = time.monotonic() + _CHECK_SECONDS
        return 0

    def position_of(self, game: RecordedGame) -> int | None:
        """Where an ended game is. If it is still waiting for the archivist, it is entered now."""
        if not (found := self.storage.positions([game.id])):
            self._game_index.update(game)
            self.update(game)
            found = self.storage.positions([game.id])
        return min(found.values(), default=None)

    def position_of_tournament(self, head: RecordedTournament) -> int | None:
        """Where the head of a tournament that is over is. It is entered now if it must be."""
        self.storage.append(tournament_rows(head))
        return self.storage.positions([head.id]).get((head.id, head.seq))

    def rows_for(self, game: RecordedGame) -> list[Row]:
        """All that the log should have about a game."""
        if not game.table.is_over:
            return []
        digest, is_public = bytes.fromhex(game.hash), game.table.setup.visibility == "public"
        return [
            Row(game.id, game.seq, digest, is_public),
            *(
                Row(rulings.stream_of(game.id), each.seq, digest, is_public, str(each.event.effect))
                for each in self._rulings.of(game)
            ),
        ]

    def mend(self) -> None:
        """Start again under a new id if Redis or the archive has lost history."""
        run, look = run_of(self._store.redis), self.signed.look()
        head = look.tree.head
        if look.needs_a_new_id or (run != head.run and self._has_redis_gone_back(head)):
            self.start_again()
            head = self.storage.head()
            log.error("History was lost, so the public log goes on under the new id %s.", head.id)
        if run != head.run:
            self.storage.change_head(head, run=run)
        if not head.is_complete:
            self.enter_missing()

    def start_again(self) -> None:
        """Drop the entries for what the store no longer has, and take a new id.

        A game whose end was lost can end again, and must still have only one entry.
        """
        tree, signed, successions, _ = self.signed.look()
        lost = {row for row in self._not_archived() if self._is_lost(row, if_gone=True)}
        generation = max(tree.head.generation, signed.generation if signed else 0) + 1
        self.storage.start_again(tree.head, lost, generation=generation, successions=successions)

    def enter_missing(self) -> None:
        """Enter all that has ended and has no entry, in the order of the ends."""
        head = self.storage.head()
        # Packed, the rows take far less memory, and sort in the same order.
        packed = sorted(set(map(msgspec.msgpack.encode, self._missing())))
        for start in range(0, len(packed), PAGE):
            page = (msgspec.msgpack.decode(x, type=_Missing) for x in packed[start : start + PAGE])
            self.storage.append([each.row for each in page])
        self.storage.change_head(head, is_complete=True)

    def _missing(self) -> Iterator[_Missing]:
        """Redis is read first, in case a game is archived meanwhile."""
        for stream in self._store.streams.ids():
            yield from self._missing_of(stream)
        is_entered = exists().where(LOG.c.stream == COPIES.c.game, LOG.c.seq == COPIES.c.seq)
        listed = select(GAMES.c.listing).where(GAMES.c.id == COPIES.c.game).scalar_subquery()
        query = select(COPIES.c.game, COPIES.c.seq, COPIES.c.hash, listed, is_entered)
        query, after = query.order_by(COPIES.c.game).limit(PAGE), ""
        while page := self._store.database.rows(query.where(COPIES.c.game > after)):
            for stream, seq, digest, text, _ in (row for row in page if not row[-1]):
                # A game's listing usually says enough, which saves unpacking the game.
                game = _read_listing(text) if text else None
                if not (game and game.at and game.seq == seq and HEX_32_BYTES.match(digest)):
                    yield from self._missing_of(stream)
                elif not game.is_open:
                    is_public = game.visibility == "public"
                    yield _Missing(game.at, 0, Row(stream, seq, bytes.fromhex(digest), is_public))
            after = page[-1][0]

    def _missing_of(self, stream: str) -> Iterator[_Missing]:
        aggregate, game_id = stream_ids.split(stream)
        with suppress(Damaged, NotFound, TooNew):
            if aggregate == TournamentAggregate.name:
                head = self._tournaments.load(stream)
                yield from (_Missing(head.at, x.seq, x) for x in tournament_rows(head))
            elif aggregate in _ENTERED and (game := self._games.load(game_id)).table.is_over:
                self._game_index.update(game)
                yield from (_Missing(game.at, x.key[1], x) for x in self.rows_for(game))

    def _not_archived(self) -> Iterator[Row]:
        """The entries that no copy in the archive bears out."""
        copied = select(COPIES.c.hash).where(COPIES.c.game == LOG.c.stream).scalar_subquery()
        query, after = select(LOG, copied).order_by(LOG.c.position).limit(PAGE), -1
        while page := self._store.database.rows(query.where(LOG.c.position > after)):
            yield from (Row(*each[1:-1]) for each in page if each[-1] != each.hash.hex())
            after = page[-1].position

    def _has_redis_gone_back(self, head: LogHead) -> bool:
        """Receipts show most losses. This finds a lost end or ruling that nobody had signed for.

        A game that is gone altogether does not count. Its first event was signed, so it was either
        lost, which the receipts show, or deleted, which the log must go on showing.
        """
        recent = self.storage.rows(max(head.size - _RECENT, 0))
        return any(self._is_lost(row, if_gone=False) for _, row in recent)

    def _is_lost(self, row: Row, *, if_gone: bool) -> bool:
        if not row.effect and self._store.has_event(row.stream, row.seq, row.hash.hex()):
            return False
        try:
            if row.is_a_tournaments:
                return row not in tournament_rows(self._tournaments.load(row.stream))
            return row not in self.rows_for(self._games.load(row.subject))
        except NotFound:
            return if_gone
        except (Damaged, TooNew):
            return False


def tournament_rows(head: RecordedTournament) -> list[Row]:
    """All that the log should have about a tournament."""
    is_public = head.state.tournament.terms.visibility == "public"
    return [Row(head.id, x.seq, bytes.fromhex(x.hash), is_public) for x in head.state.ends]


class TournamentEntries(Projection[RecordedTournament]):
    follows, kept_in = TournamentAggregate.name, "archive"

    def __init__(self, storage: LogStorage) -> None:
        self._storage = storage

    def is_changed_by(self, before: RecordedTournament, after: RecordedTournament) -> bool:
        return after.state.tournament.is_over

    def update(self, head: RecordedTournament) -> None:
        self.update_early(head, None)

    def update_early(self, head: RecordedTournament, timeout: float | None) -> None:
        if rows := tournament_rows(head):
            self._storage.append(rows, timeout)

    def rebuild(self, head: RecordedTournament) -> None:
        """`PublicLog.finish_rebuild` enters what is missing, in order."""
