"""Setting a table: the part of writing a game that other aggregates do not share."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from rummy_events import ids
from rummy_events.games.aggregate import GameAggregate
from rummy_events.games.metadata import NO_LABELS, Labels, read_labels
from rummy_events.store.base_store import BaseStore
from rummy_events.store.errors import AlreadyExists
from rummy_events.store.redis.idempotency import RequestKey
from rummy_events.store.repository import Repository
from rummy_events.store.throttle import ReadThrottle
from rummy_game import lobby
from rummy_game.rules import Ruleset
from rummy_game.shuffle import Secret
from rummy_game.state import Outcome
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.times import Moment


class Games(Repository[RecordedGame, Outcome]):
    def __init__(
        self, store: BaseStore, throttle: ReadThrottle | None, random_bytes: ids.RandomBytes
    ) -> None:
        super().__init__(store, GameAggregate(), throttle)
        self._random_bytes = random_bytes

    def new_id(self) -> str:
        return ids.new_id(random_bytes=self._random_bytes)

    def set_table(
        self,
        host: str,
        asked: lobby.NewGame,
        key: RequestKey | None = None,
        labels: Labels = NO_LABELS,
        prepare: Callable[[str], None] = lambda _: None,
        game_id: str | None = None,
        pinned: Ruleset | None = None,
        not_before: Moment = "",
    ) -> RecordedGame:
        """Create a game. `prepare` is called with its id just before it is stored.

        `prepare` may refuse the game, but a retry of a request that succeeded still gets its
        answer.
        """

        def decide(game_id: str) -> Outcome:
            secret, invite = Secret(self._random_bytes(32)), self._random_bytes(16).hex()
            outcome = lobby.create(game_id, host, asked, secret, invite, pinned)
            prepare(game_id)
            return outcome

        new_id, text = game_id or self.new_id(), msgspec.json.encode(labels)
        return self.create(
            new_id, decide, key, text, is_random=game_id is None, not_before=not_before
        ).head

    def ensure(
        self,
        game_id: str,
        host: str,
        asked: lobby.NewGame,
        labels: Labels = NO_LABELS,
        pinned: Ruleset | None = None,
        not_before: Moment = "",
    ) -> RecordedGame:
        """Load the game with this id, or create it. Of several callers, the first creates it."""
        if not self.archiver.is_in_redis(game_id):
            with suppress(AlreadyExists):
                return self.set_table(
                    host,
                    asked,
                    labels=labels,
                    game_id=game_id,
                    pinned=pinned,
                    not_before=not_before,
                )
        return self.load(game_id)

    def labels(self, game_id: str) -> Labels:
        return self.metadata.labels_as(Labels, game_id)

    def change_labels(self, game: RecordedGame, **changes: str | None) -> None:
        self.relabel(game, lambda was: msgspec.json.encode(replace(read_labels(was), **changes)))
