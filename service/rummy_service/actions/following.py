"""Waiting on a game: long polls and server-sent events."""

import resource
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from typing import Final

import msgspec
from redis import RedisError

from rummy_events.chain.fold import Game
from rummy_events.ledger.reader import Reader
from rummy_events.store.errors import DamagedGame
from rummy_events.store.news import News
from rummy_game.refusals import Refusal
from rummy_service.access.callers import Viewer
from rummy_service.access.limits import TooFast
from rummy_service.access.players import Players
from rummy_service.settings import MAX_CONNECTIONS

MAX_WAIT_SECONDS: Final = 30

_KEEP_ALIVE_SECONDS: Final = 10
_WAITS_A_CALLER: Final = 100
_BATCH: Final = 200


class Following:
    def __init__(self, games: Reader, players: Players, news: News, *, limited: bool) -> None:
        self.news = news
        self._games, self._players = games, players
        # A fifth of the process's connections is always left free for commands.
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        self._room = int(0.8 * (files if 0 < files < MAX_CONNECTIONS else MAX_CONNECTIONS))
        self._room_each = _WAITS_A_CALLER if limited else self._room
        self._waiting: dict[str, dict[int, Viewer]] = {}
        self._total = 0

    def long_poll(self, viewer: Viewer, game: Game, after: int, seconds: float) -> Game:
        """The game once it is past event `after`, or is over, or when the time is up."""
        stop = time.monotonic() + min(seconds, MAX_WAIT_SECONDS)
        if not seconds or game.seq > after or game.table.is_over:
            return game
        with self._place(viewer), self.news.bell(game.id) as bell:
            while True:
                bell.clear()
                game = self._games.load(game.id)
                left = stop - time.monotonic()
                if game.seq > after or game.table.is_over or left <= 0 or self.news.is_closed:
                    return self._still_admitted(viewer, game)
                bell.wait(min(left, _KEEP_ALIVE_SECONDS))

    def stream(self, viewer: Viewer, game_id: str, after: int) -> Generator[bytes, None, None]:
        """Any trouble just ends the stream. The client reconnects, and is told the reason then."""
        with self._place(viewer), self.news.bell(game_id) as bell:
            yield b"retry: 1000\n\n"
            with suppress(RedisError, Refusal, DamagedGame):
                while not self.news.is_closed:
                    bell.clear()
                    game = self._games.load(game_id)
                    while after < game.seq:
                        yield self._messages(viewer, game, after)
                        after = min(after + _BATCH, game.seq)
                    if game.table.is_over:
                        return
                    if not bell.wait(_KEEP_ALIVE_SECONDS):
                        yield b": keep-alive\n\n"

    def _messages(self, viewer: Viewer, game: Game, after: int) -> bytes:
        seat = self._still_admitted(viewer, game).table.seat_of(viewer.caller.player)
        return b"".join(
            b"id: %d\ndata: %b\n\n" % (record.seq, msgspec.json.encode(record.seen_by(seat)))
            for record in self._games.read(game, after, _BATCH)
        )

    def _still_admitted(self, viewer: Viewer, game: Game) -> Game:
        """While they waited, a viewer may have left the table or had their token replaced."""
        self._players.check_current(viewer.caller)
        viewer.admit(game)
        return game

    @contextmanager
    def _place(self, viewer: Viewer) -> Iterator[None]:
        # A stream notices a hang-up only when it next writes, so those are not held against anyone.
        others = list(self._waiting.get(viewer.name, {}).values())
        is_greedy = self._room_each <= len(others) and self._room_each <= sum(
            not each.has_hung_up for each in others
        )
        if is_greedy or self._total >= self._room:
            raise TooFast("Too many streams and long polls are open. Close one.", seconds=5)
        self._total += 1
        self._waiting.setdefault(viewer.name, {})[id(viewer)] = viewer
        try:
            yield
        finally:
            self._total -= 1
            del self._waiting[viewer.name][id(viewer)]
            if not self._waiting[viewer.name]:
                del self._waiting[viewer.name]
