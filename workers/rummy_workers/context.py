"""A worker process's connections. RQ calls jobs by name, so they look these up here."""

from contextvars import ContextVar
from typing import Final, NamedTuple, Self

from redis import Redis

from rummy_events.games.refusals import RefusalLog
from rummy_events.games.repository import Ledger
from rummy_events.store.archive.database import Database
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks


class Context(NamedTuple):
    ledger: Ledger
    queues: Queues
    tasks: Tasks
    refusals: RefusalLog

    @classmethod
    def on(cls, store: Redis, queue: Redis, database: Database, replicas: int | None) -> Self:
        ledger, queues = Ledger(store, database, replicas), Queues(queue)
        return cls(ledger, queues, Tasks(store, database, queues), RefusalLog(ledger.metadata))


CURRENT: Final = ContextVar[Context]("context")
"""Set once, before the process takes its first job."""


def context() -> Context:
    return CURRENT.get()
