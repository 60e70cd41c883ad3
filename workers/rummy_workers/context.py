"""A worker process's connections. RQ calls jobs by name, so they look these up here."""

from contextvars import ContextVar
from typing import Final

from redis import Redis

from rummy_events.store.archive.database import Database
from rummy_events.wiring import Stores
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks


class Context(Stores):
    def __init__(
        self, redis: Redis, queue: Redis, database: Database, replicas: int | None = None
    ) -> None:
        super().__init__(redis, database, replicas)
        self.queues = Queues(queue)
        self.tasks = Tasks(self, self.queues)


CURRENT: Final = ContextVar[Context]("context")
"""Set once, before the process takes its first job."""


def context() -> Context:
    return CURRENT.get()
