"""The one write path: load, decide, append at the loaded version. People and bots share it."""

import logging
import secrets
from collections.abc import Callable
from threading import Lock
from typing import Final

from cachetools import LRUCache
from redis import Redis, RedisError

from rummy_events import agenda, codec, times
from rummy_events.agenda import Agenda
from rummy_events.chain import GENESIS, Record
from rummy_events.errors import DamagedGame, NoSuchGame
from rummy_events.game import Game, Written, advance, fold
from rummy_events.idempotency import RequestKey
from rummy_events.store import Repeat, StreamStore
from rummy_game import lobby
from rummy_game.dealer import Outcome
from rummy_game.refusals import Refusal
from rummy_game.shuffle import Secret

log = logging.getLogger(__name__)

_CACHED_GAMES: Final = 2000
_ATTEMPTS: Final = 100


class Ledger:
    def __init__(self, redis: Redis) -> None:
        self.agenda = Agenda(redis)
        self._store = StreamStore(redis)
        self._cache: LRUCache[str, Game] = LRUCache(_CACHED_GAMES)
        self._cache_lock = Lock()

    def load(self, game_id: str) -> Game:
        """The game at its head. Only the events that this process has not seen are read."""
        with self._cache_lock:
            known = self._cache.get(game_id)
        entries = self._store.entries(game_id, known.seq) if known else []
        if known and entries and codec.stored_hash(entries[0]) == known.hash:
            if len(entries) == 1:
                return known
            records = list(codec.decode(game_id, entries[1:], after=known.seq, prev=known.hash))
        else:
            known, records = None, self.read(game_id)
        game = fold(known, records)
        if game is None:
            raise NoSuchGame
        if game.seq != records[-1].last:
            raise DamagedGame(game_id, game.seq + 1, "is missing")
        self._remember(game)
        return game

    def read(self, game_id: str, after: int = 0, count: int | None = None) -> list[Record]:
        """The events that follow event `after`, private parts and all."""
        if not after:
            entries, prev = self._store.entries(game_id, 1, count), GENESIS
        elif entries := self._store.entries(game_id, after, count and count + 1):
            prev = codec.stored_hash(entries.pop(0))
        else:
            return []
        return list(codec.decode(game_id, entries, after=after, prev=prev))

    def create(self, host: str, asked: lobby.NewGame, key: RequestKey | None = None) -> Written:
        game_id = secrets.token_hex(8)
        if key:
            game_id = self._store.reserve(game_id, key)
        secret, invite = Secret(secrets.token_bytes(32)), secrets.token_hex(16)
        written = self._append(None, lobby.create(game_id, host, asked, secret, invite), key)
        if written is None:
            raise RuntimeError(f"the id {game_id} was drawn twice")
        return written

    def write(
        self, game_id: str, decide: Callable[[Game], Outcome], key: RequestKey | None = None
    ) -> Written:
        """`decide` runs again, on the newer game, if somebody else appends first."""
        for _ in range(_ATTEMPTS):
            game = self.load(game_id)
            try:
                outcome = decide(game)
            except Refusal:
                # What a request did the first time is the usual reason to refuse its repeat.
                if key and (repeat := self._store.recall(game_id, key)):
                    return self._answer_again(game_id, key, repeat)
                raise
            if written := self._append(game, outcome, key):
                return written
        raise Refusal("stale_view", "The game is changing too fast. Send the request again.")

    def project(self, game: Game) -> None:
        """Bring everything that is derived from a game's stream up to date. Harmless twice."""
        self.agenda.settle(game.id, game.seq, agenda.due(game))

    def _append(
        self, before: Game | None, outcome: Outcome, key: RequestKey | None
    ) -> Written | None:
        written = advance(before, outcome, times.now())
        game = written.game
        projected = before is None or agenda.comes_forward(before, game)
        if projected:
            self.agenda.expect(game.id, written.records[0].seq, game.at)
        answer = self._store.append(written.records, key)
        if key and isinstance(answer, Repeat):
            return self._answer_again(game.id, key, answer)
        if not answer:
            return None
        self._remember(game)
        if projected:
            try:
                self.project(game)
            except RedisError as error:
                log.warning("Game %s is left for the sweeper to project: %s", game.id, error)
        return written

    def _answer_again(self, game_id: str, key: RequestKey, repeat: Repeat) -> Written:
        if repeat.fingerprint != key.fingerprint:
            raise Refusal(
                "idempotency_key_reused",
                "This Idempotency-Key was used for a different request. Send a new one.",
            )
        records = self.read(game_id)
        if len(records) < repeat.first_seq:
            raise DamagedGame(game_id, len(records) + 1, "is missing")
        records = records[: records[repeat.first_seq - 1].last]
        game = fold(None, records)
        assert game is not None
        return Written(records[repeat.first_seq - 1 :], game)

    def _remember(self, game: Game) -> None:
        with self._cache_lock:
            self._cache[game.id] = game
