"""The job that delivers notices. Each app has threads of its own, so no receiver delays another.

An app's outbox is leased to one worker at a time. If that worker dies, the lease runs out and the
sweeper queues another job.
"""

import logging
import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from functools import partial
from http import HTTPStatus
from threading import Thread
from typing import Final, NamedTuple

from redis import Redis

from rummy_events import ids
from rummy_events.notices import shown_to_app
from rummy_events.store.errors import STORE_ERRORS
from rummy_events.store.redis.replicas import Replicas
from rummy_events.webhooks.outboxes import Attempt, Entry, Outboxes
from rummy_events.webhooks.registry import Webhook, Webhooks
from rummy_workers.webhooks import guard, lookups, messages, posting

log = logging.getLogger(__name__)

# Retries have places of their own, so that notices that always fail hold up no new one.
_NEW_AT_ONCE: Final = 16
_RETRIES_AT_ONCE: Final = 8
# A receiver that is down fails at once, and without this a long backlog would keep a core busy.
_PAUSE_AFTER_A_FAILED_RETRY_SECONDS: Final = 0.1
_POLL_SECONDS: Final = 0.05
# A game's next notice often follows at once, and can then go out with no new job.
_IDLE_SECONDS: Final = 1


class Context:
    def __init__(
        self, redis: Redis, replicas: int | None, allowed: Collection[guard.Endpoint]
    ) -> None:
        self.redis, self.allowed = redis, allowed
        self.webhooks, self.outboxes = Webhooks(redis, Replicas(redis, replicas)), Outboxes(redis)


CURRENT: Final = ContextVar[Context]("webhooks")
"""Set once, before the process takes its first job."""


def start() -> list[Thread]:
    """Start a thread for each app that has deliveries due."""
    context, lease = CURRENT.get(), ids.new_id()
    apps = context.outboxes.claim(lease)
    threads = [Thread(target=_Sender(context, app, lease).run, daemon=True) for app in apps]
    for thread in threads:
        thread.start()
    return threads


def job() -> None:
    """The RQ job. It only starts threads, so the worker is free for the next job at once."""
    start()


class _Result(NamedTuple):
    attempt: Attempt
    gone: Webhook | None = None
    """The webhook as it was when its receiver answered 410, if it did."""


class _Sender:
    """Delivers one app's notices until none is due."""

    def __init__(self, context: Context, app: str, lease: str) -> None:
        self._context, self._app, self._lease = context, app, lease
        self._pool = ThreadPoolExecutor(_NEW_AT_ONCE + _RETRIES_AT_ONCE)
        self._in_flight: dict[Future[_Result], Entry] = {}

    def run(self) -> None:
        try:
            with self._pool:
                self._deliver()
            self._context.outboxes.release(self._app, self._lease)
        except STORE_ERRORS as error:
            log.warning("App %s's webhook waits for Redis: %s", self._app, type(error).__name__)
        except Exception:
            log.exception("App %s's deliveries broke off.", self._app)

    def _deliver(self) -> None:
        busy_at = time.monotonic()
        while self._start_more() and (
            self._in_flight or time.monotonic() < busy_at + _IDLE_SECONDS
        ):
            if self._in_flight:
                self._settle(wait(self._in_flight, _POLL_SECONDS, FIRST_COMPLETED).done)
                busy_at = time.monotonic()
            else:
                time.sleep(_POLL_SECONDS)
        self._settle(wait(self._in_flight).done)

    def _start_more(self) -> bool:
        """Returns False if the lease is lost."""
        context = self._context
        found = context.outboxes.take(self._app, self._lease, _NEW_AT_ONCE, _RETRIES_AT_ONCE)
        if found is None:
            return False
        flying = self._in_flight.values()
        taken, retrying = {x.stored for x in flying}, sum(bool(x.first_failed_at) for x in flying)
        new, retries = ([each for each in part if each.stored not in taken] for part in found)
        entries = new[: _NEW_AT_ONCE - len(flying) + retrying]
        entries += retries[: _RETRIES_AT_ONCE - retrying]
        if entries and (webhook := context.webhooks.find(self._app)) and webhook.is_on:
            shown = shown_to_app(context.redis, [each.notice for each in entries])
            for entry, notice in zip(entries, shown, strict=True):
                body = messages.body_of(entry, notice)
                self._in_flight[self._pool.submit(self._attempt, webhook, entry, body)] = entry
        return True

    def _attempt(self, webhook: Webhook, entry: Entry, body: bytes) -> _Result:
        status, deadline = None, posting.new_deadline()
        try:
            target = guard.read_url(webhook.settings.url, self._context.allowed)
            addresses = guard.addresses_of(target, partial(lookups.resolve, deadline))
            headers = messages.headers_for(webhook, entry, body)
            error = _fault_in(status := posting.post(target, addresses, headers, body, deadline))
        except (guard.NotAllowed, posting.NotAnswered) as failure:
            error = str(failure)
        if error and entry.first_failed_at:
            time.sleep(_PAUSE_AFTER_A_FAILED_RETRY_SECONDS)
        gone = webhook if status == HTTPStatus.GONE else None
        return _Result(Attempt(entry, error, webhook.salt), gone)

    def _settle(self, done: Collection[Future[_Result]]) -> None:
        # A 410 goes last, so that it is the error that the app reads.
        results = sorted((each.result() for each in done), key=lambda x: x.gone is not None)
        self._context.outboxes.settle(self._app, [each.attempt for each in results])
        for each in done:
            del self._in_flight[each]
        for result in results:
            if result.gone and self._context.webhooks.turn_off(result.gone):
                log.info("App %s's receiver answered 410, so its webhook is off.", self._app)


def _fault_in(status: int) -> str | None:
    if 200 <= status < 300:
        return None
    redirect = " Redirects are not followed." if 300 <= status < 400 else ""
    return f"The receiver answered {status}.{redirect}"
