"""Prometheus metrics, for the operator alone."""

import os
from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from redis import RedisError

from rummy_events import times
from rummy_events.chain import clock
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_service.http import auth
from rummy_service.http.messages import Reply
from rummy_service.wiring import parts

routes = Blueprint("metrics", __name__)


@routes.get("/metrics")
def read_metrics() -> Response:
    auth.operator()
    registry = CollectorRegistry()
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    registry.register(_Backlog())
    return Reply(generate_latest(registry), 200, CONTENT_TYPE_LATEST)


class _Backlog(Collector):
    """Read from Redis at each scrape, so every API process reports the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up = False
        with suppress(RedisError):
            queues = parts().queues
            depth = GaugeMetricFamily("rummy_queue_depth", "Jobs waiting.", labels=["queue"])
            for queue in (queues.turns, queues.bot_games, queues.audits):
                depth.add_metric([queue.name], len(queue))
            yield depth
            yield GaugeMetricFamily(
                "rummy_oldest_owed_turn_seconds",
                "How long a bot's or the clock's move has been overdue.",
                max(_owed_for(), default=0),
            )
            parts().check_store()
            is_up = True
        yield GaugeMetricFamily("rummy_store_up", "Whether Redis takes writes.", is_up)


def _owed_for() -> Iterator[float]:
    ledger, now = parts().ledger, times.now()
    for game_id in ledger.agenda.pressing(now, 200):
        with suppress(DamagedGame, NoSuchGame):
            game = ledger.load(game_id)
            if owed := clock.owed(game, now):
                since = game.at if owed[1] == "bot" else clock.deadline(game) or game.at
                yield times.epoch_seconds(now) - times.epoch_seconds(since)
