"""The operator's rulings on a game's result. They have a stream of their own, beside the game's."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple, TypeAlias

from msgspec import Struct

from rummy_events.store import stream_ids
from rummy_events.store.aggregate import Recorded, SimpleAggregate
from rummy_events.store.base_store import BaseStore
from rummy_events.store.codec import AnyRecord
from rummy_events.store.errors import AlreadyExists
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.repository import Repository
from rummy_game.results import Effect
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.records import Event, Written
from rummy_proof.times import Moment


class GameRuled(Struct, frozen=True):
    type: ClassVar[str] = "game_ruled"
    game_seq: int
    game_hash: str
    """With `game_seq`, it names the game's last event."""
    players: list[str]
    """Who is told of it."""
    effect: Effect
    note: str
    dispute: str | None


class GameRuling(NamedTuple):
    seq: int
    at: Moment
    event: GameRuled


RecordedRulings: TypeAlias = Recorded[tuple[GameRuling, ...]]


class RulingAggregate(SimpleAggregate[tuple[GameRuling, ...]]):
    name = "ruling"
    event_types = (GameRuled,)
    cached = 200

    def evolve(
        self, state: tuple[GameRuling, ...] | None, record: AnyRecord
    ) -> tuple[GameRuling, ...]:
        return (*(state or ()), GameRuling(record.seq, record.at, record.event))

    def stays_in_redis(self, head: RecordedRulings) -> bool:
        """Rulings are few and small, and so a game in Redis can be shown without the archive."""
        return True


def stream_of(game: str) -> str:
    return stream_ids.join(RulingAggregate.name, game)


def game_of(rulings: RecordedRulings) -> str:
    return stream_ids.split(rulings.id)[1]


class Rulings(Repository[RecordedRulings, Sequence[Event]]):
    def __init__(self, store: BaseStore) -> None:
        super().__init__(store, RulingAggregate())

    def of(self, game: RecordedGame) -> list[GameRuling]:
        """Oldest first. A ruling on an end that the store has since lost is left out."""
        if not (game.table.is_over and self._exists(stream := stream_of(game.id))):
            return []
        return [each for each in self.load(stream).state if each.event.game_hash == game.hash]

    def effect_on(self, game: RecordedGame) -> Effect | None:
        """The latest effect, which is the one that counts."""
        return rulings[-1].event.effect if (rulings := self.of(game)) else None

    def rule(
        self,
        game: RecordedGame,
        effect: Effect,
        note: str,
        dispute: str | None,
        key: RequestKey | None,
    ) -> GameRuling:
        players = [seat.player for seat in game.table.seats if seat.player]
        ruled = GameRuled(game.seq, game.hash, players, effect, note, dispute)
        return self._append_to(stream_of(game.id), ruled, key).head.state[-1]

    def _append_to(
        self, stream: str, event: GameRuled, key: RequestKey | None
    ) -> Written[RecordedRulings]:
        if not self._exists(stream):
            with suppress(AlreadyExists):
                return self.create(stream, lambda _: [event], key, is_random=True)
        return self.write(stream, lambda _: [event], key)

    def _exists(self, stream: str) -> bool:
        return self.archiver.is_in_redis(stream)
