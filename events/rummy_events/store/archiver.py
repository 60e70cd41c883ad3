"""Archived streams: reading one from the archive, moving one there, and bringing one back.

docs/architecture.md has a diagram of the states that a stream goes through.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import islice, zip_longest
from threading import Lock
from typing import Any, Final, Generic, NamedTuple

from cachetools import LRUCache

from rummy_events.store import codec
from rummy_events.store.aggregate import Aggregate, Unpacked
from rummy_events.store.archive.copies import Copy, CopyHead, new_version
from rummy_events.store.base_store import BaseStore
from rummy_events.store.codec import AnyRecord
from rummy_events.store.errors import Damaged, NotFound
from rummy_events.store.redis import keys, snapshots
from rummy_events.store.redis.archive_marks import head_in
from rummy_events.store.redis.snapshots import Change, Snapshot
from rummy_events.store.redis.unarchiving import Unarchiving
from rummy_events.store.throttle import ReadThrottle
from rummy_proof import times
from rummy_proof.chain.records import H

_CACHED_EVENTS: Final = 50_000
# For the cache's limit, a stream of large events or metadata counts as one event for this much.
_BYTES_AN_EVENT: Final = 500
# A longer stream is kept packed, in a fifth of the memory, and its events are unpacked when read.
_KEPT_UNPACKED: Final = 3000
_QUICKLY_UNPACKED_BYTES: Final = 20_000
# Writing a copy costs about as much as reading this many events, and a tenth of the stream's own.
_EVENTS_A_WRITE: Final = 1000


class Archived(NamedTuple, Generic[H]):
    version: str
    digest: bytes
    """The SHA-256 of the packed events."""
    events: list[AnyRecord] | Unpacked[H]
    head: H
    metadata: Mapping[str, Snapshot]

    def records(self, after: int = 0) -> Iterator[AnyRecord]:
        if isinstance(self.events, list):
            return iter(self.events[after:])
        return (record for record, _ in self.events.after(after))

    def weight(self) -> int:
        if not isinstance(self.events, list):
            return self.head.seq // 5
        size = sum(len(x) for each in self.metadata.values() for row in each.rows for x in row)
        return max(self.head.seq, (size + sum(len(x.data) for x in self.events)) // _BYTES_AN_EVENT)


class Archiver(Generic[H]):
    def __init__(
        self, store: BaseStore, aggregate: Aggregate[H, Any], throttle: ReadThrottle
    ) -> None:
        self._store, self._copies, self._marks = store, store.copies, store.marks
        self._aggregate, self._throttle, self._lock = aggregate, throttle, Lock()
        self._cache: LRUCache[str, Archived[H]] = LRUCache(_CACHED_EVENTS, Archived.weight)

    def find(self, stream: str) -> Archived[H] | None:
        """The archived stream. None if it is in Redis or does not exist."""
        return self._find(stream)[1]

    def is_in_redis(self, stream: str) -> bool:
        return self._marks.mark(stream) is None

    def metadata_keys(self, stream: str) -> list[str]:
        return [*keys.metadata_of_any(stream), *self._aggregate.metadata_keys(stream)]

    def unarchive(self, head: H) -> None:
        """Bring a stream back to Redis for an append, if it is archived at just that event."""
        stream, schedule = head.id, self._store.archivist_schedule
        mark, found = self._find(stream)
        if mark is not None and found is None:
            raise NotFound(self._aggregate.name)
        if not (found and found.head.hash == head.hash):
            return
        self._throttle.charge(head.seq)
        with Unarchiving(self._store.redis, stream) as returning:
            returning.add_events(map(codec.entry_of, self._throttle.paced(found.records())))
            if requests := found.metadata.get(keys.REQUESTS(stream)):
                returning.add_requests(self._throttle.paced(requests.rows))
            # If the metadata changes meanwhile, only this last step is repeated.
            while mark is not None and found and found.head.hash == head.hash:
                # Schedule the stream both before and after it returns, since the archivist drops a
                # stream from the schedule if it finds it archived.
                schedule.expect(stream, 0, times.now())
                if returning.finish(mark, found.metadata):
                    schedule.expect(stream, 0, times.now())
                    return
                mark, found = self._find(stream)

    def change_metadata(self, stream: str, key: str, change: Change) -> bool:
        """Change one metadata key of an archived stream.

        Returns False if the stream is in Redis, or if the caller must try again.

        The copy is written first, and then the stream gets a new mark. That makes any process that
        is bringing it back read its metadata again. If that process finished first, this returns
        False.
        """
        mark, found = self._find(stream)
        if mark is None:
            return False
        if found is None:
            raise NotFound(self._aggregate.name)
        was, head = found.metadata.get(key), found.head
        if (snapshot := change(was)) != was:
            self._throttle.charge(_EVENTS_A_WRITE + head.seq // 10)
            copy = self._copies.get(stream)
            if not (copy and copy.head.version == found.version):
                return False
            metadata = {name: x for name, x in {**copy.metadata, key: snapshot}.items() if x}
            changed = Copy(copy.head._replace(version=new_version()), copy.events, metadata)
            if not self._copies.put(stream, changed, copy.head):
                return False
        is_over = self._aggregate.is_over(head)
        return self._marks.renew(stream, mark, (head.seq, head.hash), is_over=is_over)

    def archive(self, records: Sequence[AnyRecord], head: H) -> bool:
        """Move a stream to the archive. Returns False if it has changed meanwhile.

        `records` are the whole stream, already checked.
        """
        stream = head.id
        earlier = self._copies.head(stream)
        if earlier and not _passes_through(records, earlier[:2]):
            if self._store.streams.lengths([stream]) != [head.seq]:
                return False
            raise _forked(stream, earlier)
        leaving = self._marks.begin(stream, self.metadata_keys(stream))
        metadata = snapshots.take_all(self._store.redis, leaving.metadata)
        new = CopyHead(head.seq, head.hash, self._aggregate.is_over(head), new_version())
        # Metadata that was read after the stream had left would be empty.
        if not self.is_in_redis(stream):
            return False
        if not self._copies.put(
            stream, Copy(new, self._aggregate.pack(records), metadata), earlier
        ):
            return False
        copy = self._read(stream)
        if copy is None or _rows(copy.metadata) != _rows(metadata):
            return False
        if any(read != written for read, written in zip_longest(copy.records(), records)):
            return False
        return self._marks.finish(leaving, new[:2], new[:2], is_over=new.is_over)

    def relabel_old_copy(self, stream: str) -> None:
        """A stream that came back to Redis left a copy. Take any erased labels out of that."""
        if not (self._copies.head(stream) and (copy := self._copies.get(stream))):
            return
        # The labels are read after the copy, so they are no older than the copy's own.
        key = keys.LABELS(stream)
        labels, was = snapshots.take(self._store.redis, key), copy.metadata.get(key)
        if labels and was and labels.rows != was.rows:
            head, metadata = (
                copy.head._replace(version=new_version()),
                {**copy.metadata, key: labels},
            )
            self._copies.put(stream, Copy(head, copy.events, metadata), copy.head)
            self._store.note_erasure()

    def check_against_copy(self, stream: str, records: Iterable[AnyRecord]) -> None:
        """Raise `Damaged` if the archive has seen an event that `records` lack."""
        if (earlier := self._copies.head(stream)) and not _passes_through(records, earlier[:2]):
            raise _forked(stream, earlier)

    def take_later_copy(self, stream: str) -> None:
        """Switch to the archive's copy if Redis has lost writes and is behind it.

        The copy must contain every event that Redis has.
        """
        mark, head = self._marks.mark(stream), self._copies.head(stream)
        known = head_in(mark) if mark else self._store.streams.newest(stream)
        if not (head and known and known[0] < head.seq and (copy := self._read(stream))):
            return
        if not _passes_through(copy.records(), known):
            return
        if mark:
            self._marks.renew(stream, mark, head[:2], is_over=head.is_over)
        else:
            leaving = self._marks.begin(stream, self.metadata_keys(stream))
            self._marks.finish(leaving, known, head[:2], is_over=head.is_over)

    def entries(self, stream: str) -> Iterator[codec.Entry]:
        """The events of the archive's copy, unchecked. An empty entry stands for any damage."""
        if copy := self._copies.get(stream):
            try:
                yield from self._unpack(stream, copy).entries()
            except ValueError:
                yield b"1-0", {b"last": b"1", b"data": b"{}"}

    def _find(self, stream: str) -> tuple[str | None, Archived[H] | None]:
        while (mark := self._marks.mark(stream)) is not None:
            stored = self._copies.head(stream)
            with self._lock:
                found = self._cache.get(stream)
            if stored and not (found and found.version == stored.version):
                has_same_events = found is not None and found.head.hash == stored.hash
                self._throttle.charge(stored.seq // 10 if has_same_events else stored.seq)
                found = self._read(stream, found)
            head = found.head if stored and found else None
            if head and (
                head_in(mark) == (head.seq, head.hash) if mark else self._aggregate.is_over(head)
            ):
                return mark, found
            if not (head or mark):
                return mark, None
            if self._marks.mark(stream) == mark:
                damage = Damaged(stream, head.seq + 1 if head else 1, "is missing")
                damage.intact = head
                raise damage
        return None, None

    def _read(self, stream: str, earlier: Archived[H] | None = None) -> Archived[H] | None:
        """Read and cache the copy. If its events are those of `earlier`, skip unpacking them."""
        try:
            if not (copy := self._copies.get(stream)):
                return None
            digest = sha256(copy.events).digest()
            if earlier and earlier.digest == digest:
                events, head = earlier.events, earlier.head
            else:
                events, head = self._fold(self._unpack(stream, copy))
        except (ValueError, LookupError) as error:
            raise Damaged(stream, 1, "cannot be read from the archive") from error
        if (head.seq, head.hash) != copy.head[:2]:
            raise Damaged(stream, head.seq, "does not match its hash")
        found = Archived(copy.head.version, digest, events, head, copy.metadata)
        with self._lock, suppress(ValueError):  # A stream may be too long for the cache.
            self._cache[stream] = found
        return found

    def _fold(self, unpacked: Unpacked[H]) -> tuple[list[AnyRecord] | Unpacked[H], H]:
        records, head = [], None
        for record, head in self._throttle.paced(unpacked.after(0)):
            if head.seq <= _KEPT_UNPACKED:
                records.append(record)
        if head is None:
            raise ValueError("it has no events")
        return records if len(records) == head.seq else unpacked, head

    def _unpack(self, stream: str, copy: Copy) -> Unpacked[H]:
        unpack = partial(self._aggregate.unpack, stream, copy.events)
        is_quick = len(copy.events) < _QUICKLY_UNPACKED_BYTES
        return unpack() if is_quick else self._throttle.aside(unpack)


def _passes_through(records: Iterable[AnyRecord], head: tuple[int, str]) -> bool:
    seq, digest = head
    return any(record.hash == digest for record in islice(records, seq - 1, seq))


def _forked(stream: str, copy: CopyHead) -> Damaged:
    return Damaged(stream, copy.seq, "is in the archive, but is not so in Redis")


def _rows(metadata: Mapping[str, Snapshot]) -> dict[str, list[list[bytes]]]:
    return {name: each.rows for name, each in metadata.items()}
