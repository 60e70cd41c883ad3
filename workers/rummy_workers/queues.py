"""The RQ queues. A job is only a hint: the ledger says what is owed."""

import logging

from redis import Redis, RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from rummy_events.ledger import duties
from rummy_events.store.uptime import Outages
from rummy_proof import times
from rummy_proof.chain.fold import Game
from rummy_workers.audit_line import BUDGETS, AuditLine, Payer
from rummy_workers.bot_time import BotTime
from rummy_workers.line import Line
from rummy_workers.pulses import Pulses

log = logging.getLogger(__name__)


class Queues:
    def __init__(self, redis: Redis) -> None:
        self.pulses, self.line, self.bot_time = Pulses(redis), Line(redis), BotTime(redis)
        self.audit_lines = {kind: AuditLine(redis, kind) for kind in BUDGETS}
        # RQ's default is pickle, which would let whoever writes to Redis run code in a worker.
        self.turns = Queue("turns", connection=redis, serializer=JSONSerializer)
        self.audits = Queue("audits", connection=redis, serializer=JSONSerializer)
        self.disputes = Queue("disputes", connection=redis, serializer=JSONSerializer)

    def queue_for_task(self, kind: str) -> Queue:
        """Disputes have a queue and a worker of their own, so that none waits behind a replay."""
        return self.disputes if kind == "dispute" else self.audits

    def call_turn(self, game: Game, outages: Outages) -> None:
        """Ask a worker to make the moves that are owed, if there are any."""
        try:
            if duties.is_owed(game, times.now(), outages) and self.line.join(game):
                _call(self.turns, "turns.play_next", (), seconds=30)
        except RedisError as error:
            log.warning("Game %s is left for the sweeper: %s", game.id, error)

    def replace_lost_jobs(self) -> None:
        """A job serves whichever game is first, so the line only needs as many jobs as games."""
        for _ in range(len(self.line) - len(self.turns)):
            _call(self.turns, "turns.play_next", (), seconds=30)

    def call_task(self, kind: str, name: str, payer: Payer | None = None) -> None:
        """One job starts all that a worker has room for, so a queue needs no more than one."""
        line, queue = self.audit_lines[kind], self.queue_for_task(kind)
        try:
            if payer:
                line.bill(name, payer)
            line.join(name)
            if not len(queue):
                _call(queue, "audits.start", (kind,), seconds=30)
        except RedisError as error:
            log.warning("The %s %s is left for the sweeper: %s", kind, name, error)


def _call(queue: Queue, job: str, args: tuple[object, ...], *, seconds: int) -> None:
    """What the job is for is already stored, so a failure here must not fail the request."""
    try:
        queue.enqueue_call(
            f"rummy_workers.{job}", args, timeout=seconds, result_ttl=0, failure_ttl=600
        )
    except RedisError as error:
        log.warning("%s%s is left for the sweeper: %s", job, args, error)
