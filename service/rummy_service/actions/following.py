"""Reading a game: at once, by long poll, or as a stream."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Final, TypeAlias

from msgspec import Struct

from rummy_events.store.errors import STORE_ERRORS, Damaged
from rummy_proof import times
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.wire import Moment, WireEvent
from rummy_proof.views.events import told_to
from rummy_proof.views.tables import GameView
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.tickets import VALID_SECONDS
from rummy_service.access.visibility import admit_to_watch
from rummy_service.actions.games import read_game, stay_in_match
from rummy_service.actions.pages import Page
from rummy_service.actions.views import SeatOrAll, live_view, past_view
from rummy_service.wiring import Services

MAX_WAIT_SECONDS: Final = 30

KEEP_ALIVE_SECONDS: Final = 10
_BATCH: Final = 200

Batches: TypeAlias = Generator[list[WireEvent], None, None]


class Ticket(Struct, frozen=True):
    ticket: str
    expires_at: Moment


def get_game(
    services: Services,
    caller: Caller,
    game_id: str,
    *,
    after: int | None,
    wait: float,
    at: int | None,
    seat: SeatOrAll | None,
) -> GameView:
    game = read_game(services, caller, game_id)
    game = _wait_past(services, caller, game, game.seq if after is None else after, wait)
    if at is None and seat is None:
        return live_view(services, caller, game)
    return past_view(services, caller, game, at or game.seq, seat)


def list_events(
    services: Services,
    caller: Caller,
    game_id: str,
    *,
    after: int | None,
    wait: float,
    cursor: int,
    limit: int,
) -> Page[WireEvent]:
    after = max(after or 0, cursor)
    game = _wait_past(services, caller, read_game(services, caller, game_id), after, wait)
    events = _events(services, caller, game, after, limit)
    return Page(events, str(events[-1].seq) if events and events[-1].seq < game.seq else None)


def create_ticket(services: Services, caller: Caller, game_id: str) -> Ticket:
    caller.check_signed_in()
    ticket = services.tickets.issue(caller, read_game(services, caller, game_id).id)
    return Ticket(ticket, times.later(times.now(), VALID_SECONDS))


def stream_events(services: Services, caller: Caller, game_id: str, after: int) -> Batches | None:
    """The events past `after`, as they happen. None if no more will ever come.

    An empty batch comes after each spell of quiet.
    """
    game = read_game(services, caller, game_id)
    if game.table.is_over and after >= game.seq:
        return None
    batches = _batches(services, caller, game_id, after)
    # Take a place in the waiting room now, while the request can still be refused.
    next(batches)
    return batches


def _batches(services: Services, caller: Caller, game_id: str, after: int) -> Batches:
    """An error just ends the stream. The client learns the reason when it reconnects."""
    with services.waiting.place(caller):
        yield []
        with suppress(*STORE_ERRORS, Refusal, Damaged):
            for is_quiet in services.notifier.watch(game_id, KEEP_ALIVE_SECONDS):
                if is_quiet:
                    yield []
                game = services.games.load(game_id)
                stay_in_match(services, caller, game)
                while after < game.seq:
                    _admit_again(services, caller, game)
                    yield _events(services, caller, game, after, _BATCH)
                    after = min(after + _BATCH, game.seq)
                if game.table.is_over:
                    return


def long_poll(services: Services, caller: Caller, name: str, seconds: float) -> Iterator[bool]:
    """Hold a place in the waiting room, and yield whenever there may be something new."""
    with services.waiting.place(caller):
        yield from services.notifier.watch(name, KEEP_ALIVE_SECONDS, min(seconds, MAX_WAIT_SECONDS))


def _wait_past(
    services: Services, caller: Caller, game: RecordedGame, after: int, seconds: float
) -> RecordedGame:
    """Wait until the game passes event `after`, the game ends or time runs out. Return the game."""
    if not seconds or game.seq > after or game.table.is_over:
        return game
    for _ in long_poll(services, caller, game.id, seconds):
        game = services.games.load(game.id)
        stay_in_match(services, caller, game)
        if game.seq > after or game.table.is_over:
            break
    _admit_again(services, caller, game)
    return game


def _admit_again(services: Services, caller: Caller, game: RecordedGame) -> None:
    """Check access again. A waiting caller may have left the table, or lost a token or a share."""
    services.players.check_current(caller)
    admit_to_watch(caller, game, services.game_metadata)


def _events(
    services: Services, caller: Caller, game: RecordedGame, after: int, count: int
) -> list[WireEvent]:
    seat = game.table.seat_of(caller.player)
    return [
        told_to(x, seat) for x in services.throttle.paced(services.games.read(game, after, count))
    ]
