"""The one place where the API's services are put together."""

import secrets

from gevent import monkey
from redis import Redis

from rummy_events.erasure import Eraser
from rummy_events.ids import RandomBytes
from rummy_events.projections.log_order import LogOrder
from rummy_events.store.archive.database import Database
from rummy_events.store.receipt_signer import ReceiptSigner, ReconnectCounter
from rummy_events.store.redis.batching import BatchingRedis
from rummy_events.store.redis.connection import connect
from rummy_events.store.signed_heads import SignedHeads
from rummy_events.tournament_runner import TournamentRunner
from rummy_events.wiring import Stores
from rummy_proof.chain.fold import RecordedGame
from rummy_service.access.apps import Apps
from rummy_service.access.limits import Limiter
from rummy_service.access.lookups import Lookups
from rummy_service.access.players import Players
from rummy_service.access.throttle import SharedThrottle
from rummy_service.access.tickets import Tickets
from rummy_service.access.transfers import Transfers
from rummy_service.access.waiting import WaitingRoom
from rummy_service.metrics import CONFLICTS
from rummy_service.settings import Settings
from rummy_workers.queues import Queues
from rummy_workers.tasks import Tasks


class Services(Stores):
    """The stores and helpers that actions use. Each API process has one instance."""

    def __init__(
        self, settings: Settings, *, random_bytes: RandomBytes = secrets.token_bytes
    ) -> None:
        has_greenlets = monkey.is_module_patched("socket")
        client = BatchingRedis if has_greenlets else Redis
        redis = connect(settings.store_url, client, (reconnects := ReconnectCounter()).add)
        is_shared = settings.queue_url == settings.store_url
        queue = redis if is_shared else connect(settings.queue_url, client)
        self.settings, self.queues = settings, Queues(queue)
        self.limiter = Limiter(queue, settings.rate_limit)
        self.throttle = SharedThrottle(self.limiter, has_greenlets=has_greenlets)
        database = Database(settings.database_url, redis)
        super().__init__(redis, database, settings.replicas, self.throttle, random_bytes)
        self.games.on_conflict = CONFLICTS.inc
        self.notifier, self.uptime = self.store.notifier, self.store.uptime
        self.players, self.apps = Players(redis, self.store.replicas), Apps(redis)
        self.tickets, self.tasks = Tickets(redis), Tasks(self, self.queues)
        self.eraser, self.tournament_runner = Eraser(self, self.throttle), TournamentRunner(self)
        self.log_order = LogOrder(database, self.log.storage, self.game_index, self.throttle)
        self.lookups = Lookups(has_greenlets=has_greenlets)
        self.waiting = WaitingRoom(limited=self.limiter.is_on)
        self.transfers = Transfers(limited=self.limiter.is_on)
        self.receipt_signer = ReceiptSigner(
            self.store,
            SignedHeads(database, settings.signed_heads_folder),
            reconnects,
            private_key=settings.signing_key,
            past_keys=settings.past_keys,
            endorsements=settings.endorsements,
            withdrawn_keys=settings.withdrawn_keys,
        )
        self.uptime.start_beating()
        self.receipt_signer.start_beating()

    def close(self) -> None:
        """Stop the heartbeats and wake every waiting request, so that the process can stop."""
        self.uptime.stop_beating()
        self.notifier.close()
        self.receipt_signer.stop_beating()

    def call_turn(self, game: RecordedGame) -> None:
        self.queues.call_turn(game, self.uptime.latest)
