"""Who is calling, and which games they may see."""

import hmac
from dataclasses import dataclass

from flask import request
from werkzeug.exceptions import Unauthorized

from rummy_events.errors import NoSuchGame
from rummy_events.game import Game
from rummy_game.refusals import Refusal
from rummy_service.wiring import parts


@dataclass(frozen=True)
class Caller:
    player: str | None = None
    is_operator: bool = False

    @property
    def name(self) -> str:
        return self.player or "operator"

    def may_see(self, game: Game) -> bool:
        table = game.table
        return (
            table.setup.visibility == "public"
            or self.is_operator
            or self.player == table.setup.host
            or table.seat_of(self.player) is not None
        )

    def admit(self, game: Game, invite: str | None = None) -> None:
        if not (self.may_see(game) or (invite and _same(invite.strip(), game.state.hidden.invite))):
            raise NoSuchGame


def caller() -> Caller:
    """Nobody, if no token was sent. A wrong token is an error, never a fall back to nobody."""
    header = request.headers.get("Authorization")
    if header is None:
        return Caller()
    scheme, _, token = header.strip().partition(" ")
    if scheme.lower() == "bearer":
        if _same(token.strip(), parts().settings.operator_token):
            return Caller(is_operator=True)
        if player := parts().players.authenticate(token.strip()):
            return Caller(player)
    raise Unauthorized("This token is not valid. Send `Authorization: Bearer <token>`.")


def signed_in() -> Caller:
    who = caller()
    if who == Caller():
        raise Unauthorized("Send `Authorization: Bearer <token>`. POST /v1/players gives a token.")
    return who


def player() -> str:
    who = signed_in()
    if who.player is None:
        raise Refusal("forbidden", "The operator's token does not play. Use a player's token.")
    return who.player


def operator() -> Caller:
    who = signed_in()
    if not who.is_operator:
        raise Refusal("forbidden", "Only the operator may do this.")
    return who


def watch(who: Caller, game_id: str) -> Game:
    """Load a game for reading. An invite opens a private game only until it starts."""
    game = parts().ledger.load(game_id)
    who.admit(game, request.args.get("invite") if game.table.status == "waiting" else None)
    return game


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(), secret.encode())
