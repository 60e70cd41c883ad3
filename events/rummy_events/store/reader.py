"""Reads one aggregate's streams, from Redis or the archive. Each event's integrity is checked."""

import time
from _thread import LockType
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Lock
from typing import Any, Final, Generic
from weakref import WeakValueDictionary

from rummy_events.store import codec, stream_ids
from rummy_events.store.aggregate import Aggregate, D
from rummy_events.store.archiver import Archiver
from rummy_events.store.base_store import BaseStore
from rummy_events.store.bookmarks import Bookmarks
from rummy_events.store.codec import AnyRecord
from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound
from rummy_events.store.recently_used import RecentlyUsed
from rummy_events.store.redis import keys
from rummy_events.store.throttle import ReadThrottle
from rummy_proof.chain.records import GENESIS, H, Step
from rummy_refusals import TooNew

# Reads this short are not charged. Clients make them to follow a stream, and the rate limit on
# requests covers that.
_FREE_EVENTS: Final = 20
_RECENT_EVENTS: Final = 16
_TOO_NEW_SECONDS: Final = 5


class Reader(Generic[H, D]):
    def __init__(
        self, store: BaseStore, aggregate: Aggregate[H, D], throttle: ReadThrottle | None = None
    ) -> None:
        self.aggregate, self._store, self._streams = aggregate, store, store.streams
        self._throttle = throttle or ReadThrottle()
        self.archiver = Archiver(store, aggregate, self._throttle)
        self._cache = RecentlyUsed[tuple[H, Sequence[AnyRecord]]](aggregate.cached)
        """Each stream's head, and the few records that end at it, if they are known."""
        # The sweeper meets a newer release's streams on every pass, so the error is cached.
        self._too_new = RecentlyUsed[tuple[TooNew, float]](aggregate.cached)
        self._opening = WeakValueDictionary[str, LockType]()
        self._bookmarks = Bookmarks(aggregate.section)

    def load(self, stream: str) -> H:
        """The stream's head. Only the events that this process has not seen are read."""
        head, too_new = self._last_seen(stream), self._too_new.get(stream)
        if too_new and time.monotonic() < too_new[1]:
            raise too_new[0].with_traceback(None)
        tail = self._streams.tail(stream, head.seq) if head else []
        if not (head and tail and codec.stored_hash(tail[0]) == head.hash):
            return self._open(stream, head)
        if len(tail) > 1:
            records = codec.decode(self.aggregate.decode, stream, tail[1:], head.seq, head.hash)
            steps = deque(self._fold(stream, head, records), _RECENT_EVENTS)
            self._remember(head := steps[-1].after, [step.record for step in steps])
        return head

    def load_up_to(self, stream: str, seq: int) -> H:
        """A head at event `seq` or later. All who wait for one event share one read, if any."""
        if (head := self._last_seen(stream)) and head.seq >= seq:
            return head
        with self._turn_at(f"{stream} {seq}"):
            head = self._last_seen(stream)
            return head if head and head.seq >= seq else self.load(stream)

    def read_recent(self, head: H, after: int, count: int) -> list[AnyRecord]:
        """Like `read`, but from memory if this process has only just read or written them."""
        _, recent = self._cache.get(head.id) or (None, ())
        first = recent[0].seq if recent else 0
        is_known = first <= after + 1 <= head.seq < first + len(recent)
        if is_known and recent[head.seq - first].hash == head.hash:
            return list(recent[after + 1 - first : min(after + count, head.seq) + 1 - first])
        return self.read(head, after, count)

    def load_afresh(self, stream: str) -> H:
        """The stream's head, with every event checked again."""
        self._check_own(stream)
        if archived := self.archiver.find(stream):
            return archived.head
        head = _last(self.history(stream))
        self._streams.clear(stream)
        self._remember(head)
        return head

    def history(self, stream: str) -> Iterator[Step[H, Any, Any]]:
        """Every event from the first, with its private part and the head before and after it."""
        self._check_own(stream)
        written = self._streams.last_written(stream)
        yield from self._fold(stream, None, self._records(stream, written), written)

    def history_around(
        self, head: H, place: Callable[[H], int], first: int, last: int
    ) -> Iterator[Step[H, Any, Any]]:
        """Like `history`, but starts from the last bookmark before `first`.

        `place` gives a head's position, as a seq or a section. The throttle is charged only as far
        as `last`, so the caller must stop there.
        """
        marks = [each for each in self._bookmarks.of(head.id) if each.seq < head.seq]
        start = next((each for each in reversed(marks) if place(each) < first), None)
        if start and self.record_at(head, start.seq).hash != start.hash:
            self._bookmarks.forget(head.id)
            start = None
        end = next((each for each in marks if place(each) >= last), head)
        self._throttle.charge(end.seq - (start.seq if start else 0))
        yield from self._fold(head.id, start, self._records(head.id, head.seq, start), head.seq)

    def read(self, head: H, after: int, count: int) -> list[AnyRecord]:
        """Up to `count` of the events that follow event `after`, and none newer than `head`."""
        stream, count = head.id, min(count, head.seq - after)
        if count <= 0:
            return []
        if count > _FREE_EVENTS:
            self._throttle.charge(count)
        entries = self._streams.entries(stream, after, count + bool(after))
        if not entries:
            if archived := self.archiver.find(stream):
                return list(self._throttle.paced(islice(archived.records(after), count)))
            entries = self._streams.entries(stream, after, count + bool(after))
        prev = codec.stored_hash(entries.pop(0)) if after and entries else GENESIS
        with self._noting_failures(stream):
            decoded = codec.decode(self.aggregate.decode, stream, entries, after, prev)
            if len(records := list(self._throttle.paced(decoded))) < count:
                raise Damaged(stream, after + len(records) + 1, "is missing")
        return records

    def record_at(self, head: H, seq: int) -> AnyRecord:
        return self.read(head, seq - 1, 1)[0]

    def as_found(self, stream: str) -> Iterator[dict[str, object]]:
        """Each event's public part, unchecked. The stream may move meanwhile."""
        self._check_own(stream)
        seen = 0
        for in_redis in (True, False, True):
            entries = (self._streams.all_entries if in_redis else self.archiver.entries)(stream)
            for event in self._throttle.paced(islice(codec.as_found(stream, entries), seen, None)):
                seen += 1
                yield event
            if seen and self.archiver.is_in_redis(stream) == in_redis:
                return

    def _owns(self, stream: str) -> bool:
        own_id = stream_ids.split(stream)[1]
        return ":" not in own_id and stream == stream_ids.join(self.aggregate.name, own_id)

    def _check_own(self, stream: str) -> None:
        """An id may come from a caller, who must not reach another aggregate's stream with it."""
        if not self._owns(stream):
            raise NotFound(self.aggregate.name)

    def _records(self, stream: str, written: int, start: H | None = None) -> Iterator[AnyRecord]:
        """The records after `start`. The stream may move to or from the archive at any time."""
        seq, prev = (start.seq, start.hash) if start else (0, GENESIS)
        for is_first_try in (True, False):
            entries = self._streams.all_entries(stream, seq)
            for record in codec.decode(self.aggregate.decode, stream, entries, seq, prev):
                yield record
                seq, prev = record.seq, record.hash
            if seq and seq >= written:
                return
            if is_first_try and (archived := self.archiver.find(stream)):
                yield from archived.records(seq)
                return
        if not written:
            raise NotFound(self.aggregate.name)

    def _fold(
        self, stream: str, head: H | None, records: Iterable[AnyRecord], at_least: int = 0
    ) -> Iterator[Step[H, Any, Any]]:
        """For the first event, which nothing precedes, `before` is the same as `after`."""
        with self._noting_failures(stream):
            try:
                for record in self._throttle.paced(records):
                    try:
                        after = self.aggregate.fold(head, record)
                    except (ValueError, LookupError) as error:
                        raise Damaged(stream, record.seq, "does not fit those before") from error
                    self._bookmarks.note(head, after)
                    yield Step(record, head or after, after)
                    head, at_least = after, max(at_least, record.last)
                if (seq := head.seq if head else 0) < at_least:
                    raise Damaged(stream, seq + 1, "is missing")
            except Damaged as damage:
                damage.intact = head
                raise

    def _open(self, stream: str, stale: H | None) -> H:
        """Load a stream in full. If several callers ask at once, one loads it and the rest wait."""
        with self._turn_at(stream):
            if self._last_seen(stream) is stale:
                return self.load_afresh(stream)
        return self.load(stream)

    def _turn_at(self, read: str) -> LockType:
        """If two threads race here, they only read twice."""
        return self._opening.setdefault(read, Lock())

    def _last_seen(self, stream: str) -> H | None:
        return cached[0] if (cached := self._cache.get(stream)) else None

    def _remember(self, head: H, records: Sequence[AnyRecord] = ()) -> None:
        """Wait for replicas to hold the head, then cache it with the records that end at it.

        Every head passes through here before it is shown or signed, whoever wrote its event.
        """
        self._store.replicas.confirm(keys.EVENTS(head.id), head.seq, bytes.fromhex(head.hash))
        _, before = self._cache.get(head.id) or (None, ())
        if before and records and before[-1].hash == records[0].prev:
            records = (*before, *records)
        self._cache.put(head.id, (head, records[-_RECENT_EVENTS:]))

    @contextmanager
    def _noting_failures(self, stream: str) -> Iterator[None]:
        """Mark a damaged stream as suspect, so that processes that have it cached check it again.

        Also remember a stream that is too new.
        """
        try:
            yield
        except Damaged:
            with suppress(*STORE_ERRORS):
                self._streams.suspect(stream)
            raise
        except TooNew as too_new:
            self._too_new.put(stream, (too_new, time.monotonic() + _TOO_NEW_SECONDS))
            raise


def _last(steps: Iterable[Step[H, Any, Any]]) -> H:
    for step in steps:
        head = step.after
    return head
