"""Before the first deal: creating a game, seats, and cancelling."""

from rummy_events.views.tables import GameView
from rummy_game.lobby import NewGame
from rummy_service.access.caller import Caller
from rummy_service.actions import lobby
from rummy_service.actions.lobby import NewSeat
from rummy_service.http.auth import PLAYER
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, INVITE, VIEW, idempotency_key
from rummy_service.http.routing import Answer, Body, Routes
from rummy_service.http.schemas import bodies
from rummy_service.wiring import Parts

routes = Routes("games")


@routes.add(
    "POST /v1/games",
    PLAYER,
    Answer("The host's view, with the `invite`.", 201, location="/v1/games/{.id}"),
    body=Body.of(bodies.GameRequest()),
    parameters=[IDEMPOTENCY_KEY],
    problems=[409],
)
def create_game(parts: Parts, caller: Caller, body: NewGame) -> GameView:
    """Create a game

    The host is not seated yet, because a seal names the game's `id`.
    Take a seat next. A game of bots alone starts at once and plays itself out.
    A table that has not filled after 24 hours is cancelled.
    """
    return lobby.create_game(parts, caller, body, idempotency_key())


@routes.add("DELETE /v1/games/<game_id>", PLAYER, VIEW)
def cancel_game(parts: Parts, caller: Caller, game_id: str) -> GameView:
    """Cancel a game that has not started

    Only the host may.
    """
    return lobby.cancel_game(parts, caller, game_id)


@routes.add(
    "POST /v1/games/<game_id>/seats",
    PLAYER,
    VIEW,
    body=Body.of(bodies.SeatRequest(), required=False),
    parameters=[INVITE, IDEMPOTENCY_KEY],
)
def take_seat(parts: Parts, caller: Caller, game_id: str, body: NewSeat) -> GameView:
    """Take the lowest free seat

    The last seat starts the game, once every signed seat has sent `reveal`. They have until the
    view's `deadline`, or the table is cancelled. The host may seat a bot instead.
    """
    return lobby.take_seat(parts, caller, game_id, body, idempotency_key())


@routes.add("DELETE /v1/games/<game_id>/seats/me", PLAYER, VIEW)
def leave_seat(parts: Parts, caller: Caller, game_id: str) -> GameView:
    """Leave a game that has not started

    Leaving a full table cancels it. Once the game has started, send the `resign` command instead.
    """
    return lobby.leave_seat(parts, caller, game_id)
