from collections.abc import Callable

from flask import Blueprint, Response

from rummy_events.game import Game, Written
from rummy_events.idempotency import RequestKey
from rummy_game import lobby
from rummy_game.dealer import Outcome
from rummy_game.decide import decide
from rummy_game.refusals import Refusal
from rummy_service import auth
from rummy_service.auth import Caller
from rummy_service.messages import body, listing, query, reply, request_key
from rummy_service.present import live_view
from rummy_service.schemas.bodies import GAME_REQUEST, SEAT_REQUEST
from rummy_service.schemas.commands import load_command
from rummy_service.schemas.queries import EVENTS_PAGE
from rummy_service.wiring import parts

routes = Blueprint("games", __name__, url_prefix="/v1/games")


@routes.post("")
def create_game() -> Response:
    player = auth.player()
    asked = GAME_REQUEST.load(body())
    game = parts().ledger.create(player, asked, request_key(player, asked)).game
    parts().queues.call_turn(game)
    return reply(live_view(game, player), 201, location=f"/v1/games/{game.id}")


@routes.get("/<game_id>")
def get_game(game_id: str) -> Response:
    who = auth.caller()
    return reply(live_view(auth.watch(who, game_id), who.player))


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
        return lobby.sit(game.state, player, asked.get("entropy", ""))

    written = _write(game_id, player, sit, request_key(player, asked), asked.get("invite"))
    return reply(live_view(written.game, player))


@routes.delete("/<game_id>/seats/me")
def leave_seat(game_id: str) -> Response:
    player = auth.player()
    written = _write(game_id, player, lambda game: lobby.leave(game.state, player))
    return reply(live_view(written.game, player))


@routes.post("/<game_id>/commands")
def send_command(game_id: str) -> Response:
    player = auth.player()
    command, expected_seq = asked = load_command(body())

    def move(game: Game) -> Outcome:
        seat = lobby.own_seat(game.table, player)
        if expected_seq not in (None, game.seq):
            raise Refusal("stale_view", f"The game is at event {game.seq}. Fetch the view again.")
        return decide(game.state, seat, command)

    written = _write(game_id, player, move, request_key(player, asked))
    seat = written.game.table.seat_of(player)
    events = [record.seen_by(seat) for record in written.records]
    return reply({"events": events, "view": live_view(written.game, player)})


@routes.get("/<game_id>/events")
def list_events(game_id: str) -> Response:
    who = auth.caller()
    page = query(EVENTS_PAGE)
    game = auth.watch(who, game_id)
    after = max(page["after"], page["cursor"])
    # Nothing past the loaded game is read: the caller's seat was judged at that event.
    count = min(page["limit"], game.seq - after)
    records = parts().ledger.read(game_id, after, count) if count > 0 else []
    seat = game.table.seat_of(who.player)
    following = after + count if after + count < game.seq else None
    return listing([record.seen_by(seat) for record in records], following)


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
