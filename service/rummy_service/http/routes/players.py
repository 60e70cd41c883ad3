"""Names, tokens and records."""

from typing import Any, Final

from rummy_service.access.caller import Caller
from rummy_service.actions import moderation, player_records, players, recovery, tokens
from rummy_service.actions.pages import Page
from rummy_service.actions.player_records import RecordLine
from rummy_service.actions.players import Me, Player, PlayerWithToken
from rummy_service.actions.recovery import Recovered
from rummy_service.actions.tokens import NewToken, TokenView
from rummy_service.http.auth import ANYONE, LAST_TOKEN, NEWCOMER, OPERATOR, PLAYER, SIGNED_IN
from rummy_service.http.routes.shared import IDEMPOTENCY_KEY, idempotency_key
from rummy_service.http.routing import Answer, Body, Parameter, Query, Route
from rummy_service.http.schemas import bodies, queries
from rummy_service.wiring import Services

_NAME: Final = Body.of(bodies.PlayerName())
_NEW_TOKEN: Final = Body.of(bodies.RescueRequest(), required=False)
_TOKEN: Final = Answer("The token.", 201, shared_as="NewToken")
_ME: Final = Answer("Your player.", shared_as="Player")


@Route(
    "POST /v1/players",
    NEWCOMER,
    Answer("The player, with their token.", 201),
    body=_NAME,
    parameters=[IDEMPOTENCY_KEY],
    problems=[409],
)
def create_player(services: Services, caller: Caller, body: dict[str, str]) -> PlayerWithToken:
    """Create a player

    The token is shown only in this reply, because the server keeps just its hash. A repeat with the
    same `Idempotency-Key` gets the token again, so make that key random. A key of fewer than 22
    characters works only for a minute, and only from the same address.
    """
    return players.create_player(services, caller, body["name"], idempotency_key())


@Route("GET /v1/players/me", PLAYER, _ME)
def get_me(services: Services, caller: Caller) -> Me:
    """Read your player"""
    return players.get_me(services, caller)


@Route("PATCH /v1/players/me", PLAYER, _ME, body=_NAME)
def rename_me(services: Services, caller: Caller, body: dict[str, str]) -> Me:
    """Change your name"""
    return players.rename_me(services, caller, **body)


@Route("DELETE /v1/players/me/name", PLAYER, _ME, erases=True)
def erase_my_name(services: Services, caller: Caller) -> Me:
    """Erase your name

    Names are never part of a game's events, so your name disappears from past games too.
    """
    return players.erase_my_name(services, caller)


@Route("DELETE /v1/players/me", PLAYER, Answer("What is left of your player."), erases=True)
def erase_me(services: Services, caller: Caller) -> Player:
    """Erase yourself

    You leave or resign your games, and your waiting tables are cancelled. Your name, tokens,
    recovery code and all text that you wrote are erased, and you leave the leaderboards. Games keep
    your id, and still verify. Your disputes keep their receipts and reports.

    This cannot be undone. Your token goes too, so a retry after a lost reply gets 401.
    """
    return moderation.erase_player(services, caller, caller.as_player())


@Route("PUT /v1/players/me/recovery", PLAYER, _ME, body=Body.of(bodies.RecoveryRequest()))
def set_recovery(services: Services, caller: Caller, body: dict[str, str]) -> Me:
    """Set your recovery code

    It replaces any earlier one. The server never sees the code, or your private key.
    """
    return recovery.set_recovery(services, caller, **body)


@Route(
    "POST /v1/recoveries",
    NEWCOMER,
    Answer("The player, with a new token and their key in its box.", 201),
    body=Body.of(bodies.RecoveringRequest()),
    parameters=[IDEMPOTENCY_KEY],
    problems=[404],
)
def recover(services: Services, caller: Caller, body: dict[str, Any]) -> Recovered:
    """Use a recovery code

    No token is needed. A player who has 20 tokens loses the oldest. An address may try 20 wrong
    codes in an hour.
    """
    return recovery.recover(services, caller, idempotency_key(), **body)


@Route(
    "POST /v1/players/me/token",
    LAST_TOKEN,
    Answer("The player, with their new token."),
    parameters=[IDEMPOTENCY_KEY],
)
def rotate_my_token(services: Services, caller: Caller) -> PlayerWithToken:
    """Replace the token that you call with

    The old token stops working at once, except that it can repeat this request after a lost reply.
    If you sent an `Idempotency-Key`, the repeat needs the same key. If you sent none, a repeat
    works for ten minutes, or until the new token is first used. So send a key if somebody else may
    have the old token.
    """
    return tokens.replace_token(services, caller, idempotency_key())


