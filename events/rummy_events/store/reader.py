"""Reads stored games. Each event's integrity is checked, but no rule of the game is."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Lock, Semaphore
from typing import Final
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache
from redis import Redis, RedisError

from rummy_events.store import codec
from rummy_events.store.archive.database import Database
from rummy_events.store.archiver import Archiver
from rummy_events.store.bookmarks import Bookmarks
from rummy_events.store.errors import DamagedGame, NoSuchGame
from rummy_events.store.redis import keys
from rummy_events.store.redis.replicas import Replicas
from rummy_events.store.redis.streams import StreamStore
from rummy_events.store.throttle import ReadThrottle
from rummy_game.deal import dealt_with
from rummy_game.events import GameCreated
from rummy_game.shuffle import Secret
from rummy_proof.chain.fold import GameStep, RecordedGame, after
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import GENESIS, Step
from rummy_refusals import TooNew

_CACHED_GAMES: Final = 2000
# Reads this short are not charged. Clients make them to follow a game, and the rate limit on
# requests covers that.
_FREE_EVENTS: Final = 20


class Reader:
    def __init__(
        self,
        redis: Redis,
        database: Database,
        replicas: int | None = None,
        throttle: ReadThrottle | None = None,
    ) -> None:
        self._throttle = throttle or ReadThrottle()
        self.replicas = Replicas(redis, replicas)
        self._store, self.archiver = StreamStore(redis), Archiver(redis, database, self._throttle)
        self._cache: LRUCache[str, RecordedGame] = LRUCache(_CACHED_GAMES)
        # Games that a newer release wrote. The sweeper meets them on every pass, so cache the
        # error.
        self._too_new: TTLCache[str, TooNew] = TTLCache(_CACHED_GAMES, ttl=5)
        self._opening = WeakValueDictionary[str, Semaphore]()
        self._cache_lock, self._bookmarks = Lock(), Bookmarks()

    def load(self, game_id: str) -> RecordedGame:
        """The game at its head. Only the events that this process has not seen are read."""
        with self._cache_lock:
            game, too_new = self._cache.get(game_id), self._too_new.get(game_id)
        if too_new is not None:
            raise too_new.with_traceback(None)
        tail = self._store.tail(game_id, game.seq) if game else []
        if not (game and tail and codec.stored_hash(tail[0]) == game.hash):
            return self._open(game_id, game)
        if len(tail) > 1:
            with self._watching(game_id):
                records = codec.decode(game_id, tail[1:], after=game.seq, prev=game.hash)
                game = _last(self._fold(game, records))
            self._remember(game)
        return game

    def load_afresh(self, game_id: str) -> RecordedGame:
        """The game at its head, with every event checked again."""
        if archived := self.archiver.find(game_id):
            return archived.game
        game = _last(self.history(game_id))
        self._store.clear(game_id)
        self._remember(game)
        return game

    def history(self, game_id: str) -> Iterator[GameStep]:
        """Every event from the first, with its private part and the game before and after it."""
        written = self._store.last_written(game_id)
        with self._watching(game_id):
            yield from self._fold(None, self._records(game_id, written), game_id, written)

    def around(
        self, head: RecordedGame, place: Callable[[RecordedGame], int], first: int, last: int
    ) -> Iterator[GameStep]:
        """Like `history`, but starts from the last bookmark before `first`.

        `place` gives a game's position, as a seq or a hand number. The throttle is charged only as
        far as `last`, so the caller must stop there.
        """
        marks = [each for each in self._bookmarks.of(head.id) if each.seq < head.seq]
        start = next((each for each in reversed(marks) if place(each) < first), None)
        if start and self.record_at(head, start.seq).hash != start.hash:
            self._bookmarks.forget(head.id)
            start = None
        end = next((each for each in marks if place(each) >= last), head)
        self._throttle.charge(end.seq - (start.seq if start else 0))
        with self._watching(head.id):
            yield from self._fold(start, self._records(head.id, head.seq, start), head.id, head.seq)

    def read(self, game: RecordedGame, after: int, count: int) -> list[GameRecord]:
        """Up to `count` of the events that follow event `after`, and none newer than `game`."""
        count = min(count, game.seq - after)
        if count <= 0:
            return []
        if count > _FREE_EVENTS:
            self._throttle.charge(count)
        entries = self._store.entries(game.id, after, count + bool(after))
        if not entries:
            if archived := self.archiver.find(game.id):
                return list(self._throttle.paced(islice(archived.records(after), count)))
            entries = self._store.entries(game.id, after, count + bool(after))
        prev = codec.stored_hash(entries.pop(0)) if after and entries else GENESIS
        with self._watching(game.id):
            records = list(
                self._throttle.paced(codec.decode(game.id, entries, after=after, prev=prev))
            )
            if len(records) < count:
                raise DamagedGame(game.id, after + len(records) + 1, "is missing")
        return records

    def record_at(self, game: RecordedGame, seq: int) -> GameRecord:
        return self.read(game, seq - 1, 1)[0]

    def has_event(self, game_id: str, seq: int, digest: str) -> bool:
        """Whether the store still has that event. Nothing else of the game is checked."""
        # Twice, since the game may come back to Redis between the two reads.
        for _ in range(2):
            if found := self._store.entries(game_id, seq, 1):
                return codec.stored_hash(found[0]) == digest
            if self.archiver.has_reached(game_id, seq):
                return True
        return False

    def stored_games(self) -> Iterator[str]:
        """The ids of the games in Redis. Archived games are left out."""
        return self._store.games()

    def lengths(self, games: Sequence[str]) -> list[int]:
        """How many events each game has in Redis, unchecked."""
        return self._store.lengths(games)

    def as_found(self, game_id: str) -> Iterator[dict[str, object]]:
        """Each event's public part, unchecked. The game may be archived or woken meanwhile."""
        seen = 0
        for in_redis in (True, False, True):
            if in_redis:
                found = codec.as_found(game_id, self._store.all_entries(game_id))
            else:
                found = self.archiver.as_found(game_id)
            for event in self._throttle.paced(islice(found, seen, None)):
                seen += 1
                yield event
            if seen and self.archiver.is_in_redis(game_id) == in_redis:
                return

    def _records(
        self, game_id: str, written: int, start: RecordedGame | None = None
    ) -> Iterator[GameRecord]:
        """The game's records after `start`. It may be archived or woken between any two reads."""
        seq, prev = (start.seq, start.hash) if start else (0, GENESIS)
        for is_first_try in (True, False):
            entries = self._store.all_entries(game_id, seq)
            for record in codec.decode(game_id, entries, after=seq, prev=prev):
                yield record
                seq, prev = record.seq, record.hash
            if seq and seq >= written:
                return
            if is_first_try and (archived := self.archiver.find(game_id)):
                yield from archived.records(seq)
                return
        if not written:
            raise NoSuchGame

    def _fold(
        self,
        game: RecordedGame | None,
        records: Iterable[GameRecord],
        game_id: str = "",
        at_least: int = 0,
    ) -> Iterator[GameStep]:
        return self._bookmarks.noting(
            _steps(game, self._throttle.paced(records), game_id, at_least)
        )

    def _open(self, game_id: str, stale: RecordedGame | None) -> RecordedGame:
        """Load a game in full. If several callers ask at once, one loads it and the rest wait."""
        with self._cache_lock:
            turn = self._opening.setdefault(game_id, Semaphore())
        with turn:
            if self._last_seen(game_id) is stale:
                return self.load_afresh(game_id)
        return self.load(game_id)

    def _last_seen(self, game_id: str) -> RecordedGame | None:
        with self._cache_lock:
            return self._cache.get(game_id)

    def _remember(self, game: RecordedGame) -> None:
        """Wait for replicas to hold the game's head, then cache the game.

        Every game passes through here before it is shown or signed, whoever wrote its last event.
        """
        self.replicas.confirm(keys.EVENTS(game.id), game.seq, bytes.fromhex(game.hash))
        with self._cache_lock:
            self._cache[game.id] = game

    @contextmanager
    def _watching(self, game_id: str) -> Iterator[None]:
        """Mark a damaged stream as suspect, so that processes that have it cached check it again.

        Also remember a game that is too new.
        """
        try:
            yield
        except DamagedGame:
            with suppress(RedisError):
                self._store.suspect(game_id)
            raise
        except TooNew as too_new:
            with self._cache_lock:
                self._too_new[game_id] = too_new
            raise


