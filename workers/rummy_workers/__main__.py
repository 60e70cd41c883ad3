"""One worker process: `python -m rummy_workers turns` or `sweeper`. `rummy worker` runs each."""

import logging
import sys

from rq import Queue, SimpleWorker
from rq.serializers import JSONSerializer

from rummy_workers import sweeper
from rummy_workers.context import context
from rummy_workers.queues import HEARTBEAT_SECONDS


class _Worker(SimpleWorker):
    """Runs jobs without forking, so that folded games stay cached between them."""

    max_connection_wait_time = 1.0

    @property
    def dequeue_timeout(self) -> int:
        return HEARTBEAT_SECONDS


def _work(queues: list[Queue]) -> None:
    """A later queue is served only while the earlier ones are empty."""
    redis = queues[0].connection
    worker = _Worker(queues, connection=redis, serializer=JSONSerializer, worker_ttl=30)
    worker.work(logging_level="WARNING")


def main(role: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    ledger, queues = context()
    if role == "sweeper":
        sweeper.run(ledger, queues)
    _work({"turns": [queues.turns, queues.bot_games]}[role])


if __name__ == "__main__":
    main(*sys.argv[1:])
