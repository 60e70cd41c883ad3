"""What a worker process runs: a loop over its queues, the sweeper, or the archivist."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any, Final

from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from rummy_events.erasure import Eraser
from rummy_events.store.errors import STORE_ERRORS
from rummy_workers import sweeper, tournaments
from rummy_workers.archivist import Archivist
from rummy_workers.context import CURRENT, Context
from rummy_workers.heartbeats import HEARTBEAT_SECONDS

# On a busy machine people's moves come first, then bots' turns, and a long replay last.
_NICENESS: Final = {"turns": 3, "archivist": 8, "disputes": 8, "audits": 15}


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


def _work(queues: list[Queue], heartbeat: Callable[[], None]) -> None:
    redis = queues[0].connection
    # RQ gives up when Redis goes away in mid-job. The supervisor starts a new worker.
    with suppress(*STORE_ERRORS):
        worker = _Worker(queues, connection=redis, serializer=JSONSerializer, worker_ttl=30)
        worker.report_alive = heartbeat
        worker.work(logging_level="WARNING")


def run(role: str, context: Context, quiet_seconds: float) -> None:
    CURRENT.set(context)
    heartbeat = partial(context.queues.heartbeats.beat, role)
    os.nice(_NICENESS.get(role, 0))
    match role:
        case "sweeper":
            Thread(target=tournaments.run, args=(context,), daemon=True).start()
            sweeper.run(context)
        case "archivist":
            Archivist(context.store, quiet_seconds).run(heartbeat, Eraser(context).finish_due)
        case "turns" | "disputes" | "audits":
            _work([getattr(context.queues, role)], heartbeat)
