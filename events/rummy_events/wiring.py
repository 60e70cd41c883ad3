"""The one place that names every aggregate and every projection."""

import secrets

from redis import Redis

from rummy_events.audits.disputes import Disputes
from rummy_events.audits.replays import Replays
from rummy_events.games.metadata import GameMetadata
from rummy_events.games.refusals import RefusalLog
from rummy_events.games.repository import Games
from rummy_events.games.rulings import Rulings
from rummy_events.games.series_shares import SeriesShares
from rummy_events.ids import RandomBytes
from rummy_events.projections.dispute_index import DisputeIndex, UnlistedDisputes
from rummy_events.projections.feed import EffectNotices, Feeds, RulingNotices
from rummy_events.projections.figures import StoredFigures
from rummy_events.projections.game_index import GameIndex
from rummy_events.projections.matching import Matching
from rummy_events.projections.public_log import PublicLog, TournamentEntries
from rummy_events.projections.ratings import Ratings
from rummy_events.projections.ruled_games import RuledGames
from rummy_events.projections.tournament_index import TournamentIndex
from rummy_events.projections.tournament_notices import DisputeNotices, TournamentNotices
from rummy_events.projections.tournament_schedule import (
    ScheduleByGames,
    ScheduleByRulings,
    ScheduleByTournaments,
)
from rummy_events.projections.waiting_disputes import WaitingDisputes
from rummy_events.store.archive.database import Database
from rummy_events.store.event_store import EventStore
from rummy_events.store.redis.schedule import Schedule
from rummy_events.store.throttle import ReadThrottle
from rummy_events.tournaments.repository import Tournaments
from rummy_events.webhooks.outboxes import Outboxes
from rummy_events.webhooks.registry import Webhooks


class Stores:
    def __init__(
        self,
        redis: Redis,
        database: Database,
        replicas: int | None = None,
        throttle: ReadThrottle | None = None,
        random_bytes: RandomBytes = secrets.token_bytes,
    ) -> None:
        self.redis, self.database = redis, database
        self.store = store = EventStore(redis, database, replicas)
        self.games = store.add(Games(store, throttle, random_bytes))
        self.disputes = store.add(Disputes(store))
        self.rulings = store.add(Rulings(store))
        self.tournaments = store.add(Tournaments(store, throttle, random_bytes))

        self.feeds = Feeds(store, self.tournaments.hosting)
        self.matching = Matching(redis)
        self.game_index = GameIndex(database, self.games.labels, self.rulings.effect_on)
        self.log = PublicLog(store, self.games, self.rulings, self.tournaments, self.game_index)
        self.ratings = Ratings(store, self.log.storage, self.games.load)
        self.figures = StoredFigures(database, self.games.history)
        self.dispute_index = DisputeIndex(database, unlisted := UnlistedDisputes(redis))
        self.waiting_disputes = WaitingDisputes(redis)
        self.tournament_index = TournamentIndex(database, self.tournaments.labels)
        self.tournament_schedule = Schedule(redis, "tournaments")
        store.add_projections(
            self.feeds,
            self.matching,
            self.game_index,
            self.log,
            self.ratings,
            self.figures,
            unlisted,
            self.dispute_index,
            self.waiting_disputes,
            RulingNotices(self.feeds),
            EffectNotices(self.feeds),
            RuledGames(self.games),
            self.tournament_index,
            TournamentEntries(self.log.storage),
            TournamentNotices(self.feeds),
            DisputeNotices(self.feeds, self.tournaments),
            ScheduleByTournaments(self.tournament_schedule),
            ScheduleByGames(self.tournament_schedule),
            ScheduleByRulings(self.tournament_schedule),
        )

        self.game_metadata = GameMetadata(redis, self.games.metadata)
        self.series_shares = SeriesShares(redis, store.replicas)
        self.refusals = RefusalLog(redis, self.games.metadata)
        self.replays = Replays(redis)
        self.webhooks, self.outboxes = Webhooks(redis, store.replicas), Outboxes(redis)
