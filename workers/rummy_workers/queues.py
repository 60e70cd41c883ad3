"""The RQ queues. A job is only a hint: the events say what is owed."""

import logging

from redis import Redis
from rq import Queue

from rummy_events.games import due_actions
from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis.uptime import Outages
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_workers import jobs
from rummy_workers.audit_queue import BUDGETS, AuditQueue, Payer
from rummy_workers.bot_time import BotTime
from rummy_workers.fair_queue import FairQueue
from rummy_workers.heartbeats import Heartbeats

log = logging.getLogger(__name__)


class Queues:
    def __init__(self, redis: Redis) -> None:
        self.heartbeats, self.bot_time = Heartbeats(redis), BotTime(redis)
        self.fair_queue = FairQueue(redis)
        self.audit_queues = {kind: AuditQueue(redis, kind) for kind in BUDGETS}
        self.turns, self.webhooks = jobs.queue("turns", redis), jobs.queue("webhooks", redis)
        self.audits, self.disputes = jobs.queue("audits", redis), jobs.queue("disputes", redis)

    def queue_for_task(self, kind: str) -> Queue:
        """Disputes have a queue and a worker of their own, so that none waits behind a replay."""
        return self.disputes if kind == "dispute" else self.audits

    def call_turn(self, game: RecordedGame, outages: Outages) -> None:
        """Ask a worker to make the moves that are owed, if there are any."""
        try:
            if due_actions.is_owed(game, times.now(), outages) and self.fair_queue.join(game):
                _call(self.turns, "turns.play_next", (), seconds=30)
        except STORE_ERRORS as error:
            log.warning("Game %s is left for the sweeper: %s", game.id, error)

    def replace_lost_jobs(self) -> None:
        """A job serves whichever game is first, so the queue only needs as many jobs as games."""
        for _ in range(len(self.fair_queue) - len(self.turns)):
            _call(self.turns, "turns.play_next", (), seconds=30)

    def call_task(self, kind: str, name: str, payer: Payer | None = None) -> None:
        """Queue a task.

        One job starts all the tasks that a worker has room for, so one is enough.
        """
        line, queue = self.audit_queues[kind], self.queue_for_task(kind)
        try:
            if payer:
                line.bill(name, payer)
            line.join(name)
            if not len(queue):
                _call(queue, "audits.start", (kind,), seconds=30)
        except STORE_ERRORS as error:
            log.warning("The %s %s is left for the sweeper: %s", kind, name, error)

    def call_webhooks(self) -> None:
        """One job starts all the deliveries that are due, so one is enough."""
        if not len(self.webhooks):
            _call(self.webhooks, "webhooks.delivery.job", (), seconds=30)


def _call(queue: Queue, job: str, args: tuple[object, ...], *, seconds: int) -> None:
    """Enqueue a job. Its work is already stored, so a failure here must not fail the request."""
    try:
        queue.enqueue_call(
            f"rummy_workers.{job}", args, timeout=seconds, result_ttl=0, failure_ttl=600
        )
    except STORE_ERRORS as error:
        log.warning("%s%s is left for the sweeper: %s", job, args, error)
