"""A worker process's connections. RQ calls jobs by name, so they look these up here."""

import os
from functools import cache
from typing import NamedTuple

from rummy_events.cases.refusals import RefusalLog
from rummy_events.ledger.writer import Ledger
from rummy_events.store.connection import connect
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks


class Context(NamedTuple):
    ledger: Ledger
    queues: Queues
    tasks: Tasks
    refusals: RefusalLog


@cache
def context() -> Context:
    store = os.environ["REDIS_URL"]
    queue = os.environ.get("RUMMY_QUEUE_URL") or store
    redis, queues = connect(store), Queues(connect(queue))
    replicas = os.environ.get("RUMMY_REPLICAS", "")
    ledger = Ledger(redis, int(replicas) if replicas.isdigit() else None)
    return Context(ledger, queues, Tasks(redis, queues), RefusalLog(redis))
