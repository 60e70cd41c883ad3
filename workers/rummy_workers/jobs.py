"""How this server uses RQ: its kind of queue, and its kind of worker."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Final

from redis import Redis
from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from rummy_events.store.errors import STORE_ERRORS
from rummy_workers.heartbeats import HEARTBEAT_SECONDS

NICENESS: Final = {"turns": 3, "webhooks": 5, "archivist": 8, "disputes": 8, "audits": 15}
"""On a busy machine people's moves come first, then bots' turns, and a long replay last."""


def queue(name: str, redis: Redis) -> Queue:
    # RQ's default is pickle, which would let whoever writes to Redis run code in a worker.
    return Queue(name, connection=redis, serializer=JSONSerializer)


class _Worker(SimpleWorker):
    """Runs jobs without forking, so that folded games stay cached between them."""

    max_connection_wait_time = 1.0

    report_alive: Callable[[], None]

    def heartbeat(self, *args: Any, **kwargs: Any) -> None:
        super().heartbeat(*args, **kwargs)
        self.report_alive()

    def request_stop(self, signum: int, frame: object) -> None:
        """Any job may be cut short and run again, so none is worth delaying a shutdown for."""
        os._exit(0)

    @property
    def connection_timeout(self) -> int:
        """Kept short, so that the worker gives up on a paused primary and follows a failover."""
        return 2 * HEARTBEAT_SECONDS

    @property
    def dequeue_timeout(self) -> int:
        return HEARTBEAT_SECONDS


def work(jobs: Queue, heartbeat: Callable[[], None]) -> None:
    redis = jobs.connection
    # RQ gives up when Redis goes away in mid-job. The supervisor starts a new worker.
    with suppress(*STORE_ERRORS):
        worker = _Worker([jobs], connection=redis, serializer=JSONSerializer, worker_ttl=30)
        worker.report_alive = heartbeat
        worker.work(logging_level="WARNING")
