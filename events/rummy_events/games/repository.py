"""The one write path: load, decide, append at the loaded version. People and bots share it."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import Final

from redis import Redis, RedisCluster, RedisError

from rummy_events import ids
from rummy_events.games import due_actions
from rummy_events.games.metadata import GameMetadata, Labels
from rummy_events.projections.feed import Feeds, needs_of
from rummy_events.projections.figures import StoredFigures
from rummy_events.projections.game_index import GameIndex
from rummy_events.projections.listing import Listing, changes_listing
from rummy_events.projections.matching import Matching
from rummy_events.projections.ratings import Ratings
from rummy_events.store.archive.database import Database
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.reader import Reader
from rummy_events.store.redis import keys
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.redis.schedule import Schedule
from rummy_events.store.redis.streams import Appended, Repeat
from rummy_events.store.redis.uptime import Outages, Uptime
from rummy_events.store.throttle import ReadThrottle
from rummy_game import lobby
from rummy_game.shuffle import Secret
from rummy_game.state import Outcome
from rummy_proof import times
from rummy_proof.chain.fold import GameWrite, RecordedGame, advance
from rummy_proof.chain.records import Written
from rummy_refusals import Refusal

log = logging.getLogger(__name__)

_ATTEMPTS: Final = 100
_LISTING_PATIENCE_SECONDS: Final = 0.25


def _changes_needs(before: RecordedGame, after: RecordedGame) -> bool:
    """Whether a write must update the schedule or a feed. Most moves within a turn need not."""
    return due_actions.comes_forward(before, after) or needs_of(before) != needs_of(after)


class Ledger(Reader):
    def __init__(
        self,
        redis: Redis,
        database: Database,
        replicas: int | None = None,
        throttle: ReadThrottle | None = None,
        *,
        random_bytes: ids.RandomBytes = secrets.token_bytes,
    ) -> None:
        super().__init__(redis, database, replicas, throttle)
        self.metadata = GameMetadata(redis, self.archiver, self.replicas)
        self._redis = redis
        self._random_bytes = random_bytes
        self.on_conflict: Callable[[], None] = lambda: None
        self.schedule = Schedule(redis, "agenda")
        self.game_index, self.feeds, self.matching = (
            GameIndex(database),
            Feeds(redis),
            Matching(redis),
        )
        self.ratings = Ratings(database)
        self.figures = StoredFigures(database, self.history)
        self.uptime = Uptime(redis, self.replicas)

    def new_game_id(self) -> str:
        return ids.new_id(random_bytes=self._random_bytes)

    def _set_table(self, game_id: str, host: str, asked: lobby.NewGame) -> Outcome:
        secret, salt = Secret(self._random_bytes(32)), self._random_bytes(16).hex()
        return lobby.create(game_id, host, asked, secret, salt)

    def create(
        self,
        host: str,
        asked: lobby.NewGame,
        key: RequestKey | None = None,
        prepare: Callable[[str], None] = lambda _: None,
    ) -> GameWrite:
        """Create a game. `prepare` is called with its id just before it is stored.

        `prepare` may refuse the game, but a retry of a request that succeeded still gets its
        answer.
        """
        game_id = key.reserve(self._redis, self.new_game_id()) if key else self.new_game_id()
        try:
            outcome = self._set_table(game_id, host, asked)
            prepare(game_id)
        except Refusal as refusal:
            return self._unless_repeated(game_id, key, refusal)
        if written := self._append(None, outcome, key):
            return written
        if key and (repeat := self.metadata.request(game_id, key)):
            return self._answer_again(game_id, key, repeat)
        raise RuntimeError(f"the id {game_id} was drawn twice")

    def ensure(
        self, game_id: str, host: str, asked: lobby.NewGame, prepare: Callable[[str], None]
    ) -> RecordedGame:
        """Load the game with this id, or create it. Of several callers, the first creates it."""
        with suppress(NoSuchGame):
            return self.load(game_id)
        outcome = self._set_table(game_id, host, asked)
        prepare(game_id)
        written = self._append(None, outcome, None)
        return written.head if written else self.load(game_id)

    def write(
        self, game_id: str, decide: Callable[[RecordedGame], Outcome], key: RequestKey | None = None
    ) -> GameWrite:
        """Append what `decide` returns. If another write wins, it runs again on the newer game."""
        # Try the move on the cached game first, to save a read. The append fails if that is stale.
        if game := self._last_seen(game_id):
            guess = None
            with suppress(Exception):  # Whatever still stands is raised again below.
                guess = decide(game)
            if guess and (written := self._append(game, guess, key)):
                return written
        for _ in range(_ATTEMPTS):
            game = self.load(game_id)
            try:
                outcome = decide(game)
            except Refusal as refusal:
                return self._unless_repeated(game_id, key, refusal)
            if written := self._append(game, outcome, key):
                return written
            self.on_conflict()
        raise Refusal("stale_view", "The game is changing too fast. Send the request again.")

    def project(self, game: RecordedGame) -> None:
        """Update the feeds, quick matches and schedule from the game. Safe to repeat."""
        self.mend(game)
        self.schedule.settle(
            game.id, game.seq, self.time_of(game).on_the_wall(due_actions.next_look(game))
        )

    def mend(self, game: RecordedGame) -> None:
        """Like `project`, but leaves the schedule alone."""
        self.feeds.update(game, self.time_of(game).on_the_wall)
        self.matching.update(game)
        if isinstance(self._redis, RedisCluster):
            # The schedule may be on another shard. It must keep the game until replicas have the
            # feed's update, or a failover could lose that update for good.
            self.replicas.catch_up(keys.FEED_GAME(game.id))

    def time_of(self, game: RecordedGame) -> Outages:
        return self.uptime.latest.for_a_game_at(game.at)

    def reconcile(self, game_id: str) -> RecordedGame:
        """Repair a game and its projections after Redis lost writes. The archive may be ahead."""
        self.archiver.take_later_copy(game_id)
        game, labels = self.load(game_id), self.metadata.labels(game_id)
        self.game_index.overwrite([Listing.of(game, labels.name, labels.series)])
        # The overwrite may have undone the listing of a move that was made meanwhile.
        self.relist(game := self.load(game_id))
        self.project(game)
        return game

    def relist(self, game: RecordedGame, patience: float | None = None) -> Labels:
        """Update the game's listing, and return the labels that were listed.

        The labels are read again after each write, since it may have overwritten newer ones.
        """
        listed = None
        while (labels := self.metadata.labels(game.id)) != listed:
            self.game_index.update(Listing.of(game, labels.name, labels.series), patience)
            listed = labels
        return labels

    def try_to_relist(self, game: RecordedGame) -> None:
        """Relist now so that the caller sees their change. If this fails, the archivist does it."""
        try:
            self.relist(game, _LISTING_PATIENCE_SECONDS)
        except RedisError as error:
            log.warning("Game %s is left for the archivist to list: %s", game.id, error)

    def _append(
        self, before: RecordedGame | None, outcome: Outcome, key: RequestKey | None
    ) -> GameWrite | None:
        now = times.now()
        written = advance(before, outcome, self.time_of(before).in_game(now) if before else now)
        game = written.head
        relisted = before is None or changes_listing(before, game)
        if relisted:
            self.archiver.schedule.expect(game.id, written.records[0].seq, now)
        if projected := relisted or before is None or _changes_needs(before, game):
            self.schedule.expect(game.id, written.records[0].seq, now)
        answer = self._store.append(written.records, key)
        if key and isinstance(answer, Repeat):
            return self._answer_again(game.id, key, answer)
        if answer is Appended.NOT_HERE and before:
            if key and (repeat := self.metadata.request(game.id, key)):
                return self._answer_again(game.id, key, repeat)
            self.archiver.wake(before)
        if answer is not Appended.YES:
            return None
        self._remember(game)
        if before and 0 < before.table.hand < game.table.hand:
            self._bookmarks.note(before)
        if projected:
            try:
                self.project(game)
            except RedisError as error:
                log.warning("Game %s is left for the sweeper to project: %s", game.id, error)
        if relisted:
            self.try_to_relist(game)
        return written

    def _unless_repeated(self, game_id: str, key: RequestKey | None, refusal: Refusal) -> GameWrite:
        """A retried move is usually illegal by now, because it has been played. So look for its
        idempotency key before refusing."""
        if key and (repeat := self.metadata.request(game_id, key)):
            return self._answer_again(game_id, key, repeat)
        raise refusal

    def _answer_again(self, game_id: str, key: RequestKey, repeat: Repeat) -> GameWrite:
        key.check_repeats(repeat.fingerprint)
        # The first attempt may have been stored, and yet not have reached a replica.
        head, records = self.load(game_id), []
        steps = self.around(head, attrgetter("seq"), repeat.first_seq, repeat.first_seq)
        for record, _, game in steps:
            if record.seq >= repeat.first_seq:
                records.append(record)
                if record.seq == record.last:
                    return Written(records, game, is_repeat=True)
        raise DamagedGame(game_id, repeat.first_seq, "is missing")
