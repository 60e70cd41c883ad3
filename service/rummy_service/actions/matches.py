"""Quick matches: a public, rated table for whoever asks."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Final

from rummy_events.projections.matching import PRESENT_SECONDS
from rummy_events.store.errors import Damaged, NotFound
from rummy_game import lobby
from rummy_game.consequences import carry_out
from rummy_game.events import Fact
from rummy_game.lobby import is_match
from rummy_game.rulesets import find_ruleset
from rummy_game.state import Outcome
from rummy_proof import times
from rummy_proof.chain import clock
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.views.tables import GameView
from rummy_refusals import Refusal
from rummy_service.access.caller import Caller
from rummy_service.access.limits import LOBBY_EVENTS
from rummy_service.actions.quotas import check_room_for_a_game
from rummy_service.actions.views import live_view
from rummy_service.wiring import Services

_SPOILED_TO_BE_BARRED: Final = 2
_LEAST_SECONDS_LEFT: Final = 5 * 60


def find_match(services: Services, caller: Caller, *, ruleset: str, seats: int | None) -> GameView:
    player, rules = caller.as_player(), find_ruleset(ruleset)
    usual = rules.settle_seats(seats)
    _check_not_barred(services, player)
    services.matching.see(player)
    sizes = [usual] if seats else rules.seats
    fitting = [game for size in sizes if (game := _filling(services, ruleset, size))]
    # Prefer a table where the player already sits, and then the fullest. An empty table of an
    # unusual size is passed over.
    ranked = [(_rank(each, player, usual), each) for each in fitting]
    rank, game = max(ranked, key=lambda pair: pair[0], default=((False, 0, False), None))
    if game is None or not any(rank):
        game = _set_a_table(services, caller, ruleset, usual)
    return live_view(services, caller, game)


def check_in(services: Services, player: str) -> None:
    """Refuse a barred player, or else mark the player as present. Call it before seating them."""
    _check_not_barred(services, player)
    for reader in _readers(services, player):
        services.matching.see(reader)


def free_those_gone(services: Services, game: RecordedGame) -> RecordedGame:
    """Free the seats of absent players in a quick match that is still filling.

    After an outage no seat is freed until the players have had time to come back.
    """
    table, up_since = game.table, services.uptime.latest.up_since
    if not (is_match(table) and _has_room(game)):
        return game
    if times.now() < times.later(up_since, PRESENT_SECONDS):
        return game
    for player in filter(None, (seat.player for seat in table.seats)):
        if not is_anyone_present(services, [player]):
            with suppress(Refusal):
                game = services.games.write(game.id, partial(_unseat, player)).head
    return game


def is_anyone_present(services: Services, players: Iterable[str]) -> bool:
    return any(services.matching.is_present(_readers(services, each)) for each in players)


def _unseat(player: str, game: RecordedGame) -> Outcome:
    freed = lobby.freeing(game.table, lobby.own_seat(game.table, player), "clock")
    return carry_out(game.state, [Fact(freed)])


def _readers(services: Services, player: str) -> list[str]:
    """The ids whose presence counts for this player: their own, and their app's if they have one.

    An app that follows its feed keeps all of its players present.
    """
    account = services.players.find(player)
    return [player, account.app] if account and account.app else [player]


def _rank(game: RecordedGame, player: str, usual: int) -> tuple[bool, float, bool]:
    seats = game.table.seats
    filled = sum(not seat.is_free for seat in seats) / len(seats)
    return game.table.seat_of(player) is not None, filled, len(seats) == usual


def _has_room(game: RecordedGame) -> bool:
    return game.table.status == "waiting" and not game.table.is_full


def _filling(services: Services, ruleset: str, seats: int) -> RecordedGame | None:
    """The quick match that is filling for this ruleset and size, if a player can still join it."""
    game_id = services.matching.filling(ruleset, seats)
    with suppress(NotFound, Damaged):
        if game_id and _is_usable(game := free_those_gone(services, services.games.load(game_id))):
            return game
    return None


def _is_usable(game: RecordedGame) -> bool:
    has_time = times.later(times.now(), _LEAST_SECONDS_LEFT) < (clock.expires_at(game) or "")
    return _has_room(game) and has_time and game.seq < LOBBY_EVENTS - 100


def _set_a_table(services: Services, caller: Caller, ruleset: str, seats: int) -> RecordedGame:
    """Create the next quick match for this ruleset and size.

    Callers who race each propose an id, and all of them use the first id that was stored.
    """
    check_room_for_a_game(services, caller)
    matching = services.matching
    asked = lobby.NewGame(ruleset, seats, visibility="public", rated=True)
    while True:
        if game_id := matching.filling(ruleset, seats):
            with suppress(Damaged):
                if _is_usable(game := services.games.ensure(game_id, lobby.MATCH_HOST, asked)):
                    return game
        matching.replace(ruleset, seats, game_id, services.games.new_id())


def _check_not_barred(services: Services, player: str) -> None:
    if services.matching.spoiled_by(player) >= _SPOILED_TO_BE_BARRED:
        raise Refusal(
            "quota_reached",
            "You left two quick matches that others were waiting in. You can join another an hour "
            "after the last.",
        )
