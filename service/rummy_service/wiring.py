"""The one place where the API's parts are put together."""

from gevent import monkey
from redis import Redis

from rummy_events.archive.database import Database
from rummy_events.cases.refusals import RefusalLog
from rummy_events.ledger.notary import Doubts, Notary
from rummy_events.ledger.witnesses import Witnesses
from rummy_events.ledger.writer import Ledger
from rummy_events.store.batching import BatchingRedis
from rummy_events.store.connection import connect
from rummy_events.store.news import News
from rummy_proof.chain.fold import Game
from rummy_service.access.apps import Apps
from rummy_service.access.effort import SharedEffort
from rummy_service.access.limits import Limiter
from rummy_service.access.players import Players
from rummy_service.access.tickets import Tickets
from rummy_service.access.transfers import Transfers
from rummy_service.access.waiting import WaitingRoom
from rummy_service.metrics import CONFLICTS
from rummy_service.settings import Settings
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks


class Parts:
    """What an action works with. One is made for each process."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        has_greenlets = monkey.is_module_patched("socket")
        client = BatchingRedis if has_greenlets else Redis
        self.redis = connect(settings.store_url, client, (doubts := Doubts()).arise)
        self.database = Database(settings.database_url, self.redis)
        queue = (
            self.redis
            if settings.queue_url == settings.store_url
            else connect(settings.queue_url, client)
        )
        self.queues = Queues(queue)
        self.limiter = Limiter(queue, settings.rate_limit)
        self.effort = SharedEffort(self.limiter, has_greenlets=has_greenlets)
        self.ledger = Ledger(self.redis, self.database, settings.replicas, self.effort)
        self.ledger.on_conflict = CONFLICTS.inc
        self.players = Players(self.redis, self.ledger.replicas)
        self.apps, self.papers = Apps(self.redis), self.ledger.papers
        self.tickets = Tickets(self.redis)
        self.news = News(self.redis)
        self.waiting = WaitingRoom(limited=self.limiter.is_on)
        self.transfers = Transfers(limited=self.limiter.is_on)
        witnesses = Witnesses(self.database, settings.witness_folder)
        self.notary = Notary(
            self.redis,
            self.ledger,
            witnesses,
            doubts,
            private_key=settings.signing_key,
            past_keys=settings.past_keys,
        )
        self.refusals = RefusalLog(self.papers)
        self.tasks = Tasks(self.redis, self.database, self.queues)
        self.ledger.uptime.start_beating()
        self.notary.start_beating()

    def close(self) -> None:
        """Send every waiting caller home, so that the process can stop."""
        self.ledger.uptime.stop_beating()
        self.news.close()
        self.notary.stop_beating()

    def call_turn(self, game: Game) -> None:
        self.queues.call_turn(game, self.ledger.uptime.latest)
