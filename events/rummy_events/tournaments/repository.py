"""Reading and writing tournaments, and the text that their directors write."""

from collections.abc import Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rummy_events import ids
from rummy_events.store.base_store import BaseStore
from rummy_events.store.errors import Damaged, NotFound
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.snapshots import NO_EXPIRY, Snapshot
from rummy_events.store.repository import Repository
from rummy_events.store.throttle import ReadThrottle
from rummy_events.tournaments.aggregate import (
    NOTES,
    RecordedTournament,
    TournamentAggregate,
    stream_of,
)
from rummy_proof.chain.records import Event, Written
from rummy_refusals import TooNew
from rummy_tournament.ids import PREFIX, tournament_of
from rummy_tournament.state import Tournament


class TournamentLabels(Struct, frozen=True, omit_defaults=True):
    invite: str = ""
    name: str | None = None


class Tournaments(Repository[RecordedTournament, Sequence[Event]]):
    def __init__(
        self, store: BaseStore, throttle: ReadThrottle | None, random_bytes: ids.RandomBytes
    ) -> None:
        super().__init__(store, TournamentAggregate(), throttle)
        self._random_bytes = random_bytes

    def open(
        self, decide: Callable[[], Sequence[Event]], name: str | None, key: RequestKey | None
    ) -> RecordedTournament:
        stream = stream_of(ids.new_id(prefix=PREFIX, random_bytes=self._random_bytes))
        labels = msgspec.json.encode(TournamentLabels(self._random_bytes(16).hex(), name))
        return self.create(stream, lambda _: decide(), key, labels, is_random=True).head

    def get(self, tournament: str) -> RecordedTournament:
        return self.load(stream_of(tournament))

    def hosting(self, game: str) -> Tournament | None:
        """The game's tournament. None if it has none, or none that can be read."""
        with suppress(Damaged, NotFound, TooNew):
            if tournament := tournament_of(game):
                return self.get(tournament).state.tournament
        return None

    def change(
        self,
        tournament: str,
        decide: Callable[[Tournament], Sequence[Event]],
        key: RequestKey | None = None,
    ) -> Written[RecordedTournament]:
        return self.write(stream_of(tournament), lambda head: decide(head.state.tournament), key)

    def labels(self, tournament: str) -> TournamentLabels:
        return self.metadata.labels_as(TournamentLabels, stream_of(tournament))

    def rename(self, head: RecordedTournament, name: str | None) -> None:
        def change(was: bytes) -> bytes:
            labels = msgspec.json.decode(was, type=TournamentLabels)
            return msgspec.json.encode(replace(labels, name=name))

        self.relabel(head, change)

    def note(self, tournament: str, about: str, number: int) -> str:
        """The director's note on that ruling of a game or dispute. Empty once it is erased."""
        stream = stream_of(tournament)
        return (self.metadata.field(stream, NOTES(stream), _field(about, number)) or b"").decode()

    def keep_note(self, tournament: str, about: str, number: int, note: str) -> None:
        stream, field = stream_of(tournament), _field(about, number)

        def add(was: Snapshot | None) -> Snapshot:
            others = [row for row in was.rows if row[0] != field] if was else []
            return Snapshot(key, "hash", NO_EXPIRY, [*others, [field, note.encode()]], b"")

        self.metadata.run(stream, key := NOTES(stream), ("HSET", key, field, note), add)

    def erase_text(self, head: RecordedTournament) -> None:
        self.metadata.change(head.id, NOTES(head.id), lambda _: None)
        self.rename(head, None)


def _field(about: str, number: int) -> bytes:
    return f"{about}:{number}".encode()
