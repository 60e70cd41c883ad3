"""What a worker process runs: a loop over its queues, the sweeper, or the archivist."""

import os
from functools import partial
from threading import Thread

from rummy_events.erasure import Eraser
from rummy_workers import jobs, sweeper, tournaments
from rummy_workers.archivist import Archivist
from rummy_workers.context import CURRENT, Context


def run(role: str, context: Context, quiet_seconds: float) -> None:
    CURRENT.set(context)
    heartbeat = partial(context.queues.heartbeats.beat, role)
    os.nice(jobs.NICENESS.get(role, 0))
    match role:
        case "sweeper":
            Thread(target=tournaments.run, args=(context,), daemon=True).start()
            sweeper.run(context)
        case "archivist":
            Archivist(context.store, quiet_seconds).run(heartbeat, Eraser(context).finish_due)
        case "turns" | "disputes" | "audits":
            jobs.work(getattr(context.queues, role), heartbeat)
