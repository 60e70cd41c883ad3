"""The two ways to a game, which the other actions share. Each admits the caller first."""

from collections.abc import Callable
from typing import Final

from rummy_events.chain.fold import Game, Written
from rummy_events.store.idempotency import RequestKey
from rummy_game.refusals import invalid
from rummy_game.state import Outcome
from rummy_service.access.caller import Caller
from rummy_service.access.visibility import admit, admit_to_watch
from rummy_service.wiring import Parts

MAX_KEY_LENGTH: Final = 255


def read_game(parts: Parts, caller: Caller, game_id: str) -> Game:
    game = parts.ledger.load(game_id)
    admit_to_watch(caller, game)
    return game


def write_game(
    parts: Parts,
    caller: Caller,
    game_id: str,
    change: Callable[[Game], Outcome],
    key: RequestKey | None = None,
    invite: str | None = None,
) -> Written:
    def admitted(game: Game) -> Outcome:
        admit(caller, game, invite)
        return change(game)

    written = parts.ledger.write(game_id, admitted, key)
    parts.queues.call_turn(written.game)
    return written


def request_key(player: str, action: str, key: str | None, asked: object) -> RequestKey | None:
    """`asked` is the request as loaded, so a repeat may spell the same thing another way.

    Digests of `action` and `asked` are stored. If either changed, a retry would not be recognised.
    """
    if key is None:
        return None
    if not 0 < len(key) <= MAX_KEY_LENGTH:
        raise invalid("Idempotency-Key", f"Must hold 1 to {MAX_KEY_LENGTH} characters.")
    return RequestKey.of(player, action, key, asked)
