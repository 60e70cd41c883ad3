"""Runs a worker's replays or disputes side by side, so that a short one never waits for a long one.

Each task has a thread. The CPU goes to the address that has used least of it lately, and within
that address to the token that has used least. The other tasks pause when they next report progress.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from threading import Lock, Thread
from typing import Final, TypeAlias

from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis.allowances import Account
from rummy_workers.audit_queue import AuditQueue, Payer

log = logging.getLogger(__name__)

Checkpoint: TypeAlias = Callable[[], None]
"""A task calls this often. It charges the task's CPU time, and pauses while others go first."""

# Each task holds a whole game in memory, so few run at once. A token runs one at a time.
_THREADS: Final = 4
_THREADS_AN_ADDRESS: Final = 2
_SLICE_SECONDS: Final = 0.05
_PAUSE_SECONDS: Final = 0.02
# A task that has passed no checkpoint for this long may be stuck, so nobody pauses for it.
_SILENT_SECONDS: Final = 1
LONGEST_SECONDS: Final = 600


class TookTooLong(Exception):
    pass


class AuditPool:
    def __init__(self, queue: AuditQueue, run: Callable[[str, Checkpoint], None]) -> None:
        self._queue, self._run, self._lock = queue, run, Lock()
        self._heard_from: dict[Payer, float] = {}
        """The payers of the running tasks, and when each last passed a checkpoint."""
        self._spent: dict[Account, float] = {}

    def fill(self) -> None:
        """Start as many waiting tasks as there is room for."""
        with self._lock:
            waiting = self._queue.payers()
            self._spent = self._queue.spent([*waiting, *self._heard_from])
            for payer in sorted(waiting, key=self._usage):
                if self._may_start(payer) and (name := self._queue.next(payer)):
                    self._heard_from[payer] = time.monotonic()
                    arguments = (self._work, payer, name)
                    Thread(target=copy_context().run, args=arguments, daemon=True).start()

    def _usage(self, payer: Payer) -> list[float]:
        return [self._spent.get(account, 0) for account in self._queue.accounts(payer)]

    def _may_start(self, payer: Payer) -> bool:
        running = self._heard_from
        if payer in running or (payer.is_limited and max(self._usage(payer)) > 1):
            return False
        neighbours = Counter(each.address for each in running)[payer.address]
        # An address gets a further thread only while the pool is otherwise empty.
        return len(running) < (_THREADS_AN_ADDRESS if neighbours else _THREADS)

    def _work(self, payer: Payer, name: str) -> None:
        began = charged = time.thread_time()

        def checkpoint() -> None:
            nonlocal charged
            if (now := time.thread_time()) - charged > _SLICE_SECONDS:
                self._charge(payer, now - charged)
                charged = now
                if now - began > LONGEST_SECONDS:
                    raise TookTooLong
                self._give_way(payer)

        try:
            self._run(name, checkpoint)
        except STORE_ERRORS as error:
            log.warning("Task %s is left for the sweeper: %s", name, type(error).__name__)
        except Exception:
            log.exception("Task %s broke off.", name)
        self._charge(payer, time.thread_time() - charged)
        with self._lock:
            del self._heard_from[payer]
        with suppress(*STORE_ERRORS):
            self.fill()

    def _charge(self, payer: Payer, seconds: float) -> None:
        with suppress(*STORE_ERRORS):
            self._queue.charge(payer, seconds)
            self._spent.update(self._queue.spent(self._heard_from.copy()))

    def _give_way(self, payer: Payer) -> None:
        while True:
            self._heard_from[payer] = now = time.monotonic()
            active = (x for x, at in self._heard_from.copy().items() if now - at < _SILENT_SECONDS)
            if min(active, key=self._usage) == payer:
                return
            time.sleep(_PAUSE_SECONDS)
