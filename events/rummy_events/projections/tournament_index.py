"""The list of tournaments, and who is in each."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple, Self

import msgspec
from msgspec import Struct
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    delete,
    func,
    insert,
    literal,
    select,
    tuple_,
)

from rummy_events.projections.lists import LATEST, Place
from rummy_events.store.archive import bulk
from rummy_events.store.archive.database import Database, upsert
from rummy_events.store.archive.tables import SCHEMA
from rummy_events.store.projection import Projection
from rummy_events.tournaments.aggregate import RecordedTournament, TournamentAggregate
from rummy_events.tournaments.repository import TournamentLabels
from rummy_proof import times
from rummy_proof.times import Moment
from rummy_tournament.events import TournamentCreated
from rummy_tournament.state import Status

TOURNAMENTS: Final = Table(
    "tournaments",
    SCHEMA,
    Column("id", String, primary_key=True),
    Column("seq", Integer, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("director", String, nullable=False, index=True),
    Column("status", String, nullable=False),
    Column("is_public", Boolean, nullable=False),
    Column("listing", LargeBinary, nullable=False),
    Index("tournaments_in_order", "created", "id"),
)

MEMBERS: Final = Table(
    "tournament_members",
    SCHEMA,
    Column("member", String, primary_key=True),
    Column("tournament", String, primary_key=True, index=True),
)


class ListedTournament(Struct, frozen=True):
    id: str
    created_at: Moment
    name: str | None
    terms: TournamentCreated
    status: Status
    round: int
    entries: int

    @classmethod
    def of(cls, head: RecordedTournament, name: str | None) -> Self:
        state, created_at = head.state.tournament, head.state.created_at
        entries = len(state.seeds or state.entered)
        return cls(state.id, created_at, name, state.terms, state.status, state.round, entries)

    @property
    def place(self) -> Place:
        return times.epoch_milliseconds(self.created_at), self.id


class TournamentSearch(NamedTuple):
    seen_by: str | None = None
    """A player or an app, "" for a stranger, or None to see every tournament."""
    member: str | None = None
    status: Status | None = None


class TournamentIndex(Projection[RecordedTournament]):
    follows, kept_in = TournamentAggregate.name, "archive"

    def __init__(self, database: Database, labels_of: Callable[[str], TournamentLabels]) -> None:
        self._database, self._labels_of = database, labels_of

    def find(
        self, search: TournamentSearch, after: Place | None = None, count: int | None = None
    ) -> list[ListedTournament]:
        """Newest first, from past `after`."""
        order = TOURNAMENTS.c.created, TOURNAMENTS.c.id
        query = select(TOURNAMENTS.c.listing).where(tuple_(*order) < (after or LATEST))
        if search.seen_by is not None:
            query = query.where(TOURNAMENTS.c.is_public | _has_member(search.seen_by))
        if search.member:
            query = query.where(_has_member(search.member))
        if search.status:
            query = query.filter_by(status=search.status)
        rows = self._database.rows(query.order_by(*(x.desc() for x in order)).limit(count))
        return [msgspec.json.decode(row.listing, type=ListedTournament) for row in rows]

    def unfinished_of(self, director: str, timeout: float) -> int:
        is_unfinished = TOURNAMENTS.c.status.in_(["open", "playing"])
        query = select(func.count()).where(TOURNAMENTS.c.director == director, is_unfinished)
        return self._database.run(lambda db: db.scalars(query).one(), timeout)

    def is_changed_by(self, before: RecordedTournament, after: RecordedTournament) -> bool:
        was, now = before.state.tournament, after.state.tournament
        # The reducer keeps the very objects that an event leaves alone.
        is_same = was.entries is now.entries and was.proposals is now.proposals
        return not (is_same and (was.status, was.round) == (now.status, now.round))

    def update(self, head: RecordedTournament) -> None:
        self.update_early(head, None)

    def update_early(self, head: RecordedTournament, timeout: float | None) -> None:
        # The labels are read again after each write, which may have overwritten newer ones.
        listed = None
        while (labels := self._labels_of(head.state.tournament.id)) != listed:
            self._database.run(partial(_write, head, labels.name, False), timeout)
            listed = labels

    def rebuild(self, head: RecordedTournament) -> None:
        self._database.run(partial(_write, head, None, True))
        self.update(head)

    def clear(self) -> None:
        self._database.run(lambda db: bulk.empty(db, TOURNAMENTS, MEMBERS))


def _has_member(member: str) -> ColumnElement[bool]:
    return TOURNAMENTS.c.id.in_(select(MEMBERS.c.tournament).filter_by(member=member))


def _write(head: RecordedTournament, name: str | None, always: bool, db: Connection) -> None:
    state, listing = head.state.tournament, ListedTournament.of(head, name)
    values = {
        "seq": head.seq,
        "created": listing.place[0],
        "director": state.terms.director,
        "status": state.status,
        "is_public": state.terms.visibility == "public",
        "listing": msgspec.json.encode(listing),
    }
    row = upsert(db, TOURNAMENTS).values(id=state.id, **values)
    may_replace = literal(always) | (TOURNAMENTS.c.seq <= head.seq)
    put = row.on_conflict_do_update(index_elements=["id"], set_=values, where=may_replace)
    # This takes the lock that orders two writers.
    if not db.scalar(put.returning(TOURNAMENTS.c.id)):
        return
    stored = set(db.scalars(select(MEMBERS.c.member).filter_by(tournament=state.id)))
    if gone := stored - (members := state.members):
        db.execute(delete(MEMBERS).filter_by(tournament=state.id).where(MEMBERS.c.member.in_(gone)))
    if new := members - stored:
        db.execute(insert(MEMBERS), [{"member": x, "tournament": state.id} for x in new])
