"""Changing a game: creating it, seats and commands."""

from collections.abc import Callable
from contextlib import suppress
from typing import Final

from flask import Blueprint, Response, request
from redis import RedisError

from rummy_events.chain.fold import Game, Written
from rummy_events.store.idempotency import RequestKey
from rummy_game import lobby
from rummy_game.commands import name_of
from rummy_game.consequences import Outcome
from rummy_game.decide import decide
from rummy_game.refusals import Refusal
from rummy_service.access import limits
from rummy_service.access.callers import Caller
from rummy_service.actions.viewing import live_view
from rummy_service.http import auth, guards, observing
from rummy_service.http.messages import body, reply, request_key
from rummy_service.http.schemas.bodies import GAME_REQUEST, SEAT_REQUEST
from rummy_service.http.schemas.commands import load_command
from rummy_service.wiring import parts

routes = Blueprint("games", __name__, url_prefix="/v1/games")

# The rules bound the rest of a game. This bounds its lobby, so that every export can be uploaded.
_LOBBY_EVENTS: Final = 500


@routes.post("")
def create_game() -> Response:
    player = auth.player()
    asked = GAME_REQUEST.load(body())

    def check() -> None:
        guards.check_room_for_a_game(player)
        guards.spend(limits.NEW_GAMES)

    game = parts().ledger.create(player, asked, request_key(player, asked), check).game
    parts().queues.call_turn(game)
    return reply(live_view(game, player), 201, location=f"/v1/games/{game.id}")


@routes.delete("/<game_id>")
def cancel_game(game_id: str) -> Response:
    player = auth.player()
    written = _write(game_id, player, lambda game: lobby.cancel(game.state, player))
    return reply(live_view(written.game, player))


@routes.post("/<game_id>/seats")
def take_seat(game_id: str) -> Response:
    player = auth.player()
    asked = SEAT_REQUEST.load(body(optional=True))

    def sit(game: Game) -> Outcome:
        if "bot" in asked:
            return lobby.seat_bot(game.state, player, asked["bot"])
        outcome = lobby.sit(game.state, player, asked.get("entropy", ""))
        if player != game.table.setup.host:
            guards.check_room_for_a_game(player)
        return outcome

    invite = asked.get("invite") or request.args.get("invite")
    written = _write(game_id, player, sit, request_key(player, asked), invite)
    return reply(live_view(written.game, player))


@routes.delete("/<game_id>/seats/me")
def leave_seat(game_id: str) -> Response:
    player = auth.player()

    def leave(game: Game) -> Outcome:
        outcome = lobby.leave(game.state, player)
        if game.seq >= _LOBBY_EVENTS:
            raise Refusal("quota_reached", "Seats here have changed hands too often to leave.")
        return outcome

    return reply(live_view(_write(game_id, player, leave).game, player))


@routes.post("/<game_id>/commands")
def send_command(game_id: str) -> Response:
    player = auth.player()
    command, expected_seq = asked = load_command(body())
    judged: list[tuple[Game, int]] = []

    def move(game: Game) -> Outcome:
        seat = lobby.own_seat(game.table, player)
        judged.append((game, seat))
        if expected_seq not in (None, game.seq) and not game.table.seats[seat].resigned:
            raise Refusal("stale_view", f"The game is at event {game.seq}. Fetch the view again.")
        return decide(game.state, seat, command)

    try:
        written = _write(game_id, player, move, request_key(player, asked))
    except Refusal as refusal:
        observing.commands(name_of(command), refusal.code).inc()
        # Before the first deal a seat can still change hands, and its refusals would go with it.
        if judged and judged[-1][0].table.hand:
            with suppress(RedisError):
                parts().refusals.note(*judged[-1], command, refusal)
        raise
    observing.commands(name_of(command), "repeated" if written.is_repeat else "accepted").inc()
    if not written.is_repeat:
        parts().limiter.forgive(player)
    seat = written.game.table.seat_of(player)
    events = [record.seen_by(seat) for record in written.records]
    return reply({"events": events, "view": live_view(written.game, player)})


def _write(
    game_id: str,
    player: str,
    change: Callable[[Game], Outcome],
    key: RequestKey | None = None,
    invite: str | None = None,
) -> Written:
    def admitted(game: Game) -> Outcome:
        Caller(player).admit(game, invite)
        return change(game)

    written = parts().ledger.write(game_id, admitted, key)
    parts().queues.call_turn(written.game)
    return written
