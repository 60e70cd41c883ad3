"""A worker process's connections. RQ calls jobs by name, so they look these up here."""

import os
from functools import cache
from typing import NamedTuple

from rummy_events.connection import connect
from rummy_events.ledger import Ledger
from rummy_workers.queues import Queues


class Context(NamedTuple):
    ledger: Ledger
    queues: Queues


@cache
def context() -> Context:
    store = os.environ["REDIS_URL"]
    queue = os.environ.get("RUMMY_QUEUE_URL") or store
    return Context(Ledger(connect(store)), Queues(connect(queue)))
