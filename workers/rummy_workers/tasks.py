"""Replays and disputes wait here for a worker, and run again if that worker dies."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread
from typing import Annotated, Final, Literal, NamedTuple, Protocol, TypeAlias

from msgspec import UNSET, Meta

from rummy_events.audits.disputes import DisputeResult
from rummy_events.audits.replays import ReplayResult
from rummy_events.store.errors import STORE_ERRORS, ArchiveUnavailable
from rummy_events.store.redis import keys
from rummy_events.store.redis.schedule import Schedule
from rummy_events.wiring import Stores
from rummy_proof import times
from rummy_proof.chain.export import Unreadable
from rummy_refusals import TooNew
from rummy_workers.audit_pool import LONGEST_SECONDS, Checkpoint, TookTooLong
from rummy_workers.audit_queue import Payer
from rummy_workers.queues import Queues

Kind: TypeAlias = Literal["replay", "dispute"]
Progress: TypeAlias = Callable[[float], None]
JobStatus: TypeAlias = Annotated[
    Literal["queued", "running", "done", "failed"], Meta(title="JobStatus")
]
FractionDone: TypeAlias = Annotated[float, Meta(ge=0, le=1)]

# A running task renews a short lease, whose value is its progress.
_LEASE_SECONDS: Final = 5
_RENEW_SECONDS: Final = 0.25
_ATTEMPTS: Final = 4


class TaskState(NamedTuple):
    status: JobStatus
    progress: FractionDone


class _Store(Protocol):
    def is_pending(self, name: str, /) -> bool | None:
        """None if there is no such task."""

    def fail(self, name: str, error: str, /) -> None: ...


class Tasks:
    def __init__(self, stores: Stores, queues: Queues) -> None:
        self._redis, self._queues = stores.redis, queues
        self._stores: dict[Kind, _Store] = {"replay": stores.replays, "dispute": stores.disputes}
        self.schedules: dict[Kind, Schedule] = {
            "replay": Schedule(self._redis, "tasks"),
            "dispute": stores.waiting_disputes.schedule,
        }

    @contextmanager
    def submitting(self, kind: Kind, name: str, payer: Payer) -> Iterator[None]:
        """Store the task inside this block.

        It is scheduled before the block and queued after it.
        """
        self.schedules[kind].expect(f"{kind}:{name}", 1, times.now())
        yield
        self._queues.call_task(kind, name, payer)

    def state(
        self, kind: Kind, name: str, result: ReplayResult | DisputeResult | None
    ) -> TaskState:
        if result is not None:
            return TaskState("done" if result.error is UNSET else "failed", 1)
        lease = self._redis.get(keys.RUNNING(kind, name))
        return TaskState("queued" if lease is None else "running", float(lease or 0))

    def run(
        self, kind: Kind, work: Callable[[str, Progress], None], name: str, checkpoint: Checkpoint
    ) -> None:
        """Run a task under a lease, unless it is running or done. `work` stores its own result."""
        task, store = f"{kind}:{name}", self._stores[kind]
        if not self._redis.set(keys.RUNNING(kind, name), 0, nx=True, ex=_LEASE_SECONDS):
            return
        with self._leased(keys.RUNNING(kind, name), checkpoint) as progress:
            if not store.is_pending(name):
                return
            attempts = self._redis.incr(keys.ATTEMPTS(kind, name))
            self._redis.expire(keys.ATTEMPTS(kind, name), 3600)
            if attempts > _ATTEMPTS:
                store.fail(name, f"The work broke off {_ATTEMPTS} times. Tell the operator.")
            else:
                try:
                    work(name, progress)
                except (TooNew, ArchiveUnavailable):
                    # It stays scheduled, and is queued again until a worker can read the game.
                    self._redis.delete(keys.ATTEMPTS(kind, name))
                    return
                except Unreadable as error:
                    store.fail(name, f"The game cannot be read: {error}.")
                except TookTooLong:
                    cause = f"The work took over {LONGEST_SECONDS} s of CPU time."
                    store.fail(name, f"{cause} Check the game's export with `rummy verify`.")
        self._redis.delete(keys.ATTEMPTS(kind, name))
        self.schedules[kind].settle(task, 1, None)

    def sweep(self) -> None:
        for kind, schedule in self.schedules.items():
            for task in schedule.claim(times.now(), 100):
                pending = self._stores[kind].is_pending(name := task.partition(":")[2])
                if not pending:
                    schedule.settle(task, 0 if pending is None else 1, None)
                elif not self._redis.exists(keys.RUNNING(kind, name)):
                    self._queues.call_task(kind, name)

    @contextmanager
    def _leased(self, lease: str, checkpoint: Checkpoint) -> Iterator[Progress]:
        share, stop = 0.0, Event()

        def progress(done: float) -> None:
            nonlocal share
            share = done
            checkpoint()

        def renew() -> None:
            while not stop.wait(_RENEW_SECONDS):
                with suppress(*STORE_ERRORS):
                    self._redis.set(lease, round(share, 2), ex=_LEASE_SECONDS)

        renewer = Thread(target=renew, daemon=True)
        renewer.start()
        try:
            yield progress
        finally:
            stop.set()
            renewer.join()
            self._redis.delete(lease)
