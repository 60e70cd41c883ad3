from flask import Blueprint, Response

from rummy_bots import hard
from rummy_game import lobby
from rummy_game.decide import check_may_move
from rummy_game.refusals import Refusal
from rummy_game.view import view_of
from rummy_service.http import auth
from rummy_service.http.messages import reply

routes = Blueprint("hints", __name__, url_prefix="/v1/games/<game_id>")


@routes.get("/hint")
def get_hint(game_id: str) -> Response:
    who = auth.signed_in()
    game = auth.watch(who, game_id)
    seat = lobby.own_seat(game.table, who.player)
    if not game.table.allows_hints:
        raise Refusal("forbidden", "With several people at the table, hints need `hints: true`.")
    check_may_move(game.table, seat)
    best = hard.appraise(view_of(game.state, seat))[0]
    return reply({"command": best.command, "reason": best.reason})
