"""How the server is doing: whether it is ready, and its metrics."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, Literal

from msgspec import Struct
from prometheus_client import REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from rummy_events.games import due_actions
from rummy_events.store.errors import STORE_ERRORS, ArchiveUnavailable, Damaged, NotFound
from rummy_events.store.redis import keys
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_refusals import TooNew
from rummy_service.access.caller import Caller
from rummy_service.wiring import Services

ONLY_THE_ARCHIVE_IS_DOWN: Final = "The archive does not answer. Games in Redis play on."


class Health(Struct, frozen=True):
    status: Literal["ok"]


class NotReady(Exception):
    pass


def check_ready(services: Services) -> Health:
    _check_store(services)
    with_webhooks = services.outboxes.are_due()
    if complaint := services.queues.heartbeats.complaint(with_webhooks=with_webhooks):
        raise NotReady(complaint)
    try:
        services.database.check()
    except ArchiveUnavailable:
        raise NotReady(ONLY_THE_ARCHIVE_IS_DOWN) from None
    return Health("ok")


def read_metrics(services: Services, caller: Caller) -> bytes:
    caller.check_operator()
    registry = CollectorRegistry()
    # This is prometheus_client's own switch, which the launcher sets.
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REGISTRY)
    registry.register(_Backlog(services))
    return generate_latest(registry)


class _Backlog(Collector):
    """Gauges that are read from Redis at each scrape, so every API process reports the same."""

    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterator[GaugeMetricFamily]:
        is_up, queues = False, self._services.queues
        with suppress(*STORE_ERRORS):
            depth = GaugeMetricFamily("rummy_queue_depth", "Jobs waiting.", labels=["queue"])
            depth.add_metric([queues.turns.name], len(queues.turns))
            for kind, line in queues.audit_queues.items():
                depth.add_metric([queues.queue_for_task(kind).name], len(line))
            yield depth
            yield GaugeMetricFamily(
                "rummy_oldest_owed_turn_seconds",
                "How long a bot's or the clock's move has been overdue.",
                max(_owed_for(self._services), default=0),
            )
            yield from _webhook_gauges(self._services)
            _check_store(self._services)
            is_up = True
        yield GaugeMetricFamily("rummy_store_up", "Whether Redis takes writes.", is_up)


def _webhook_gauges(services: Services) -> Iterator[GaugeMetricFamily]:
    pending = GaugeMetricFamily("rummy_webhook_pending", "Notices to deliver.", labels=["app"])
    behind = GaugeMetricFamily(
        "rummy_webhook_behind_seconds", "The age of the oldest notice to deliver.", labels=["app"]
    )
    for app in services.outboxes.scheduled():
        backlog = services.outboxes.backlog(app)
        pending.add_metric([app], backlog.notices)
        behind.add_metric([app], backlog.seconds)
    yield from (pending, behind)
    yield GaugeMetricFamily(
        "rummy_webhooks_paused",
        "Whether webhooks wait for the operator, after a restore.",
        services.webhooks.are_paused(),
    )


def _check_store(services: Services) -> None:
    """A full or read-only Redis still answers a ping, so this writes."""
    services.redis.set(keys.READY(), 1, ex=5)
    services.store.replicas.confirm(keys.READY())


def _owed_for(services: Services) -> Iterator[float]:
    now, outages = times.now(), services.uptime.read()
    for game_id in services.store.sweeper_schedule.pressing(now, 200):
        with suppress(Damaged, NotFound, TooNew):
            game = services.games.load(game_id)
            if due_actions.is_owed(game, now, outages):
                due = None if clock.played_at_once(game) else due_actions.waits_until(game, outages)
                since = due or game.at
                yield times.epoch_seconds(now) - times.epoch_seconds(since)
