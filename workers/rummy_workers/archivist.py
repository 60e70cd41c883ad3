"""Keeps the archive's projections up to date, and moves quiet streams there.

Any number may run. It has a process of its own, so that a slow database delays no clock.
"""

import logging
import time
from collections.abc import Callable
from typing import Any, Final, NoReturn

from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound, QueryFailed
from rummy_events.store.event_store import EventStore
from rummy_events.store.repository import Repository
from rummy_proof import times
from rummy_proof.chain.records import H
from rummy_refusals import TooNew

log = logging.getLogger(__name__)

_PAUSE_SECONDS: Final = 0.2
_BATCH: Final = 10
_TIDY_SECONDS: Final = 600


class Archivist:
    def __init__(self, store: EventStore, quiet_seconds: float) -> None:
        self._store, self._schedule = store, store.archivist_schedule
        self._quiet_seconds = quiet_seconds

    def run(self, heartbeat: Callable[[], None], when_idle: Callable[[], None]) -> NoReturn:
        tidy_at = 0.0
        while True:
            heartbeat()
            try:
                if time.monotonic() >= tidy_at:
                    self._store.copies.forget_old_requests()
                    tidy_at = time.monotonic() + _TIDY_SECONDS
                if not self.sweep():
                    when_idle()
                    time.sleep(_PAUSE_SECONDS)
            except STORE_ERRORS as error:
                log.warning("The archivist is waiting: %s", error)
                time.sleep(1)

    def sweep(self) -> int:
        """Returns 0 if there was nothing to do."""
        due = self._schedule.claim(times.now(), _BATCH)
        for stream in due:
            try:
                self._attend(self._store.repository_of(stream), stream)
            except NotFound:
                self._schedule.settle(stream, 0, None)
            except (TooNew, QueryFailed):  # Neither may hold up the other streams.
                self._schedule.postpone(stream, 60)
            except Damaged as damage:
                # The damaged stream stays in Redis unchanged, as evidence.
                log.error("%s", damage)
                self._schedule.postpone(stream, 3600)
        return len(due) + sum(each.catch_up() for each in self._store.projections)

    def _attend(self, repository: Repository[H, Any], stream: str) -> None:
        head, labels = repository.load(stream), repository.metadata.labels(stream)
        repository.update_projections(head, "archive")
        self._archive_when_quiet(repository, head)
        # If the labels changed meanwhile, their writer scheduled the stream. The step above may
        # have postponed or dropped that, so schedule it again.
        if repository.metadata.labels(stream) != labels:
            self._schedule.expect(stream, 0, times.now())

    def _archive_when_quiet(self, repository: Repository[H, Any], head: H) -> None:
        stream, archiver = head.id, repository.archiver
        since = times.now() if repository.aggregate.stays_in_redis(head) else head.at
        if times.now() < (quiet_at := times.later(since, self._quiet_seconds)):
            archiver.relabel_old_copy(stream)
            self._schedule.settle(stream, head.seq, quiet_at)
            return
        if archiver.is_in_redis(stream):
            records = [step.record for step in repository.history(stream)]
            if len(records) != head.seq or not archiver.archive(records, head):
                return
        self._schedule.settle(stream, head.seq, None)
        if archiver.is_in_redis(stream):
            self._schedule.expect(stream, 0, times.now())
