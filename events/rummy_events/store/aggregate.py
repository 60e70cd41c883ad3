"""What the store must be told about one kind of stream, such as games or disputes.

`H` is the aggregate's head: its state as of some event. `D` is what a decision returns.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any, Generic, Protocol, TypeVar

import msgspec
from msgspec import Struct

from rummy_events.store import codec, compression
from rummy_events.store.codec import AnyRecord
from rummy_proof.chain.records import GENESIS, Event, H, Head, Written, link
from rummy_proof.times import Moment
from rummy_refusals import TooNew

D = TypeVar("D")
_S = TypeVar("_S")
_H_co = TypeVar("_H_co", bound=Head, covariant=True)


class Unpacked(Protocol[_H_co]):
    """A stream's events as read from the archive. Damage may raise `ValueError`."""

    def after(self, seq: int) -> Iterator[tuple[AnyRecord, _H_co]]:
        """Each record after `seq`, with the head that it leaves."""

    def entries(self) -> Iterator[codec.Entry]:
        """Each event's public part, unchecked."""


class Aggregate(ABC, Generic[H, D]):
    name: str
    """One lower-case word. It begins the stream's Redis keys."""
    event_types: Sequence[type[Event]]
    """msgspec structs, each with its stored name in `type`."""
    cached = 2000
    """How many heads each process keeps in memory."""
    rests_on_others = False
    """Whether its events tell of other streams, so that a backup must keep them in step."""

    def __init__(self) -> None:
        self._decoders = {x.type: msgspec.json.Decoder(x).decode for x in self.event_types}

    @abstractmethod
    def fold(self, head: H | None, record: AnyRecord) -> H:
        """The head after one more event. Raise `ValueError` or `LookupError` if it does not fit."""

    @abstractmethod
    def advance(self, stream: str, head: H | None, decision: D, now: Moment) -> Written[H]:
        """Chain a decision's events onto the head."""

    def is_over(self, head: H) -> bool:
        """Whether no more events are expected. Redis then keeps nothing of an archived stream."""
        return False

    def due_at(self, head: H) -> Moment | None:
        """When the sweeper must look at the stream if nothing happens, in the stream's own time.

        What it does then is in `rummy_workers.sweeper`.
        """
        return None

    def stays_in_redis(self, head: H) -> bool:
        """Whether the stream must not be archived, however long it has been quiet."""
        return self.due_at(head) is not None

    def section(self, head: H) -> int:
        """A number that only grows. A read can begin at a section without folding those before."""
        return 0

    def metadata_keys(self, stream: str) -> list[str]:
        """Redis keys of the aggregate's own that are archived and backed up with the stream."""
        return []

    def quotes(self, head: H) -> list[str]:
        """If it `rests_on_others`, the streams whose events it has recorded."""
        return []

    def decode(self, kind: str, data: bytes, private: bytes) -> tuple[Any, Any]:
        """Decode an event and what it hides."""
        try:
            return self._decoders[kind](data), None
        except (KeyError, msgspec.ValidationError):
            # The hash has shown that a server wrote this event, so it was a newer release.
            raise TooNew(f"a kind of {kind[:40]!a} event", self.name) from None

    def pack(self, records: Sequence[AnyRecord]) -> bytes:
        """The whole stream, as the archive stores it."""
        return compression.pack([codec.entry_of(record) for record in records])

    def unpack(self, stream: str, packed: bytes) -> Unpacked[H]:
        return _Entries(self, stream, compression.unpack(packed, list[list[bytes]]))


class Recorded(Struct, Generic[_S], frozen=True):
    id: str
    seq: int
    hash: str
    at: Moment
    state: _S


class SimpleAggregate(Aggregate[Recorded[_S], Sequence[Event]]):
    """An aggregate whose events hide nothing, and whose decisions are lists of events."""

    @abstractmethod
    def evolve(self, state: _S | None, record: AnyRecord) -> _S:
        """The state after one more event. `state` is None for the first."""

    def fold(self, head: Recorded[_S] | None, record: AnyRecord) -> Recorded[_S]:
        state = self.evolve(head.state if head else None, record)
        return Recorded(record.stream, record.seq, record.hash, record.at, state)

    def advance(
        self, stream: str, head: Recorded[_S] | None, decision: Sequence[Event], now: Moment
    ) -> Written[Recorded[_S]]:
        seq, prev, at = (head.seq, head.hash, max(now, head.at)) if head else (0, GENESIS, now)
        records = link(stream, [(event, None) for event in decision], after=seq, prev=prev, at=at)
        for record in records:
            # Stored, an event that cannot be read back would make the whole stream unreadable.
            try:
                self.decode(record.event.type, record.data, b"")
            except TooNew:
                raise TypeError(f"a {record.event.type} event does not fit `event_types`") from None
            head = self.fold(head, record)
        if head is None:
            raise ValueError("a stream must begin with an event")
        return Written(records, head)


class _Entries(Generic[H]):
    def __init__(self, aggregate: Aggregate[H, Any], stream: str, rows: list[list[bytes]]) -> None:
        self._aggregate, self._stream, self._rows = aggregate, stream, rows

    def entries(self) -> Iterator[codec.Entry]:
        return starmap(codec.as_entry, self._rows)

    def after(self, seq: int) -> Iterator[tuple[AnyRecord, H]]:
        head = None
        for record in codec.decode(self._aggregate.decode, self._stream, self.entries()):
            head = self._aggregate.fold(head, record)
            if record.seq > seq:
                yield record, head
