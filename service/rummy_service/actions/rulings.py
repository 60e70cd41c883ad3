"""Rulings on a game's result."""

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from rummy_events.games.rulings import GameRuling
from rummy_events.store.redis.idempotency import RequestKey
from rummy_game.results import Effect, Result
from rummy_game.schema_types import SeatNumbers
from rummy_proof.chain.wire import Moment
from rummy_refusals import Refusal, invalid
from rummy_service.access.caller import Caller
from rummy_service.access.visibility import is_member
from rummy_service.actions.games import attend_early, read_game, request_key
from rummy_service.actions.pages import Page, page_of
from rummy_service.actions.tournaments import directing
from rummy_service.wiring import Services
from rummy_tournament.events import Official


class GameRulingView(Struct, frozen=True):
    at: Moment
    by: Official
    """A director's ruling counts only in the game's tournament, and is not the view's `ruled`."""
    effect: Effect
    note: str | None
    """Their own text. It is null except for the game's players, its host or director, and the
    operator."""
    dispute: str | None
    """The dispute that led to the operator's ruling, if any. It is shown only with `note`."""
    winners: SeatNumbers | UnsetType = UNSET
    """Who wins under `effect`. Only in the list of a finished game's rulings."""


def rule_on_game(
    services: Services, caller: Caller, game_id: str, key: str | None, *, effect: Effect, note: str
) -> GameRulingView:
    request = request_key(caller.name, f"rulings.rule:{game_id}", key, (effect, note))
    if not caller.is_operator:
        tournament = directing.check_may_rule(services, caller, game_id)
        ruling = directing.rule(services, tournament, game_id, effect, note, request)
        return GameRulingView(ruling.at, ruling.by, effect, note, None)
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
    directors = directing.directors_rulings(services, caller, game_id)
    # The operator has the last word, so the last in the list is the one that counts.
    rulings = [GameRulingView(x.at, x.by, x.effect, x.note, None) for x in directors]
    rulings += [_view(x, is_own=is_own) for x in services.rulings.of(game)]
    if game.table.status == "finished":
        played = Result.of(game.table)
        rulings = [replace(x, winners=played.ruled(x.effect).winners) for x in rulings]
    return page_of(rulings, cursor, limit)


def _view(ruling: GameRuling, *, is_own: bool) -> GameRulingView:
    event = ruling.event
    note, dispute = (event.note, event.dispute) if is_own else (None, None)
    return GameRulingView(ruling.at, "operator", event.effect, note, dispute)
