"""Helpers for other actions: reading or writing a game after an access check, and safe retries."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

from rummy_events import ids
from rummy_events.store.errors import STORE_ERRORS, Damaged, NotFound
from rummy_events.store.redis.idempotency import KEPT_SECONDS, RequestKey
from rummy_game.lobby import is_match
from rummy_game.state import Outcome
from rummy_proof.chain.fold import GameWrite, RecordedGame
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.visibility import admit, admit_to_watch
from rummy_service.wiring import Services
from rummy_tournament.ids import tournament_of

MAX_KEY_LENGTH: Final = 255


def load_game(services: Services, game_id: str) -> RecordedGame:
    """A tournament names a game a moment before a worker creates it. Nobody need wait for that."""
    try:
        return services.games.load(game_id)
    except NotFound:
        state = services.tournaments.hosting(game_id)
        if not (state and game_id in state.open_games):
            raise
    services.tournament_runner.attend_game(game_id)
    return services.games.load(game_id)


def attend_early(services: Services, game_id: str) -> None:
    """Do at once what a game's tournament is due to do for it. A worker does it otherwise."""
    if tournament_of(game_id):
        with suppress(*STORE_ERRORS, Damaged, Refusal):
            services.tournament_runner.attend_game(game_id)


def read_game(services: Services, caller: Caller, game_id: str) -> RecordedGame:
    game = load_game(services, game_id)
    admit_to_watch(caller, game, services)
    stay_in_match(services, caller, game)
    return game


def stay_in_match(services: Services, caller: Caller, game: RecordedGame) -> None:
    """Mark the player as present, so that they keep their seat while a quick match fills."""
    table = game.table
    if table.status == "waiting" and is_match(table) and table.seat_of(caller.player) is not None:
        with suppress(*STORE_ERRORS):
            services.matching.see(caller.name)


def write_game(
    services: Services,
    caller: Caller,
    game_id: str,
    change: Callable[[RecordedGame], Outcome],
    key: RequestKey | None = None,
    invite: str | None = None,
) -> GameWrite:
    def admitted(game: RecordedGame) -> Outcome:
        admit(caller, game, services, invite)
        return change(game)

    written = services.games.write(game_id, admitted, key)
    services.call_turn(written.head)
    return written


def request_key(player: str, action: str, key: str | None, asked: object) -> RequestKey | None:
    """Identify a request by its idempotency key. Returns None if it has no key.

    `asked` is the parsed request, so a retry may spell the same JSON another way. Digests of
    `action` and `asked` are stored. If a release changed either, retries would not be recognised.
    """
    if key is None:
        return None
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise invalid("Idempotency-Key", f"Must hold 1 to {MAX_KEY_LENGTH} characters.")
    return RequestKey.of(player, action, key, asked)


def once(
    services: Services,
    request: RequestKey | None,
    make: Callable[[str], None],
    seconds: int = KEPT_SECONDS,
) -> str:
    """See `RequestKey.once`. A request with no key is always new."""
    if request:
        return request.once(services.redis, make, seconds)
    make(salt := ids.new_salt())
    return salt