@Route(
    "POST /v1/players/me/tokens",
    LAST_TOKEN,
    _TOKEN,
    body=_NEW_TOKEN,
    parameters=[IDEMPOTENCY_KEY],
    problems=[409],
)
def add_my_token(services: Services, caller: Caller, body: dict[str, Any]) -> NewToken:
    """Get one more token

    For another device. You can have 20.

    With `revoke_others`, the new token replaces the one that you call with, and is your only one.
    A lost reply is then retried as for `POST /v1/players/me/token`.
    """
    label, alone = body.get("label"), body.get("revoke_others", False)
    return tokens.add_token(services, caller, "me", label, idempotency_key(), alone=alone)


@Route(
    "POST /v1/players/<player_id>/tokens",
    OPERATOR,
    _TOKEN,
    body=_NEW_TOKEN,
    parameters=[IDEMPOTENCY_KEY],
)
def add_token(services: Services, caller: Caller, player_id: str, body: dict[str, Any]) -> NewToken:
    """Let a player back in

    For the operator. The player's other tokens still work, unless `revoke_others` is set.
    """
    label, alone = body.get("label"), body.get("revoke_others", False)
    return tokens.add_token(services, caller, player_id, label, idempotency_key(), alone=alone)


@Route("GET /v1/players/me/tokens", PLAYER, Answer("All of them, without their secrets."))
def list_tokens(services: Services, caller: Caller) -> Page[TokenView]:
    """List your tokens"""
    return tokens.list_tokens(services, caller)


@Route(
    "PATCH /v1/players/me/tokens/<token_id>",
    PLAYER,
    Answer("All of your tokens."),
    body=Body.of(bodies.TokenRequest()),
)
def label_token(
    services: Services, caller: Caller, token_id: str, body: dict[str, str]
) -> Page[TokenView]:
    """Rename a device"""
    return tokens.label_token(services, caller, token_id, body.get("label"))


@Route(
    "DELETE /v1/players/me/tokens/<token_id>",
    PLAYER,
    Answer("The tokens that are left."),
    problems=[409],
)
def revoke_token(services: Services, caller: Caller, token_id: str) -> Page[TokenView]:
    """Revoke a token

    You can revoke any token but your last one. An unknown id is not an error, so the request is
    safe to repeat.
    """
    return tokens.revoke_token(services, caller, token_id)


@Route("GET /v1/players", OPERATOR, Answer("A page of players."), query=queries.PlayerSearch())
def find_players(services: Services, caller: Caller, query: Query) -> Page[Player]:
    """Search for players

    For the operator. Each page reads through all players, so it is slow on a large server.
    """
    return moderation.find_players(services, caller, **query)


@Route(
    "DELETE /v1/players/<player_id>",
    SIGNED_IN,
    Answer("What is left of the player."),
    problems=[403],
    erases=True,
)
def erase_player(services: Services, caller: Caller, player_id: str) -> Player:
    """Erase a player

    For the operator, or the player's app. It does what `DELETE /v1/players/me` does.
    """
    return moderation.erase_player(services, caller, player_id)


@Route("DELETE /v1/players/<player_id>/name", OPERATOR, Answer("The player."), erases=True)
def erase_name(services: Services, caller: Caller, player_id: str) -> Player:
    """Erase a player's name

    For the operator. The player can choose another, unless they are suspended.
    """
    return moderation.erase_name(services, caller, player_id)


@Route("GET /v1/players/<player_id>", OPERATOR, Answer("The player."))
def get_player(services: Services, caller: Caller, player_id: str) -> Player:
    """Look a player up

    For the operator. It shows the player's name, and whether they are suspended.
    """
    return moderation.get_player(services, caller, player_id)


@Route("PUT /v1/players/<player_id>/suspension", OPERATOR, Answer("The player."))
def suspend_player(services: Services, caller: Caller, player_id: str) -> Player:
    """Suspend a player

    For the operator. A suspended player can only read, and erase their name or themself.
    Their clocks keep running.
    """
    return moderation.set_suspension(services, caller, player_id, is_suspended=True)


@Route("DELETE /v1/players/<player_id>/suspension", OPERATOR, Answer("The player."))
def lift_suspension(services: Services, caller: Caller, player_id: str) -> Player:
    """Lift a suspension"""
    return moderation.set_suspension(services, caller, player_id, is_suspended=False)


@Route(
    "GET /v1/players/<player_id>/record",
    ANYONE,
    Answer("One line for each ruleset."),
    query=queries.Page(),
    parameters=[Parameter("player_id", "path", "Or `me`.")],
    problems=[403],
)
def get_record(
    services: Services, caller: Caller, player_id: str, query: Query
) -> Page[RecordLine]:
    """Read a player's record

    The player's finished games, counted by ruleset. Anyone can read it, and it includes private
    games. Practice does not count.
    """
    return player_records.get_record(services, caller, player_id, **query)
