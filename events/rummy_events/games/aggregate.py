"""Games, as an aggregate of the event store."""

from collections.abc import Sequence
from typing import Final

import msgspec

from rummy_events.games import metadata, packing
from rummy_events.store.aggregate import Aggregate
from rummy_events.store.errors import Damaged
from rummy_events.store.redis.schedule import GRACE_SECONDS
from rummy_game.deal import dealt_with
from rummy_game.events import EVENT_TYPES, NOTHING, Event, GameCreated, Private
from rummy_game.rulesets import pinned_by
from rummy_game.shuffle import Secret
from rummy_game.state import Outcome
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import GameWrite, RecordedGame, advance, after
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.times import Moment

_read_private: Final = msgspec.json.Decoder(Private).decode


class GameAggregate(Aggregate[RecordedGame, Outcome]):
    name = "game"
    event_types = tuple(EVENT_TYPES.values())

    def fold(self, head: RecordedGame | None, record: GameRecord) -> RecordedGame:
        """No rule is checked, but hidden cards are, since the hash does not cover them."""
        if not _hides_the_right_cards(head, record):
            raise Damaged(
                record.stream, record.seq, "hides cards that the commitment does not give"
            )
        return after(head, record)

    def advance(
        self, stream: str, head: RecordedGame | None, decision: Outcome, now: Moment
    ) -> GameWrite:
        return advance(head, decision, now)

    def is_over(self, head: RecordedGame) -> bool:
        return head.table.is_over

    def due_at(self, head: RecordedGame) -> Moment | None:
        if clock.played_at_once(head):
            return times.later(head.at, GRACE_SECONDS)
        return clock.deadline(head) or clock.expires_at(head) or clock.stops_at(head)

    def section(self, head: RecordedGame) -> int:
        return head.state.table.hand

    def metadata_keys(self, stream: str) -> list[str]:
        return metadata.keys_of(stream)

    def decode(self, kind: str, data: bytes, private: bytes) -> tuple[Event, Private]:
        event, _ = super().decode(kind, data, private)
        if isinstance(event, GameCreated):
            pinned_by(event)  # Raises `TooNew` for an unknown ruleset or revision.
        return event, _read_private(private) if private else NOTHING

    def pack(self, records: Sequence[GameRecord]) -> bytes:
        return packing.pack(records)

    def unpack(self, stream: str, packed: bytes) -> packing.UnpackedGame:
        return packing.UnpackedGame(self.decode, stream, packed)


def _hides_the_right_cards(game: RecordedGame | None, record: GameRecord) -> bool:
    if game is not None:
        return record.private == dealt_with(game.state, record.event)
    secret = Secret(bytes.fromhex(record.private.secret))
    return isinstance(record.event, GameCreated) and secret.commitment == record.event.commitment