def _steps(
    game: RecordedGame | None, records: Iterable[GameRecord], game_id: str = "", at_least: int = 0
) -> Iterator[GameStep]:
    """For the first event, which nothing precedes, `before` is the same as `after`."""
    try:
        for record in records:
            following = _checked(game, record)
            yield Step(record, game or following, following)
            game, game_id, at_least = following, record.stream, max(at_least, record.last)
        if (seq := game.seq if game else 0) < at_least:
            raise DamagedGame(game_id, seq + 1, "is missing")
    except DamagedGame as damage:
        damage.intact = game
        raise


def _last(steps: Iterable[GameStep]) -> RecordedGame:
    for step in steps:
        game = step.after
    return game


def _checked(game: RecordedGame | None, record: GameRecord) -> RecordedGame:
    try:
        if _hides_the_right_cards(game, record):
            return after(game, record)
    except (ValueError, LookupError) as error:
        raise DamagedGame(record.stream, record.seq, "does not fit the game") from error
    raise DamagedGame(record.stream, record.seq, "hides cards that the commitment does not give")


def _hides_the_right_cards(game: RecordedGame | None, record: GameRecord) -> bool:
    if game is not None:
        return record.private == dealt_with(game.state, record.event)
    secret = Secret(bytes.fromhex(record.private.secret))
    return isinstance(record.event, GameCreated) and secret.commitment == record.event.commitment
