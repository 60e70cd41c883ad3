"""The hash chain: each event's public part is hashed together with the hash before it."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Final

import msgspec
from msgspec import Struct

from rummy_game.events import Event, Fact, Private
from rummy_proof.chain.wire import WireEvent
from rummy_proof.times import Moment

GENESIS: Final = "0" * 64

canonical: Final = msgspec.json.Encoder(order="sorted").encode
"""RFC 8785, for values that hold only ASCII strings, integers, booleans and nulls."""


class Record(Struct, frozen=True, gc=False):
    """An event in its place in the chain. `data` is the very text that was hashed."""

    game: str
    seq: int
    last: int
    at: Moment
    data: bytes
    prev: str
    hash: str
    event: Event
    private: Private

    def exported(self) -> WireEvent:
        """The event with only its hashed fields and its hash: no private part and no text."""
        kind, data = self.event.type, msgspec.Raw(self.data)
        return WireEvent(self.game, self.seq, self.last, self.at, kind, data, self.prev, self.hash)


def hash_of(game: str, seq: int, last: int, at: str, type: str, data: bytes, prev: str) -> str:
    envelope = {
        "at": at,
        "data": msgspec.Raw(data),
        "game": game,
        "last": last,
        "prev": prev,
        "seq": seq,
        "type": type,
    }
    # The keys above are already in order, which spares a sort for every event read.
    return sha256(msgspec.json.encode(envelope)).hexdigest()


def link(game: str, facts: Sequence[Fact], *, after: int, prev: str, at: Moment) -> list[Record]:
    """Chain all that one request caused onto the event numbered `after`, whose hash is `prev`."""
    records, last = [], after + len(facts)
    for seq, (event, private) in enumerate(facts, after + 1):
        data = canonical(event)
        digest = hash_of(game, seq, last, at, event.type, data, prev)
        records.append(Record(game, seq, last, at, data, prev, digest, event, private))
        prev = digest
    return records
