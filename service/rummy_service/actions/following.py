"""Reading a game: at once, when it next moves, or as it goes on."""

import time
from collections.abc import Generator
from contextlib import suppress
from typing import Final, TypeAlias

from msgspec import Struct
from redis import RedisError

from rummy_events.store.errors import DamagedGame
from rummy_game.refusals import Refusal
from rummy_proof import times
from rummy_proof.chain.fold import Game
from rummy_proof.chain.wire import Moment, WireEvent
from rummy_proof.views.events import told_to
from rummy_proof.views.tables import GameView
from rummy_service.access.caller import Caller
from rummy_service.access.tickets import VALID_SECONDS
from rummy_service.access.visibility import admit_to_watch
from rummy_service.actions.games import read_game, stay_in_match
from rummy_service.actions.pages import Page
from rummy_service.actions.views import SeatOrAll, live_view, past_view
from rummy_service.wiring import Parts

MAX_WAIT_SECONDS: Final = 30

KEEP_ALIVE_SECONDS: Final = 10
_BATCH: Final = 200

Batches: TypeAlias = Generator[list[WireEvent], None, None]


class Ticket(Struct, frozen=True):
    ticket: str
    expires_at: Moment


def get_game(
    parts: Parts,
    caller: Caller,
    game_id: str,
    *,
    after: int | None,
    wait: float,
    at: int | None,
    seat: SeatOrAll | None,
) -> GameView:
    game = read_game(parts, caller, game_id)
    game = _long_poll(parts, caller, game, game.seq if after is None else after, wait)
    if at is None and seat is None:
        return live_view(parts, caller, game)
    return past_view(parts, caller, game, at or game.seq, seat)


def list_events(
    parts: Parts,
    caller: Caller,
    game_id: str,
    *,
    after: int | None,
    wait: float,
    cursor: int,
    limit: int,
) -> Page[WireEvent]:
    after = max(after or 0, cursor)
    game = _long_poll(parts, caller, read_game(parts, caller, game_id), after, wait)
    events = _events(parts, caller, game, after, limit)
    return Page(events, str(events[-1].seq) if events and events[-1].seq < game.seq else None)


def create_ticket(parts: Parts, caller: Caller, game_id: str) -> Ticket:
    caller.check_signed_in()
    ticket = parts.tickets.issue(caller, read_game(parts, caller, game_id).id)
    return Ticket(ticket, times.later(times.now(), VALID_SECONDS))


def stream_events(parts: Parts, caller: Caller, game_id: str, after: int) -> Batches | None:
    """The events past `after`, as they happen. None if no more will ever come.

    An empty batch comes after each spell of quiet.
    """
    game = read_game(parts, caller, game_id)
    if game.table.is_over and after >= game.seq:
        return None
    batches = _batches(parts, caller, game_id, after)
    # The place is taken now, while the caller can still be told that there is none.
    next(batches)
    return batches


def _batches(parts: Parts, caller: Caller, game_id: str, after: int) -> Batches:
    """Any trouble just ends the stream. The client reconnects, and is told the reason then."""
    with parts.waiting.place(caller), parts.news.bell(game_id) as bell:
        yield []
        with suppress(RedisError, Refusal, DamagedGame):
            while not parts.news.is_closed:
                bell.clear()
                game = parts.ledger.load(game_id)
                stay_in_match(parts, caller, game)
                while after < game.seq:
                    _admit_again(parts, caller, game)
                    yield _events(parts, caller, game, after, _BATCH)
                    after = min(after + _BATCH, game.seq)
                if game.table.is_over:
                    return
                if not bell.wait(KEEP_ALIVE_SECONDS):
                    yield []


def _long_poll(parts: Parts, caller: Caller, game: Game, after: int, seconds: float) -> Game:
    """The game once it is past event `after`, or is over, or when the time is up."""
    stop = time.monotonic() + min(seconds, MAX_WAIT_SECONDS)
    if not seconds or game.seq > after or game.table.is_over:
        return game
    with parts.waiting.place(caller), parts.news.bell(game.id) as bell:
        while True:
            bell.clear()
            game = parts.ledger.load(game.id)
            stay_in_match(parts, caller, game)
            left = stop - time.monotonic()
            if game.seq > after or game.table.is_over or left <= 0 or parts.news.is_closed:
                _admit_again(parts, caller, game)
                return game
            bell.wait(min(left, KEEP_ALIVE_SECONDS))


def _admit_again(parts: Parts, caller: Caller, game: Game) -> None:
    """While they waited, a caller may have left the table or lost their token or share."""
    parts.players.check_current(caller)
    admit_to_watch(caller, game, parts.papers)


def _events(parts: Parts, caller: Caller, game: Game, after: int, count: int) -> list[WireEvent]:
    seat = game.table.seat_of(caller.player)
    return [told_to(x, seat) for x in parts.effort.paced(parts.ledger.read(game, after, count))]
