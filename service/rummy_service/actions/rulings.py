"""Rulings on a game's result."""

from msgspec import UNSET, Struct

from rummy_events.games.rulings import GameRuling
from rummy_events.store.redis.idempotency import RequestKey
from rummy_game.results import Effect
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.visibility import is_member
from rummy_service.actions.games import attend_early, read_game, request_key
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.tournaments import directing
from rummy_service.wiring import Services


class GameRulingView(Struct, frozen=True):
    at: Moment
    effect: Effect
    note: str | None
    """The operator's own text. It is null except for the game's players, its host and the
    operator."""
    dispute: str | None
    """The dispute that led to the ruling, if any. It is shown to the same people as `note`."""


def rule_on_game(
    services: Services, caller: Caller, game_id: str, key: str | None, *, effect: Effect, note: str
) -> GameRulingView:
    request = request_key(caller.name, f"rulings.rule:{game_id}", key, (effect, note))
    if not caller.is_operator:
        tournament = directing.check_may_rule(services, caller, game_id)
        ruling = directing.rule(services, tournament, game_id, effect, note, request)
        return GameRulingView(ruling.at, effect, note, None)
    return _view(give_effect(services, game_id, effect, note, None, request), is_own=True)


def give_effect(
    services: Services,
    game_id: str,
    effect: Effect,
    note: str,
    dispute: str | None,
    request: RequestKey | None,
) -> GameRuling:
    game = services.games.load(game_id)
    table = game.table
    if not table.is_over:
        raise Refusal("hand_in_progress", "An effect must wait until the game has ended.")
    if effect.seat is not UNSET:
        if effect.seat >= len(table.seats):
            raise invalid("effect.seat", f"The seats are 0 to {len(table.seats) - 1}.")
        if table.status == "cancelled":
            raise Refusal("game_not_playing", "This table was cancelled, so nobody can win at it.")
    ruling = services.rulings.rule(game, effect, note, dispute, request)
    attend_early(services, game_id)
    return ruling


def list_rulings(
    services: Services, caller: Caller, game_id: str, cursor: int, limit: int
) -> Page[GameRulingView]:
    game = read_game(services, caller, game_id)
    is_own = caller.is_operator or is_member(caller, game)
    return page_of([_view(x, is_own=is_own) for x in services.rulings.of(game)], cursor, limit)


def _view(ruling: GameRuling, *, is_own: bool) -> GameRulingView:
    event = ruling.event
    note, dispute = (event.note, event.dispute) if is_own else (None, None)
    return GameRulingView(ruling.at, event.effect, note, dispute)
