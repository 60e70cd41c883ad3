"""Before the first deal: creating a game, taking and leaving seats, and cancelling."""

from msgspec import UNSET, Struct, UnsetType

from rummy_events.chain.fold import Game
from rummy_events.projections.catalogue import open_games_of
from rummy_events.views.tables import GameView
from rummy_game import lobby
from rummy_game.refusals import Refusal
from rummy_game.sealing import Sealed
from rummy_game.state import Outcome
from rummy_service.access.caller import Caller
from rummy_service.access.limits import LOBBY_EVENTS, NEW_GAMES, OPEN_GAMES
from rummy_service.actions.games import request_key, write_game
from rummy_service.actions.views import live_view
from rummy_service.wiring import Parts


class NewSeat(Struct, frozen=True):
    """A seat for the caller, or from the host for a `bot`."""

    invite: str | UnsetType | None = UNSET
    entropy: str | UnsetType = UNSET
    bot: str | UnsetType = UNSET
    sealed: Sealed | UnsetType = UNSET


def create_game(parts: Parts, caller: Caller, asked: lobby.NewGame, key: str | None) -> GameView:
    host = caller.as_player()

    def check_limits() -> None:
        _check_room_for_a_game(parts, host)
        parts.limiter.spend(NEW_GAMES, caller)

    request = request_key(host, "games.create_game", key, asked)
    game = parts.ledger.create(host, asked, request, check_limits).game
    parts.queues.call_turn(game)
    return live_view(parts, caller, game)


def cancel_game(parts: Parts, caller: Caller, game_id: str) -> GameView:
    player = caller.as_player()
    written = write_game(parts, caller, game_id, lambda game: lobby.cancel(game.state, player))
    return live_view(parts, caller, written.game)


def take_seat(
    parts: Parts, caller: Caller, game_id: str, asked: NewSeat, key: str | None
) -> GameView:
    player = caller.as_player()

    def sit(game: Game) -> Outcome:
        if asked.bot is not UNSET:
            return lobby.seat_bot(game.state, player, asked.bot)
        outcome = lobby.sit(game.state, player, asked.sealed or asked.entropy or "")
        if player != game.table.setup.host:
            _check_room_for_a_game(parts, player)
        return outcome

    request = request_key(player, "games.take_seat", key, asked)
    written = write_game(parts, caller, game_id, sit, request, asked.invite or caller.invite)
    return live_view(parts, caller, written.game)


def leave_seat(parts: Parts, caller: Caller, game_id: str) -> GameView:
    player = caller.as_player()

    def leave(game: Game) -> Outcome:
        outcome = lobby.leave(game.state, player)
        if game.seq >= LOBBY_EVENTS:
            raise Refusal("quota_reached", "Seats here have changed hands too often to leave.")
        return outcome

    return live_view(parts, caller, write_game(parts, caller, game_id, leave).game)


def _check_room_for_a_game(parts: Parts, player: str) -> None:
    sizes = parts.ledger.catalogue.sizes
    if parts.limiter.is_on and sum(sizes([open_games_of(player)])) >= OPEN_GAMES:
        raise Refusal(
            "quota_reached",
            f"You have {OPEN_GAMES} open games. Finish, resign, leave or cancel one first.",
        )
