"""The RQ queues. A job is only a hint: the ledger says what is owed."""

import logging
from datetime import UTC, datetime, timedelta
from typing import Final

from redis import Redis, RedisError
from rq import Queue, Worker
from rq.serializers import JSONSerializer

from rummy_events import times
from rummy_events.game import Game

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS: Final = 2


class Queues:
    def __init__(self, redis: Redis) -> None:
        # RQ's default is pickle, which would let whoever writes to Redis run code in a worker.
        self.turns = Queue("turns", connection=redis, serializer=JSONSerializer)
        self.bot_games = Queue("bot-games", connection=redis, serializer=JSONSerializer)

    def queue_for(self, game: Game) -> Queue:
        """Games of bots alone have a queue of their own, so that no person waits behind them."""
        bots_alone = all(seat.is_played_by_bot for seat in game.table.seats)
        return self.bot_games if bots_alone else self.turns

    def call_turn(self, game: Game) -> None:
        """Ask a worker to make the moves that are owed, if there are any."""
        if not game.owed(times.now()):
            return
        try:
            self.queue_for(game).enqueue_call(
                "rummy_workers.turns.play_owed",
                args=(game.id, game.seq),
                timeout=30,
                result_ttl=0,
                failure_ttl=600,
            )
        except RedisError as error:
            log.warning("Game %s is left for the sweeper to resume: %s", game.id, error)

    def has_worker(self) -> bool:
        """A killed worker stays registered for a minute, so its heartbeat is what counts."""
        recently = datetime.now(UTC) - timedelta(seconds=3 * HEARTBEAT_SECONDS)
        return any(
            worker.last_heartbeat is not None and worker.last_heartbeat > recently
            for worker in Worker.all(queue=self.turns, serializer=JSONSerializer)
        )
