"""Names, tokens and records."""

from typing import Final

from rummy_service.access.caller import Caller
from rummy_service.actions import player_records, players
from rummy_service.actions.pages import Page
from rummy_service.actions.player_records import RecordLine
from rummy_service.actions.players import Player, PlayerWithToken
from rummy_service.http.auth import ANYONE, NEWCOMER, PLAYER
from rummy_service.http.routing import Answer, Body, Parameter, Query, Routes
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Parts

routes = Routes("players")

_NAME: Final = Body.of(bodies.PlayerName())
_ME: Final = Answer("Your player.", shared_as="Player")


@routes.add(
    "POST /v1/players",
    NEWCOMER,
    Answer("The player, with their token.", 201),
    body=_NAME,
    problems=[403, 409],
)
def create_player(parts: Parts, caller: Caller, body: dict[str, str]) -> PlayerWithToken:
    """Create a player

    The token is shown only here. The server keeps just its hash.
    """
    return players.create_player(parts, caller, **body)


@routes.add("GET /v1/players/me", PLAYER, _ME)
def get_me(parts: Parts, caller: Caller) -> Player:
    """Read your player"""
    return players.get_me(parts, caller)


@routes.add("PATCH /v1/players/me", PLAYER, _ME, body=_NAME)
def rename_me(parts: Parts, caller: Caller, body: dict[str, str]) -> Player:
    """Change your name"""
    return players.rename_me(parts, caller, **body)


@routes.add("DELETE /v1/players/me/name", PLAYER, _ME)
def erase_my_name(parts: Parts, caller: Caller) -> Player:
    """Erase your name

    Names are never part of a game's events, so it disappears from past games too.
    """
    return players.erase_my_name(parts, caller)


@routes.add("POST /v1/players/me/token", PLAYER, Answer("The player, with their new token."))
def rotate_my_token(parts: Parts, caller: Caller) -> PlayerWithToken:
    """Replace your token

    The old token stops working at once, so this cannot be retried: a lost reply locks you out.
    """
    return players.rotate_my_token(parts, caller)


@routes.add(
    "GET /v1/players/<player_id>/record",
    ANYONE,
    Answer("One line for each ruleset."),
    query=queries.Page(),
    parameters=[Parameter("player_id", "path", "Or `me`.")],
    problems=[403],
)
def get_record(parts: Parts, caller: Caller, player_id: str, query: Query) -> Page[RecordLine]:
    """Read a player's record

    Finished games by ruleset, private ones too, for anyone to read. Practice does not count.
    """
    return player_records.get_record(parts, caller, player_id, **query)
