"""A worker process's connections. RQ calls jobs by name, so they look these up here."""

from contextvars import ContextVar
from typing import Final, NamedTuple, Self

from redis import Redis

from rummy_events.cases.refusals import RefusalLog
from rummy_events.ledger.writer import Ledger
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks


class Context(NamedTuple):
    ledger: Ledger
    queues: Queues
    tasks: Tasks
    refusals: RefusalLog

    @classmethod
    def on(cls, store: Redis, queue: Redis, replicas: int | None) -> Self:
        queues = Queues(queue)
        return cls(Ledger(store, replicas), queues, Tasks(store, queues), RefusalLog(store))


CURRENT: Final = ContextVar[Context]("context")
"""Set once, before the process takes its first job."""


def context() -> Context:
    return CURRENT.get()
