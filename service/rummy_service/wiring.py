"""The one place where the API's parts are put together."""

from typing import cast

from flask import current_app
from gevent import monkey
from redis import Redis

from rummy_events.cases.refusals import RefusalLog
from rummy_events.chain.receipts import Signer
from rummy_events.ledger.writer import Ledger
from rummy_events.store import keys
from rummy_events.store.batching import BatchingRedis
from rummy_events.store.connection import connect
from rummy_events.store.news import News
from rummy_service.access.limits import Limiter
from rummy_service.access.players import Players
from rummy_service.access.tickets import Tickets
from rummy_service.actions.following import Following
from rummy_service.http.observing import CONFLICTS
from rummy_service.settings import Settings
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks


class Parts:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        client = BatchingRedis if monkey.is_module_patched("socket") else Redis
        self.redis = connect(settings.store_url, client)
        self.ledger = Ledger(self.redis, settings.replicas)
        self.ledger.on_conflict = CONFLICTS.inc
        self.players = Players(self.redis, self.ledger.replicas)
        self.tickets = Tickets(self.redis)
        queue = (
            self.redis
            if settings.queue_url == settings.store_url
            else connect(settings.queue_url, client)
        )
        self.queues = Queues(queue)
        self.limiter = Limiter(queue, settings.rate_limit)
        news = News(self.redis)
        self.following = Following(self.ledger, self.players, news, limited=self.limiter.is_on)
        self.signer = Signer(settings.signing_key)
        self.keys = list(dict.fromkeys([self.signer.public_key, *settings.past_keys]))
        self.refusals = RefusalLog(self.redis)
        self.tasks = Tasks(self.redis, self.queues)

    def check_store(self) -> None:
        """A full or read-only Redis still answers a ping, so this writes."""
        self.redis.set(keys.READY(), 1, ex=5)
        self.ledger.replicas.confirm(keys.READY())


def parts() -> Parts:
    return cast("Parts", current_app.extensions["rummy"])
