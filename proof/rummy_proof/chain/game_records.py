"""A record in a game's chain."""

from typing import TypeAlias

from msgspec import Raw

from rummy_game.events import Event, Private
from rummy_proof.chain.records import Record
from rummy_proof.chain.wire import WireEvent

GameRecord: TypeAlias = Record[Event, Private]


def exported(record: GameRecord) -> WireEvent:
    """The event with only its hashed fields and its hash: no private part and no text."""
    place = record.stream, record.seq, record.last, record.at
    return WireEvent(*place, record.event.type, Raw(record.data), record.prev, record.hash)
