"""The hash chain of any stream: each event is hashed together with the hash before it."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any, ClassVar, Final, Generic, NamedTuple, Protocol, TypeVar

import msgspec
from msgspec import Struct

from rummy_proof.times import Moment

GENESIS: Final = "0" * 64

canonical: Final = msgspec.json.Encoder(order="sorted").encode
"""RFC 8785, for values that hold only ASCII strings, integers, booleans and nulls."""


class Event(Protocol):
    type: ClassVar[str]


class Head(Protocol):
    """A stream's state as of one event, with that event's place in the chain."""

    @property
    def id(self) -> str: ...
    @property
    def seq(self) -> int: ...
    @property
    def hash(self) -> str: ...
    @property
    def at(self) -> Moment: ...


E = TypeVar("E", bound=Event)
P = TypeVar("P")
H = TypeVar("H", bound=Head)


class Record(Struct, Generic[E, P], frozen=True, gc=False):
    """An event in its place in the chain. `data` is the very text that was hashed."""

    stream: str
    seq: int
    last: int
    at: Moment
    data: bytes
    prev: str
    hash: str
    event: E
    private: P
    """What the event hides. It is not hashed."""


class Step(NamedTuple, Generic[H, E, P]):
    record: Record[E, P]
    before: H
    after: H


class Written(Struct, Generic[H], frozen=True):
    """The events of one request, and the stream's head just after them."""

    records: Sequence[Record[Any, Any]]
    head: H
    is_repeat: bool = False


def hash_of(stream: str, seq: int, last: int, at: str, type: str, data: bytes, prev: str) -> str:
    envelope = {
        "at": at,
        "data": msgspec.Raw(data),
        "game": stream,
        "last": last,
        "prev": prev,
        "seq": seq,
        "type": type,
    }
    # The keys above are already in order, which spares a sort for every event read.
    return sha256(msgspec.json.encode(envelope)).hexdigest()


def link(
    stream: str, facts: Sequence[tuple[E, P]], *, after: int, prev: str, at: Moment
) -> list[Record[E, P]]:
    """Chain all that one request caused onto the event numbered `after`, whose hash is `prev`."""
    records, last = [], after + len(facts)
    for seq, (event, private) in enumerate(facts, after + 1):
        data = canonical(event)
        digest = hash_of(stream, seq, last, at, event.type, data, prev)
        records.append(Record(stream, seq, last, at, data, prev, digest, event, private))
        prev = digest
    return records
