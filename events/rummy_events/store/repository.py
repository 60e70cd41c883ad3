"""The one write path: load, decide, append at the loaded version, then update the projections."""

import logging
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import Final

from rummy_events.store.aggregate import Aggregate, D
from rummy_events.store.base_store import BaseStore
from rummy_events.store.errors import STORE_ERRORS, AlreadyExists, Damaged
from rummy_events.store.metadata import NO_LABELS, Metadata
from rummy_events.store.projection import KeptIn, Projection
from rummy_events.store.reader import Reader
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.streams import Appended, Repeat
from rummy_events.store.throttle import ReadThrottle
from rummy_proof import times
from rummy_proof.chain.records import H, Written
from rummy_proof.times import Moment
from rummy_refusals import Refusal

log = logging.getLogger(__name__)

_ATTEMPTS: Final = 100
_ARCHIVE_TIMEOUT_SECONDS: Final = 0.25


class Repository(Reader[H, D]):
    """Reads and writes one aggregate's streams."""

    def __init__(
        self, store: BaseStore, aggregate: Aggregate[H, D], throttle: ReadThrottle | None = None
    ) -> None:
        super().__init__(store, aggregate, throttle)
        self.metadata = Metadata(store, self.archiver)
        self.projections: list[Projection[H]] = []
        self.on_conflict: Callable[[], None] = lambda: None

    def create(
        self,
        new_id: str,
        decide: Callable[[str], D],
        key: RequestKey | None = None,
        labels: bytes = NO_LABELS,
        *,
        is_random: bool = False,
        not_before: Moment = "",
    ) -> Written[H]:
        """Begin a stream with what `decide` returns for its id, or raise `AlreadyExists`.

        A retry of a request gets the id of its first attempt, in place of `new_id`. An id that
        `is_random` is not looked for in the archive, so it can be created while that is down.
        """
        if not self._owns(new_id):
            raise ValueError(f"{new_id!r} is not the id of a {self.aggregate.name}'s stream")
        stream = key.reserve(self._store.redis, new_id) if key else new_id
        try:
            decision = decide(stream)
        except Refusal as refusal:
            return self._unless_repeated(stream, key, refusal)
        is_archived = not is_random and self.archiver.find(stream)
        written = None
        if not is_archived:
            written = self._append(stream, None, decision, key, labels, not_before=not_before)
        return written or self._unless_repeated(stream, key, AlreadyExists(stream))

    def write(
        self, stream: str, decide: Callable[[H], D], key: RequestKey | None = None
    ) -> Written[H]:
        """Append what `decide` returns, which may be nothing.

        If another write wins, `decide` runs again on the newer head.
        """
        # Try the cached head first, to save a read. The append fails if that is stale.
        if head := self._last_seen(stream):
            guess = None
            with suppress(Exception):  # Whatever still stands is raised again below.
                guess = decide(head)
            if guess and (written := self._append(stream, head, guess, key)):
                return written
        for _ in range(_ATTEMPTS):
            head = self.load(stream)
            try:
                decision = decide(head)
            except Refusal as refusal:
                return self._unless_repeated(stream, key, refusal)
            if not decision:
                return self._repeated(stream, key) or Written([], head)
            if written := self._append(stream, head, decision, key):
                return written
            self.on_conflict()
        name = self.aggregate.name
        raise Refusal("stale_view", f"The {name} is changing too fast. Send the request again.")

    def relabel(self, head: H, change: Callable[[bytes], bytes]) -> None:
        """Change the stream's labels, and with them any projection that shows them."""
        had_text = self.metadata.labels(head.id) != NO_LABELS
        self.metadata.change_labels(head.id, change)
        self._store.archivist_schedule.expect(head.id, 0, times.now())
        self.update_early(head)
        if had_text:
            self._store.note_erasure()

    def update_projections(self, head: H, kept_in: KeptIn) -> None:
        for projection in self.projections:
            if projection.kept_in == kept_in:
                projection.update(head)

    def update_early(self, head: H) -> None:
        """Try briefly to update the projections in the archive, ahead of the archivist."""
        try:
            for projection in self.projections:
                projection.update_early(head, _ARCHIVE_TIMEOUT_SECONDS)
        except STORE_ERRORS as error:
            log.warning("Stream %s is left for the archivist to list: %s", head.id, error)

    def project(self, head: H) -> None:
        """Update the projections in Redis, and then the sweeper's schedule. Safe to repeat."""
        self.update_projections(head, "redis")
        self._schedule(head)

    def rebuild(self, stream: str) -> None:
        """Repair a stream and its projections, as after Redis has lost writes."""
        self.archiver.take_later_copy(stream)
        head = self.load(stream)
        for projection in self.projections:
            projection.rebuild(head)
        # That may have undone the updates of a write that was made meanwhile.
        if (latest := self.load(stream)).seq != head.seq:
            self.update_projections(latest, "archive")
            self.project(latest)
        elif self.aggregate.due_at(head):
            self._schedule(head)

    def _append(
        self,
        stream: str,
        before: H | None,
        decision: D,
        key: RequestKey | None,
        labels: bytes = b"",
        *,
        not_before: Moment = "",
    ) -> Written[H] | None:
        """Returns None if the stream is not at `before`."""
        store, now = self._store, times.now()
        own_time = store.time_of(before).in_stream(now) if before else max(now, not_before)
        written = self.aggregate.advance(stream, before, decision, own_time)
        # The work that follows an append is scheduled first, in case this process dies after it.
        stale = self._made_stale(before, written.head)
        if "archive" in stale:
            store.archivist_schedule.expect(stream, written.records[0].seq, now)
        if "redis" in stale:
            store.sweeper_schedule.expect(stream, written.records[0].seq, now)
        answer = self._streams.append(written.records, key, labels)
        if key and isinstance(answer, Repeat):
            return self._answer_again(stream, key, answer)
        if answer is Appended.NOT_HERE and before:
            if repeated := self._repeated(stream, key):
                return repeated
            self.archiver.unarchive(before)
        if answer is not Appended.YES:
            return None
        self._remember(written.head, written.records)
        self._bookmarks.note(before, written.head)
        if "redis" in stale:
            try:
                self.project(written.head)
            except STORE_ERRORS as error:
                log.warning("Stream %s is left for the sweeper to project: %s", stream, error)
        if "archive" in stale:
            self.update_early(written.head)
        return written

    def _made_stale(self, before: H | None, after: H) -> set[KeptIn]:
        """Where a write leaves something to update. Most leave nothing."""
        if before is None:
            return {"redis", "archive"}
        stale = {each.kept_in for each in self.projections if each.is_changed_by(before, after)}
        # A due time that has only moved later can stay, since looking too early does no harm.
        was, becomes = self.aggregate.due_at(before), self.aggregate.due_at(after)
        if becomes is not None and (was is None or becomes < was):
            stale.add("redis")
        return stale

    def _schedule(self, head: H) -> None:
        due = self._store.time_of(head).on_the_wall(self.aggregate.due_at(head))
        self._store.sweeper_schedule.settle(head.id, head.seq, due)

    def _unless_repeated(self, stream: str, key: RequestKey | None, error: Exception) -> Written[H]:
        """A retried request is usually refused by now, because it has been carried out. So look
        for its idempotency key before raising."""
        if repeated := self._repeated(stream, key):
            return repeated
        raise error

    def _repeated(self, stream: str, key: RequestKey | None) -> Written[H] | None:
        repeat = key and self.metadata.request(stream, key)
        return self._answer_again(stream, key, repeat) if key and repeat else None

    def _answer_again(self, stream: str, key: RequestKey, repeat: Repeat) -> Written[H]:
        key.check_repeats(repeat.fingerprint)
        # The first attempt may have been stored, and yet not have reached a replica.
        latest, records = self.load(stream), []
        steps = self.history_around(latest, attrgetter("seq"), repeat.first_seq, repeat.first_seq)
        for record, _, head in steps:
            if record.seq >= repeat.first_seq:
                records.append(record)
                if record.seq == record.last:
                    return Written(records, head, is_repeat=True)
        raise Damaged(stream, repeat.first_seq, "is missing")
