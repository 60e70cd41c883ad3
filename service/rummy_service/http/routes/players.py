from flask import Blueprint, Response

from rummy_service.http import auth, guards
from rummy_service.http.messages import body, reply
from rummy_service.http.schemas.bodies import PLAYER_NAME
from rummy_service.wiring import parts

routes = Blueprint("players", __name__, url_prefix="/v1/players")


@routes.post("")
def create_player() -> Response:
    name = PLAYER_NAME.load(body())["name"]
    guards.check_may_create_player()
    player, token = parts().players.create(name)
    return reply({"id": player, "name": name, "token": token}, 201)


@routes.get("/me")
def get_me() -> Response:
    return reply(_profile(auth.player()))


@routes.patch("/me")
def rename_me() -> Response:
    player = auth.player()
    parts().players.rename(player, PLAYER_NAME.load(body())["name"])
    return reply(_profile(player))


@routes.delete("/me/name")
def erase_my_name() -> Response:
    player = auth.player()
    parts().players.erase_name(player)
    return reply(_profile(player))


@routes.post("/me/token")
def rotate_my_token() -> Response:
    player = auth.player()
    # Read first: once the token has changed, a failure here would lock the player out.
    profile = _profile(player)
    return reply({**profile, "token": parts().players.rotate_token(player)})


def _profile(player: str) -> dict[str, str | None]:
    return {"id": player, "name": parts().players.names([player]).get(player)}
